"""Settings that are changed on the box."""

import json
import time

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import to_builtins

from firmware_host.cli import main
from firmware_host.daemon import service
from firmware_host.table.effects import ChangeSetting, KeepFile, LoadGames, ResetSettings
from tests.rig import PIG, Rig, launch_for

SETTINGS = ("Set up the box", "Settings")
DECK = "oddshot.never_have_i_ever"


@pytest.fixture
def start(rig, tmp_path):
    return lambda config="", game=None, **how: rig(
        game, config=config, state=tmp_path / "state", **how
    )


def test_the_list_is_short_and_holds_no_pin_host_or_path(start):
    box = start()
    box.choose(*SETTINGS)
    assert box.status["choices"] == [
        *("Rounds", "Scoring", "Extra roll", "OddShot", "Language", "Family mode"),
        *(
            "The box plays",
            "Dice",
            "Screen",
            "Voice",
            "Ten Thousand",
            "Pig",
            "Put all back",
            "Back",
        ),
    ]


def test_a_third_games_setting_appears_by_itself(start):
    box = start(PIG)
    box.choose(*SETTINGS, "Goal")
    assert box.status["selected"] == "100"
    box.choose("50")
    assert "Pig Now: 50" in box.screen
    assert start(PIG, "pig").game.goal == 50


def test_a_change_waits_for_the_next_game_and_leaves_the_file_alone(start, tmp_path):
    box = start("[spot]\nrounds = 7", "spot")
    box.post(ChangeSetting("spot.rounds", "2"))
    assert box.game.options.rounds == 7
    box.menu("End game", "Around the Spot", "2 players")
    assert box.game.options.rounds == 2
    assert (tmp_path / "box.toml").read_text() == "[spot]\nrounds = 7"


def test_a_later_edit_of_the_file_wins_for_good_and_only_for_that_key(start):
    start("[spot]\nrounds = 7").choose(*SETTINGS, "Rounds", "2", "Scoring", "1, 3 and 5")
    configs = ("[spot]\nrounds = 7 # ours", "[spot]\nrounds = 4", "[spot]\nrounds = 7")
    seen = [start(config).box.settings.of_game["spot"] for config in configs]
    assert [(spot.rounds, spot.scoring) for spot in seen] == [(2, "face"), (4, "face"), (7, "face")]


def test_check_says_what_came_from_the_box_and_the_menu_puts_it_back(start, tmp_path):
    def check(*more):
        arguments = ["check", str(tmp_path / "box.toml"), "--state", str(tmp_path / "state")]
        return CliRunner().invoke(main, [*arguments, *more]).stdout

    box = start()
    box.choose(*SETTINGS, "OddShot", "Board")
    assert "min for 6 players" in box.screen
    box.choose("Short", "Back")
    assert 'oddshot.board = "short"' in check()
    assert len(json.loads(check("--json"))["oddshot"]["board"]["squares"]) == 16
    box.choose("Put all back", "Put all back")
    assert json.loads(check("--json"))["from_box"] == {}


def test_leaving_family_mode_takes_the_hold_at_power_on(start):
    box = start(game="oddshot")
    box.menu("End game", *SETTINGS, "Family mode", "On")
    assert "OddShot" not in box.status["choices"]
    box.post(ChangeSetting("family", "False"))
    box.post(ResetSettings())
    box.choose("Family mode")
    assert box.status["choices"] == ["On", "Back"]
    box.choose("Back", "Back")
    assert not {"OddShot", "Undo"} & {*box.status["choices"], *start().status["choices"]}
    start(button_held=True).choose(*SETTINGS, "Family mode", "Off")
    assert "OddShot" in start().status["choices"]


def test_the_screen_turns_and_dims_at_once(start):
    box = start()
    box.choose(*SETTINGS, "Screen", "Dim after", "1 min", "Rotation", "180°")
    assert box.pixels().tobytes() == box.box.snapshot.frame.image.rotate(180).tobytes()
    box.wait(61)
    assert box.bench.panel.brightness == "dim"


def test_the_dice_source_changes_while_the_box_runs(tmp_path, monkeypatch):
    class Reader:
        def __init__(self, dice, report):
            self.source, self.stopped = dice.source, service.threading.Event()
            self.expect, self.stop = lambda dice: None, self.stopped.set
            made.append(self)

        def run(self):
            following = {"serial": "camera", "camera": "box"}[self.source]
            running.box.post(ChangeSetting("dice.source", following))
            self.stopped.wait()

    def stop_once_there_is_no_reader(snapshot):
        if len(made) == 2 and running.box.reader is None:
            running.stop()

    made = []
    monkeypatch.setattr(
        service, "_reader_for", lambda d, r: None if d.source == "box" else Reader(d, r)
    )
    running = service.Service(launch_for(tmp_path))
    running.box.watchers.append(stop_once_there_is_no_reader)
    running.box.post(ChangeSetting("dice.source", "serial"), time.monotonic())
    running.run()
    assert [(r.source, r.stopped.is_set()) for r in made] == [("serial", True), ("camera", True)]


def test_a_value_that_the_wiring_rules_out_is_not_offered(start):
    box = start('[dice]\nport = "/dev/serial0"\n[pins]\nled = 14')
    box.choose(*SETTINGS, "Dice")
    assert box.status["choices"] == ["On the screen", "Camera", "Back"]


@pytest.mark.parametrize(
    "asked",
    [
        ChangeSetting("pins.button", "5"),
        ChangeSetting("games", "pig.py"),
        ChangeSetting("web.host", "0.0.0.0"),
        ChangeSetting("oddshot.board", "../board.toml"),
        ChangeSetting("spot.rounds", "0"),
        KeepFile(DECK, "../ours", b"A card"),
        KeepFile(DECK, "Ours", b""),
        KeepFile("spot.rounds", "Ours", b"3"),
    ],
)
def test_only_what_is_on_offer_can_be_asked_for(start, tmp_path, asked):
    box = start()
    box.post(asked)
    assert box.box.settings == box.box.launch.settings
    assert not {"files", "settings.json"} & {path.name for path in tmp_path.glob("state/*")}


def test_a_deck_from_the_page_is_kept_mixed_with_ours_replaced_and_removed(start):
    def cards():
        return start().box.settings.of_game["oddshot"].never_have_i_ever.get()

    ours = cards()
    start().post(KeepFile(DECK, "Party", b"flown\nswum"))
    assert cards() == ("Never have I ever flown", "Never have I ever swum")
    start().choose(*SETTINGS, "OddShot", "Never have I ever", "Built in and Party")
    start().post(KeepFile(DECK, "Party", b"sung"))
    assert cards() == (*ours, "Never have I ever sung")
    start().post(KeepFile(DECK, "Party", None))
    assert (cards(), start().status["awaiting"]) == (ours, "menu")


@pytest.mark.parametrize(
    ("key", "value"),
    [("spot.rounds", 0), ("spot.rounds", [[]]), ("oddshot.board", "gone.toml"), ("language", "xx")],
)
def test_a_stored_change_that_cannot_be_used_costs_only_itself(start, tmp_path, key, value):
    changes = {key: value, "spot.scoring": "face", "pins.button": 5}
    stored = {key: {"value": value, "file_said": ""} for key, value in changes.items()}
    (tmp_path / "state").mkdir()
    (tmp_path / "state/settings.json").write_text(json.dumps({"format": 1, "changes": stored}))
    box = start()
    assert key in box.screen
    assert (box.box.settings.of_game["spot"].scoring, box.box.settings.pins.button) == ("face", 17)
    assert start().status["awaiting"] == "menu"


@settings(max_examples=12)
@given(
    st.sampled_from(["", PIG, '[dice]\nport = "/dev/serial0"\n[pins]\nled = 14']),
    st.lists(st.integers(0, 99), min_size=30, max_size=30),
)
def test_no_run_of_choices_leaves_settings_with_which_the_box_cannot_start(
    tmp_path_factory, config, picks
):
    folder = tmp_path_factory.mktemp("choices")
    box = Rig(launch_for(folder, config=config, state=folder / "state"))
    for pick in picks:
        ids = [option.id for option in box.box.snapshot.view.choices.options]
        way_in = next((id for id in ("set_up", "settings") if id in ids), None)
        box.touch(ids.index(way_in) if way_in else pick % len(ids))
    chosen = box.box.settings
    box.close()
    again = Rig(launch_for(folder, config=config, state=folder / "state"))
    again.ask(LoadGames(tuple(chosen.of_game)))
    now, then = (
        to_builtins(it.by_key(), enc_hook=lambda file: file.get())
        for it in (again.box.settings, chosen)
    )
    assert (now, again.status["awaiting"]) == (then, "menu")
    for offer in again.config.offers:
        again.box.table.referee.start(offer, ["Ann", "Ben"])
        again.tap()
        assert again.status["game"] == offer.rules.name
    again.close()
