import subprocess
import sys
import tomllib
from operator import attrgetter
from types import SimpleNamespace

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.errors import BadInput
from firmware_host.games.registry import load_settings
from firmware_host.settings.load import DEFAULTS, kinds
from firmware_host.settings.schema import CoreSettings

DEFAULT_TABLES = tomllib.loads(DEFAULTS.read_text())
KEYS = ["players", "family", "language", "games"] + [
    f"{section}.{key}"
    for section, keys in DEFAULT_TABLES.items()
    if isinstance(keys, dict)
    for key in keys
]


def test_the_defaults():
    settings = load_settings(None)
    assert (settings.players, settings.family) == ((), False)
    assert msgspec.structs.astuple(settings.of_game["spot"]) == ("die", "table", "odd")
    assert msgspec.structs.astuple(settings.of_game["oddshot"])[3:] == ("sips", 0, 20, 45, False)
    assert msgspec.structs.astuple(settings.dice) == ("box", "auto", 9600, False, 0)
    assert msgspec.structs.astuple(settings.pins) == (17, 27, 12, None, "auto", "gpiod")
    assert msgspec.structs.astuple(settings.oled) == ("ssd1306", 1, 0x3C, 0, 3, 15)
    assert msgspec.structs.astuple(settings.pointer) == ("dial", 180, 2400, 600, 360, ())
    assert msgspec.structs.astuple(settings.web) == ("127.0.0.1", 8642)


def test_an_empty_file_and_a_copy_of_the_defaults_change_nothing(load):
    assert load("").by_key() == load(DEFAULTS.read_text()).by_key() == load_settings(None).by_key()


def test_mending_one_slip_leaves_the_rest_of_a_file_alone(load):
    assert (
        load(DEFAULTS.read_text().replace("= false", "= False")).by_key()
        == load_settings(None).by_key()
    )


def test_a_boards_name_is_read_in_any_case(load):
    assert load('[OddShot]\nboard = "LONG"').of_game["oddshot"].board.get().name == "Long"


def test_a_file_changes_only_what_it_names(load):
    defaults = load_settings(None)
    spot = msgspec.structs.replace(defaults.of_game["spot"], rounds=3)
    assert load("[spot]\nrounds = 3").by_key() == defaults.by_key() | {"spot": spot}


@pytest.mark.parametrize(
    ("typed", "key", "expected"),
    [
        ("family = True", "family", True),
        ("FAMILY = yes", "family", True),
        ('family = " No "', "family", False),
        ("family = 1", "family", True),
        ("family\u00a0=\u00a0true", "family", True),
        ('players = "Ann, Ben"', "players", ("Ann", "Ben")),
        ('players = "Ann; Mary Jo;"', "players", ("Ann", "Mary Jo")),
        ('players = ""', "players", ()),
        ("players = [Ann, Zoë]", "players", ("Ann", "Zoë")),
        ('players = [“Ann”, ‘O’Neil’, "D’Arcy"]', "players", ("Ann", "O’Neil", "D’Arcy")),
        ('players = ["“Ace” #1", "a = b"]\nfamily = No', "players", ("“Ace” #1", "a = b")),
        ('players = ["Zoe\u0308"]', "players", ("Zoë",)),
        ('[SPOT]\nScoring = "Face"', "spot.scoring", "face"),
        ('[spot]\nscoring = "ｆａｃｅ"', "spot.scoring", "face"),
        ("[spot]\nscoring = face # Ann's way", "spot.scoring", "face"),
        ("spot.scoring = face", "spot.scoring", "face"),
        ('[spot]\nextra-roll = "every"', "spot.extra_roll", "every"),
        ("[spot]\nExtra Roll = „every“", "spot.extra_roll", "every"),
        ('[spot]\nrounds = "3"', "spot.rounds", 3),
        ('[spot]\nrounds = "1"', "spot.rounds", 1),
        ("[spot]\nrounds = 3.0", "spot.rounds", 3),
        ("[spot]\nrounds = 010", "spot.rounds", 10),
        ('[spot]\nrounds = "DIE"', "spot.rounds", "die"),
        ("[oddshot]\nsip_limit = false", "oddshot.sip_limit", 0),
        ('[oddshot]\nwater_break_minutes = "OFF"', "oddshot.water_break_minutes", 0.0),
        ('[oddshot]\nfinishOfferMinutes = "7.5"', "oddshot.finish_offer_minutes", 7.5),
        ("[oled]\nblank_minutes = never", "oled.blank_minutes", 0.0),
        ('[oled]\naddress = "0x3D"', "oled.address", 0x3D),
        ("[oled]\naddress = 0X3d", "oled.address", 0x3D),
        ('[oled]\nrotation = "180"', "oled.rotation", 180),
        ('[oled]\ndriver = "SH-1106"', "oled.driver", "sh1106"),
        ('[pins]\nbutton = "GPIO 22"', "pins.button", 22),
        ("[pins]\nbuzzer = BCM23", "pins.buzzer", 23),
        ("[pins]\nled = None", "pins.led", None),
        ("[pins]\nservo = false", "pins.servo", None),
        ('[pins]\nchip = "4"', "pins.chip", 4),
        ("[pins]\nled = 2\n[oled]\nbus = 3", "pins.led", 2),
        ("[dice]\nport = /dev/ttyUSB0", "dice.port", "/dev/ttyUSB0"),
        ('[dice]\nport = "ttyACM1"', "dice.port", "/dev/ttyACM1"),
        ('[dice]\nport = "Auto"', "dice.port", "auto"),
        ('[dice]\ncamera = "1"', "dice.camera", 1),
        ('[dice]\ncamera = "Ribbon"', "dice.camera", "ribbon"),
        ('[dice]\ncamera = "/dev/video2"', "dice.camera", "/dev/video2"),
        ('[pointer]\nlayout = "table"', "pointer.travel", 360.0),
        ('[pointer]\nlayout = "table"\ntravel = 720', "pointer.travel", 720.0),
        ("[pointer]\nlayout='table'\ntravel=90\nseat_angles=[0, '90']", "pointer.travel", 90.0),
        ("[pointer]\nstart_pulse = 600\nend_pulse = 900", "pointer.end_pulse", 900),
        ('[web]\nhost = "::1"', "web.host", "::1"),
    ],
)
def test_settings_read_as_meant(load, typed, key, expected):
    value = attrgetter(key)(
        SimpleNamespace(**(settings := load(typed)).by_key() | {"mqtt": settings.mqtt})
    )
    assert (value, type(value)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("famly = true", '"famly" is unknown. Did you mean family?'),
        ("[spott]", "Did you mean spot?"),
        ("[spot]\nxyzzy = 1", "Use scoring, extra_roll or rounds."),
        ('[spot]\nscoring = "fase"', '[spot] scoring cannot be "fase". Did you mean face?'),
        ('scoring = "face"', "scoring is misplaced. Put it under [spot]."),
        ("[web]\nfamily = true", "[web] family is misplaced. Put it above the first [section]."),
        ("port = 1", "Put it under [dice] or [web] or [mqtt]."),
        ("family = true\nFamily = false", "family is set twice"),
        ("family = true\n\nfamily = false", "line 3: this is set twice"),
        ("[spot]\n[web]\n[spot]", "line 3: this [section] is here twice"),
        ("[spot]\n[Spot]", "spot is set twice"),
        ("spot = 3", "[spot] cannot be 3. It holds keys"),
        ("family = 2", "Use true or false."),
        ("[spot]\nrounds = true", "rounds cannot be true"),
        ("[spot]\nrounds = 2.5", "a whole number from 1 to 100000"),
        ("[spot]\nrounds = 0x" + "f" * 5000, "rounds cannot be so long a number"),
        ("[spot]\nrounds = " + "9" * 5000, 'rounds cannot be "999'),
        ("[oddshot]\nsip_limit = true", "a whole number from 0 to 1000 or off"),
        ("[oddshot]\nwater_break_minutes = nan", "a number from 0 to 1440 or off"),
        ('[oddshot]\nwater_break_minutes = "7,5"', 'cannot be "7,5"'),
        ('[oddshot]\nboard = "clasic"', "Did you mean classic?"),
        ('[oddshot]\nboard = "C:\\Users\\Ann\\b.toml"', "is on a Windows drive"),
        ("players = 4", "players takes names"),
        ('players = "4"', "players takes names"),
        ('players = "Ann Ben"', "needs commas"),
        ('players = ["Ann, Ben"]', "has a comma"),
        ('players = ["Ann”, “Ben"]', "has a comma"),
        ('players = ["Ann", "ann"]', "players: Two players are called ann"),
        ("\nplayers = Ann, Ben", 'line 2: put text in "quotes", a list in [ ]'),
        ('players = ["Ann" "Ben"]', "line 1: a list needs a comma"),
        ('family = Yes\nplayers = "Ann\n', "line 2: close the quotes"),
        ("[spot]\nscoring = “face", "line 2: close the quotes"),
        ("```toml\nfamily = true\n```", "line 1: this is a Markdown fence"),
        ("family = true\n```", "line 2: this is a Markdown fence"),
        ("[spot]\nscoring: face", "line 2: write key = value"),
        ("[spot]\nscoring =\n", "line 2: a value"),
        ("[spot\n", "line 1: write a section"),
        ("[pins]\nled = 17", "button and led are both on GPIO17"),
        ("[pins]\nbuzzer = 3", "the OLED and buzzer are both on GPIO3"),
        ("[pins]\nled=14\n[dice]\nsource='serial'\nport='/dev/serial0'", "serial dice and led"),
        ("[pins]\nservo = 22", "servo needs hardware PWM"),
        ("[pins]\nbuzzer = 0", 'or "none"'),
        ('[pins]\nbutton = "none"', 'button cannot be "none"'),
        ('[pins]\nled = "pin 11"', 'led cannot be "pin 11"'),
        ("[pins]\nled = 40", "from 0 to 27 or none"),
        ("[oled]\naddress = 0x78", "Use 0x3C"),
        ("[oled]\nrotation = 90", "Use 0 or 180."),
        ("[oled]\nrotation = false", "Use 0 or 180."),
        ('[dice]\nport = "COM3"', 'Use "auto" or a /dev path'),
        ("[dice]\ncamera = -1", "from 0 to 99"),
        ("[pointer]\nend_pulse = 2101", "too close"),
        ('[pointer]\nlayout = "table"\ntravel = 180', "cannot reach round a table"),
        ("[pointer]\nseat_angles = [0, 181]", "seat 2 at 181 is out of reach"),
        ('[pointer]\nseat_angles = [0, "left"]', 'seat 2 cannot be "left"'),
        ('[web]\nhost = "localhost:80"', "a name or address alone"),
        ('"\\u001b[2J" = 1', '"?[2J" is unknown'),
        ("players = " + "[" * 5000, "nested too deeply"),
        ("a" + ".a" * 30_000 + " = 1", "nested too deeply"),
        ("#" * 200_000, "Keep it to 128 KB"),
    ],
    ids=lambda text: ascii(text[:30]),
)
def test_a_mistake_gets_its_file_place_and_cure_in_few_words(refusal, typed, message):
    said = refusal(typed)
    assert message in said
    assert said.startswith("box.toml")
    assert len(said) <= 145


@pytest.mark.parametrize("typed", [r"films\throw.mp4", r".\films\throw.mp4", "films/throw.mp4"])
def test_paths_start_from_the_file_that_names_them(tmp_path, monkeypatch, typed):
    (tmp_path / "box.toml").write_text(f'[dice]\ncamera = "{typed}"\nport = "link"')
    monkeypatch.chdir(tmp_path.parent)
    dice = load_settings(tmp_path.relative_to(tmp_path.parent) / "box.toml").dice
    assert (dice.camera, dice.port) == (f"{tmp_path}/films/throw.mp4", f"{tmp_path}/link")


def by_id(section):
    """A board or a deck is no plain value, so it stands for itself."""
    return lambda _, wanted: next(v for v in msgspec.structs.astuple(section) if id(v) == wanted)


def test_any_value_for_any_key_is_read_or_refused(load):
    words = st.sampled_from(["on", "off", "1", "-1", "1e999", "inf", "~x", "0x", "\0", "GPIO²", ""])
    scalars = st.booleans() | st.integers() | st.floats(-1e9, 1e9) | st.text(max_size=8) | words
    literals = (scalars | st.lists(scalars, max_size=2)).map(
        lambda v: msgspec.json.encode(v).decode()
    )
    raw = st.text("ab1 .,=#[]{}\"'“”‘’\\\n", max_size=12) | st.sampled_from(["07:30:00", "{}"])

    @given(st.lists(st.sampled_from(KEYS), min_size=4, max_size=4), literals | raw)
    def check(keys, value):
        for key in keys:
            try:
                settings = load(f"{key} = {value}")
            except BadInput as refused:
                assert str(refused).isprintable()
            else:
                parts = {name: settings.by_section(name) for name in settings.by_key()}
                types = kinds(CoreSettings) | {n: type(s) for n, s in settings.of_game.items()}
                for name, part in parts.items():
                    plain = msgspec.to_builtins(part, enc_hook=id)
                    assert msgspec.convert(plain, types[name], dec_hook=by_id(part)) == part

    check()


def test_a_good_file_imports_nothing_that_only_errors_need(tmp_path):
    (tmp_path / "box.toml").write_text("[spot]\nScoring = Face")
    program = (
        "import sys, pathlib; before = set(sys.modules)\n"
        "from firmware_host.games.registry import load_settings\n"
        "load_settings(pathlib.Path(sys.argv[1])); print(*set(sys.modules) - before)"
    )
    command = [sys.executable, "-c", program, tmp_path / "box.toml"]
    imported = set(subprocess.check_output(command, text=True).split())
    assert "firmware_host.settings.load" in imported
    assert not imported & {"difflib", "importlib.resources", "firmware_host.settings.reading.cures"}


@pytest.mark.parametrize("typed", ["70", "70%", '"70 %"'])
def test_a_percentage_may_be_typed_as_the_box_shows_it(tmp_path, typed):
    (file := tmp_path / "box.toml").write_text(f"[voice]\nspeed = {typed}\nvolume = {typed}")
    voice = load_settings(file).voice
    assert (voice.speed, voice.volume) == (70, 70)
