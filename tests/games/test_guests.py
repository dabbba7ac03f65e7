"""A slip in a game's file costs that game, and never the box."""

import json
import signal
import subprocess
import sys
from threading import Thread

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.games.guests import guard, loading
from firmware_host.games.guests.watchdog import Overdue, within
from tests.games.slips import BANK, IMPORT, SLIPS, with_part
from tests.rig import PIG_FILE

SOURCE = PIG_FILE.read_text()
CONFIG = 'games = ["pig.py"]\n[pig]\ngoal = 12\n[spot]\nrounds = 1'
# Ann banks 5, Ben throws a 1, and Ann wins.
A_GAME = ("dice 5", "choose bank", "dice 1", "dice 6", "choose roll", "dice 4", "choose bank")


@pytest.fixture(autouse=True)
def little_patience(request, monkeypatch):
    """Only for the files that never end, so that a busy machine can fail no other."""
    if any(word in request.node.name for word in ("loop", "sleep")):
        monkeypatch.setattr(guard, "PATIENCE", 0.5)
        monkeypatch.setattr(loading, "LOADING_TIME", 0.5)


def write(folder, old="", new=""):
    assert old in SOURCE
    (folder / "pig.py").write_text(text := SOURCE.replace(old, new, 1))
    return text


def slip(folder, name):
    """Writes the file, and gives what the fault must begin with and say."""
    edit, says, *marks = SLIPS[name]
    text = write(folder, *edit)
    line = text[: text.index(marks[0] if marks else "#!")].count("\n") + 1
    return f"pig.py line {line}: ", says


def assert_spot_plays(box):
    box.script("choose game spot", "choose players 2")
    box.dice("665", "112", "135", *["246"] * 5)
    assert box.status["winners"] == ["Player 1"]


@pytest.mark.parametrize("name", SLIPS)
def test_the_box_names_the_line_and_plays_on(rig, tmp_path, caplog, name):
    place, says = slip(tmp_path, name)
    box, lines = rig(config=CONFIG, state=tmp_path / "state"), iter(A_GAME)
    if "game pig" in box.status["choice_ids"]:
        box.pick("game pig", "players 2")
    while box.game:
        box.script(next(lines))
    assert place in box.screen
    assert says in caplog.text
    box.wait(6)
    assert box.status["awaiting"] == "menu"
    assert_spot_plays(box)
    box = rig(config=CONFIG, state=tmp_path / "state")
    assert_spot_plays(box)


@pytest.mark.parametrize("name", SLIPS)
def test_check_names_the_line(tmp_path, name):
    place, says = slip(tmp_path, name)
    result = CliRunner().invoke(main, ["check", str(tmp_path / "pig.py")])
    assert (result.exit_code, place in result.stderr, says in result.stderr) == (2, True, True)


@pytest.mark.parametrize(
    "name", ["syntax", "advance raises", "advance loops", "standing raises", "draw raises"]
)
def test_a_game_saved_before_the_slip_is_back_once_it_is_mended(rig, tmp_path, name):
    write(tmp_path)
    rig("pig", config=CONFIG, state=tmp_path / "state").script(*A_GAME[:4])
    place, _ = slip(tmp_path, name)
    box = rig(config=CONFIG, state=tmp_path / "state")
    if "resume" in box.status["choice_ids"]:
        box.pick("resume")
    assert place in box.screen
    assert_spot_plays(box)
    write(tmp_path)
    box = rig(config=CONFIG, state=tmp_path / "state")
    box.pick("game pig", "resume")
    assert (box.column("score"), box.game.at_stake) == ({"Ann": 5, "Ben": 0}, 6)


@pytest.mark.parametrize(
    ("command", "part"),
    [
        ("sim", ("announcements", "GameAnnouncements", "def results(self, step): yield 'Oink'")),
        (
            "sim",
            (
                "announcements",
                "GameAnnouncements",
                "def results(self, step): yield event('score', step.after, [0], amount={1})",
            ),
        ),
        ("check", ("announcements", "GameAnnouncements", "def called(self, news, game): return 5")),
        ("print", ("paper", "GamePaper", "def sheets(self, paper, game): pass")),
        ("odds", ("odds", "GameOdds", "def report(self, request): pass")),
    ],
)
def test_a_slip_in_a_part_is_named_by_the_command_that_needs_it(tmp_path, caplog, command, part):
    text = write(tmp_path, *with_part(*part))
    (tmp_path / "box.toml").write_text(CONFIG)
    options = {
        "sim": ["--game", "pig", "--events", "--script", "-"],
        "print": ["--out", str(tmp_path / "kit")],
        "odds": ["--game", "pig"],
    }.get(command, [])
    arguments = [command, "--config", str(tmp_path / "box.toml"), *options]
    result = CliRunner().invoke(main, arguments, input="dice 5\nchoose bank\n")
    line = text[: text.index("#!")].count("\n") + 1
    assert (result.exit_code, f"pig.py line {line}: " in result.stderr + caplog.text) == (2, True)


def test_check_warns_of_a_game_that_asks_someone_who_sits_out(tmp_path):
    def warns():
        result = CliRunner().invoke(main, ["check", str(tmp_path / "pig.py")])
        return "Pig asks someone who sits out" in result.stderr

    write(tmp_path)
    assert not warns()
    write(tmp_path, "self.seats.after(self.seat)", "(self.seat + 1) % len(self.seats)")
    assert warns()


def test_a_move_that_cannot_be_shown_is_not_saved(rig, tmp_path):
    slip(tmp_path, "standing raises")
    rig("pig", config=CONFIG, state=tmp_path / "state").script(*A_GAME[:2])
    box = rig(config=CONFIG, state=tmp_path / "state")
    box.pick("resume")
    assert (box.status["turn"], box.game.at_stake) == ("Ann", 5)


@pytest.mark.parametrize("moves", [1, 2, len(A_GAME)])
@pytest.mark.parametrize(
    ("old", "new", "resumes"),
    [
        ("+ face", "+ 2 * face", False),
        ("    goal: Annotated", "    target: int = 9\n    goal: Annotated", True),
        ("options.goal", "options.goal + 1", False),
        ('"""Pig:', '# A note.\n"""Our Pig:', True),
        ('"Bank"}', '"Keep it"}', True),
        ("    choosing: bool = False", "    choosing: bool = False\n    turns: int = 0", True),
    ],
)
def test_an_edit_resumes_only_if_the_game_comes_out_the_same(
    rig, tmp_path, moves, old, new, resumes
):
    write(tmp_path)
    (box := rig("pig", config=CONFIG, state=tmp_path / "state")).script(*A_GAME[:moves])
    before = box.status["players"]
    write(tmp_path, old, new)
    box = rig(config=CONFIG, state=tmp_path / "state")
    if not resumes:
        assert "Pig has changed" in box.screen
        write(tmp_path)
        box = rig(config=CONFIG, state=tmp_path / "state")
    box.hold()
    assert box.status["players"] == before


@pytest.mark.parametrize(("gain", "resumes"), [("+ face", True), ("+ 2 * face", False)])
def test_a_renamed_field_resumes_only_with_its_value(rig, tmp_path, gain, resumes):
    write(tmp_path)
    rig("pig", config=CONFIG, state=tmp_path / "state").dice(5)
    (tmp_path / "pig.py").write_text(SOURCE.replace("at_stake", "pot").replace("+ face", gain))
    assert ("Pig has changed" not in rig(config=CONFIG, state=tmp_path / "state").screen) == resumes


def test_a_renamed_option_does_not_resume_with_its_default(rig, tmp_path):
    write(tmp_path)
    rig("pig", config=CONFIG, state=tmp_path / "state").dice(5)
    (tmp_path / "pig.py").write_text(SOURCE.replace("goal", "target"))
    assert "Pig has changed" in rig(config='games = ["pig.py"]', state=tmp_path / "state").screen


@pytest.mark.parametrize(
    "edit",
    [
        ("+ face", "+ __import__('os').urandom(1)[0]"),
        ("scores=(0,) * len(seats))", "scores=Pig.totals)\n\n    totals = [0] * 8"),
    ],
)
def test_check_finds_a_game_that_would_not_replay(tmp_path, edit):
    text = write(tmp_path, *edit)
    if "totals" in text:
        text = text.replace(
            "with_item(self.scores, self.seat, self.scores[self.seat] + self.at_stake)",
            "self.scores; scores[self.seat] += 9",
        )
    (tmp_path / "pig.py").write_text(text)
    result = CliRunner().invoke(main, ["check", str(tmp_path / "pig.py")])
    assert (result.exit_code, "the same moves gave another game" in result.stderr) == (2, True)


def test_check_warns_of_a_game_that_never_ends(tmp_path):
    write(tmp_path, ">= self.goal", "< 0")
    assert (
        "No game of Pig ended"
        in CliRunner().invoke(main, ["check", str(tmp_path / "pig.py")]).stderr
    )


def scripted(folder, script, *options, config=CONFIG):
    """In a process of its own, with real standard streams."""
    (folder / "box.toml").write_text(config)
    command = [sys.executable, "-m", "firmware_host", "sim", "--config", folder / "box.toml"]
    command += [*options, "--script", "-", "--json"]
    done = subprocess.run(command, input=script, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return [json.loads(line)["game"] for line in done.stdout.splitlines()], done.stderr


@pytest.mark.parametrize("in_a_room", [False, True], ids=["file", "room"])
@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("while True:\n        try: input()\n        except Exception: pass", "did not finish"),
        ("while True:\n        try: time.sleep(0.3)\n        except: pass", "did not finish"),
        ("quit()", "SystemExit"),
        ("sys.stdin.read()", "no keyboard"),
        ("breakpoint()\n    return", "no keyboard"),
    ],
    ids=["asks again", "bare except", "quit", "read", "breakpoint"],
)
def test_a_script_goes_on_and_a_games_printing_stays_out_of_its_json(
    tmp_path, code, says, in_a_room
):
    helper = "import pprint, sys, time\ndef slip():\n    print('one'); pprint.pp('two')\n"
    helper += f"    sys.stdout.write('three')\n    {code}\n"
    text = write(tmp_path, BANK, "slip()")
    if in_a_room:
        (room := tmp_path / "pig").mkdir()
        (room / "__init__.py").write_text(f"{text}\nfrom .helper import slip")
        (room / "helper.py").write_text(helper)
    else:
        (tmp_path / "pig.py").write_text(f"{text}\n{helper}")
    script = "dice 5\ntap\nhold\nchoose game spot\nchoose players 2\n"
    config = CONFIG.replace("pig.py", "pig") if in_a_room else CONFIG
    games, said = scripted(tmp_path, script, "--game", "pig", config=config)
    assert games == ["pig", "pig", "pig", None, None, "spot"]
    assert "one\n'two'\nthree" in said and says in said


def test_a_file_that_exits_as_it_loads_leaves_the_script_open(tmp_path):
    write(tmp_path, IMPORT, "exit()")
    assert scripted(tmp_path, "tap\n", "--game", "spot")[0] == ["spot", "spot"]


def test_ctrl_c_is_not_taken_for_a_slip(tmp_path):
    write(tmp_path, IMPORT, "import signal; signal.raise_signal(signal.SIGINT)")
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        result = CliRunner().invoke(main, ["check", str(tmp_path / "pig.py")])
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert (result.exit_code, result.stderr.strip()) == (1, "Aborted!")


def test_a_call_is_interrupted_in_any_thread():
    def spin():
        while True:
            pass

    def work():
        with pytest.raises(Overdue):
            within(0.05, spin)
        results.append(within(60, lambda: "goes on"))

    results, thread = [], Thread(target=work)
    thread.start()
    thread.join()
    assert results == ["goes on"]
