"""The more games by the button, by script and with real dice, and the box as a player."""

import json
import subprocess
import sys
from importlib import import_module
from random import Random
from statistics import mean

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.errors import BadInput
from firmware_host.games.door.odds import idle_reply
from firmware_host.games.registry import MORE_GAMES, game_named, load_settings
from firmware_host.language import languages, speak, tr
from firmware_host.rules.prompts import Decision, Over
from firmware_host.table.inputs import ReaderLink, Reading
from tests.benchmarks.more_games import Thumb

SHORT = "[spot]\nrounds = 1\n[pig]\ngoal = 20\n[ten_thousand]\ngoal = 1000\n"
WITH_A_PLAYER = ["spot", *MORE_GAMES]


def run(*arguments, script=""):
    return CliRunner().invoke(main, list(map(str, arguments)), input=script)


def test_they_are_under_one_entry_after_our_two_and_are_loaded_only_when_chosen():
    program = (
        "import sys, pathlib, tempfile; from tests.rig import *\n"
        "box = Rig(launch_for(pathlib.Path(tempfile.mkdtemp())))\n"
        "guests = lambda: [m for n, m in sys.modules.items() if 'tablebox_game' in n]\n"
        "loaded = lambda: [pathlib.Path(m.__file__).name for m in guests()]\n"
        "print(*box.status['choices'][:3]); box.pick('more_games')\n"
        "print(*box.status['choices'], loaded())\n"
        "box.pick('game yacht', 'players 1'); box.tap(); box.menu('Hint')\n"
        "print(loaded(), 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).splitlines() == [
        "Around the Spot OddShot More games",
        "Yacht Ten Thousand Shut the Box Pig Back []",
        "['yacht.py'] False",
    ]


@pytest.mark.parametrize("name", MORE_GAMES)
def test_each_has_every_word_in_every_language_and_the_title_that_the_menu_gives(name):
    words = import_module(f"firmware_host.games.{name}").WORDS
    assert all({"en", *translations} == {*languages()} for translations in words.values())
    for code in languages():
        speak(code)
        assert game_named(load_settings(None), name).rules.titled() == tr(MORE_GAMES[name])


@pytest.mark.parametrize("name", WITH_A_PLAYER)
def test_a_child_alone_plays_the_box_by_taps_and_holds(rig, tmp_path, name):
    box = rig(config=f'players = ["Ann"]\n{SHORT}', state=tmp_path)
    box.choose(*(["Around the Spot"] if name == "spot" else ["More games", MORE_GAMES[name]]))
    box.choose("With the box", "Easy", "1 player")
    while box.status["awaiting"] != "over":
        ids = box.status["choice_ids"]
        if wanted := next((id for id in ("bank", "stop") if id in ids), None):
            box.choose(box.status["choices"][ids.index(wanted)])
        else:
            box.play_on()
    assert [row.get("box") for row in box.status["players"]] == [None, True]
    past = json.loads(run("history", "--json", "--state", tmp_path).stdout)
    assert {row["name"] for row in past["wins"]} | {row["holder"] for row in past["records"]} == {
        "Ann"
    }
    box.menu("Same again")
    assert box.game.seats.boxes == {1}


@pytest.mark.parametrize("name", ["yacht", "ten_thousand"])
def test_the_bench_counts_the_presses_that_a_thumb_makes(rig, name):
    class RealThumb(Thumb):
        def pick(self, id):
            self.box.choose(self.box.status["choices"][self.ids.index(id)])

    counting, real = Thumb(rig(name, "Ann")), RealThumb(rig(name, "Ann"))
    pushes, push = [], real.box._push
    real.box._push = lambda seconds: (pushes.append(seconds), push(seconds))
    for _ in range(30):
        counting.move()
        real.move()
        real.box.wait(2)
    assert (real.game, real.presses + len(pushes)) == (counting.game, counting.presses)


def test_a_whole_move_keeps_and_rolls_and_is_undone_whole_with_the_same_luck(rig):
    box = rig("yacht")
    box.dice("33316")
    before = box.game
    assert box.status["selected"] == "3 3 3"
    box.hold()
    after = box.game
    assert (len(box.status["last_roll"]), after.hand.rolls_left) == (2, 1)
    box.menu("Undo")
    assert box.game == before
    box.hold()
    assert box.game == after


def test_other_dice_reaches_any_legal_keep_and_no_other(rig):
    box = rig("ten_thousand", config="[ten_thousand]\nopening = 0")
    box.dice("122256")
    box.pick("other")
    assert box.status["choice_ids"] == ["die 1", "die 2", "die 3", "die 4", "die 5", "back", "menu"]
    box.pick("die 2")
    assert "done" not in box.status["choice_ids"]
    box.pick("die 2", "die 5", "done", "bank")
    assert box.column("score")["Ann"] == 50


@pytest.mark.parametrize(
    ("name", "lines", "score"),
    [
        ("yacht", "dice 3 3 1 2 6, keep 3 3, dice 3 5 5, keep 3 3 3 5 5, choose full_house", 25),
        ("yacht", "dice 1 2 2 4 6, keep, dice 1 1 1 1 2, dice 6 6 6 6 2, choose sixes", 24),
        ("yacht", "dice 1 2 2 4 6, choose chance", 15),
        ("ten_thousand", "dice 1 1 1 2 3 5, keep 1 1 1, dice 5 2 3, keep 5, choose bank", 1050),
        ("ten_thousand", "dice 1 2 3 4 5 6, dice 2 2 2 3 4 6, choose bank", 1700),
        (
            "shut_the_box",
            "dice 4 5, choose 9, dice 4 4, choose 8, dice 3 4, choose 7, "
            "dice 6, choose 6, dice 1 1, choose 2, dice 2",
            13,
        ),
        ("pig", "dice 5, dice 6, choose bank", 11),
    ],
)
def test_scripts(rig, name, lines, score):
    box = rig(name)
    box.script(*lines.split(", "))
    assert (box.column("score")["Ann"], box.status["turn"]) == (score, "Ben")


@pytest.mark.parametrize(
    ("name", "lines", "says"),
    [
        ("yacht", "dice 1 2 2 4 6, keep 3 3", "3 3 cannot be kept. The dice are 1 2 2 4 6"),
        ("yacht", "keep 1", "no dice to keep"),
        ("yacht", "dice 1 2 2 4 6, dice 1 2", "Say first which dice are kept"),
        ("yacht", "dice 1 2 2 4 6, keep 2 2, dice 1 2", "Saw 2 dice, need 3"),
        (
            "yacht",
            "dice 1 2 2 4 6, choose ones, dice 1 2 2 4 6, keep 1 2 2 4 6, choose ones",
            "ones is not on offer. Choose one of: .*twos",
        ),
        ("ten_thousand", "dice 1 5 2 3 4 4, keep 4 4", "You may keep: 5 / 1 / 1 5"),
        ("ten_thousand", "dice 1 5 2 3 4 4, choose bank", "bank is not on offer"),
        ("ten_thousand", "dice 1 6 2 3 4 4, keep 4", "Only 1 could be kept"),
        ("shut_the_box", "dice 3 4, choose 1+5", "Choose one of: 7, 1\\+6"),
        ("shut_the_box", "dice 3", "Saw 1 die, need 2"),
    ],
)
def test_bad_input_says_what_is_allowed_and_changes_nothing(rig, name, lines, says):
    *good, bad = lines.split(", ")
    box = rig(name, "Ann")
    box.script(*good)
    before = box.status
    with pytest.raises(BadInput, match=says):
        box.script(bad)
    assert box.status == before


def test_dice_left_lying_are_the_keep_and_a_fixed_roll_keeps_it(rig):
    box = rig("yacht")
    box.post(ReaderLink(True))
    box.dice("33316")
    box.post(Reading((5, 6), kept=(3, 3, 3)))
    assert box.game.hand.dice == (3, 3, 3, 5, 6)
    box.menu("Fix last roll")
    box.pick("face 5", "face 5")
    assert (box.game.hand.dice, box.game.hand.rolls_left) == ((3, 3, 3, 5, 5), 1)
    box.post(Reading((5, 6), kept=(4, 3, 3)))
    assert ("not the dice" in box.screen, box.game.hand.rolls_left) == (True, 1)


def test_kept_dice_taken_out_of_view_are_asked_about_only_when_in_doubt(rig):
    box = rig("ten_thousand")
    box.dice("152344", "15234")
    assert box.status["choices"] == ["5", "1", "Back"]
    box.choose("1")
    assert (box.game.at_stake, box.game.faces) == (100, (1, 2, 3, 4, 5))
    box = rig("ten_thousand")
    box.dice("152344")
    box.post(Reading((1, 2, 3, 4, 6), kept=(4,)))
    assert ("You may keep" in box.screen, box.game.at_stake) == (True, 0)


def test_the_box_plays_by_itself_a_move_at_a_time_and_says_what_it_did(rig):
    box, said = rig("yacht", "Ann", boxes=1, config='box_strength = "best"'), []
    box.post(ReaderLink(True))
    box.script("dice 1 2 2 4 6", "choose chance")
    while box.status["turn"] == "Box":
        steps = box.box.snapshot.showing.steps_taken
        box.box.post(Reading((6,) * 5))  # someone plays with the real dice meanwhile
        box.wait(1)
        assert box.box.snapshot.showing.steps_taken <= steps + 1
        said.append(box.screen)
    assert any("Box keeps" in words for words in said)
    assert "Box scores" in box.game.story()[0]
    assert sum(box.box.table.referee.match.summary().real_faces) == 5


def test_taps_hurry_it_and_never_play_the_next_persons_move(rig):
    box = rig("yacht", "Ann", boxes=2)
    box.script("dice 1 2 2 4 6", "choose chance")
    for _ in range(40):
        box.press()
        box.wait(0.08)
        box.release()
        box.wait(0.2)
    assert (box.status["turn"], box.game.hand.rolls_left) == ("Ann", 3)


def test_undo_goes_back_to_a_persons_last_move_and_the_box_plays_the_same_again(rig):
    box = rig("yacht", "Ann", boxes=2)
    box.script("dice 1 2 2 4 6")
    before = box.game
    box.script("choose chance", "wait 60")
    after = box.game
    box.menu("Undo")
    assert box.game == before
    box.script("choose chance", "wait 60")
    assert (box.game, box.status["turn"]) == (after, "Ann")


@pytest.mark.parametrize("seconds", [1, 3, 5, 7])
def test_a_pulled_plug_in_its_turn_loses_nothing(rig, tmp_path, seconds):
    steady = rig("yacht", "Ann", boxes=1)
    steady.script("dice 1 2 2 4 6", "choose chance", "wait 60")
    box = rig("yacht", "Ann", boxes=1, state=tmp_path)
    box.script("dice 1 2 2 4 6", "choose chance", f"wait {seconds}")
    shown, box = box.game, rig(state=tmp_path, config='box_strength = "best"')
    box.pick("resume")
    assert box.game == shown
    box.wait(60)
    assert box.game == steady.game


def test_a_hint_is_the_best_move_and_that_game_sets_no_record(rig, tmp_path):
    for is_hinted in (True, False):
        box = rig("pig", config="[pig]\ngoal = 10", state=tmp_path)
        box.dice(6)
        if is_hinted:
            box.menu("Hint")
            assert box.status["screen"][:2] == ["Hint", "Roll"]
            box = rig(state=tmp_path)
            box.pick("resume")
        box.script(f"dice {4 + is_hinted}", "choose bank")
    records = json.loads(run("history", "--json", "--state", tmp_path).stdout)["records"]
    assert [record["value"] for record in records] == [10]


def test_the_lowest_score_is_the_record_of_shut_the_box(rig, tmp_path):
    told = []
    for first in ("dice 1 1", "dice 1 1", "dice 1 2\nchoose 3\ndice 1 1", "dice 1 1"):
        box = rig("shut_the_box", "Ann", state=tmp_path)
        box.script(*first.split("\n"), "dice 1 1")
        told.append("New record!" in box.screen)
    assert told == [False, False, True, False]


@pytest.mark.parametrize("name", MORE_GAMES)
def test_easy_is_weaker_than_best(name):
    settings = load_settings(None, [name])
    entry, luck, margins = game_named(settings, name), Random(1), []
    for _ in range({"yacht": 15, "ten_thousand": 25}.get(name, 300)):
        game = entry.rules.start(entry.rules.seating(["Easy", "Best"]), entry.options(settings))
        while not isinstance(prompt := game.prompt(), Over):
            decide = (entry.player().easy, entry.player().best)[prompt.seat]
            game = game.apply(
                decide(game) if isinstance(prompt, Decision) else idle_reply(prompt, luck)
            )
        margins.append(prompt.winners == (1,))
    assert mean(margins) > 0.55


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("--game oddshot --box-players 1", "cannot take a seat in OddShot"),
        ("--game pig --players 7 --box-players 2", "2 to 8 players, not 9"),
        ("--game pig --box-players 8", "one is for a person"),
        ("--game yacht --players 0 --box-players 2", "not 0"),
        ("--game pig --players 1", "2 to 8 players, not 1"),
        ("--box-players 1", "needs a game"),
    ],
)
def test_seats_that_cannot_be_are_refused(arguments, says):
    result = run("sim", "--script", "-", *arguments.split())
    assert (result.exit_code, says in result.stderr) == (2, True)


def test_the_box_sits_after_the_people_under_a_name_of_its_own():
    result = run(
        "sim", "--script", "-", "--json", "--game", "spot", "--players", "Box 1", "--box-players", 2
    )
    rows = json.loads(result.stdout)["players"]
    assert [(row["name"], row.get("box")) for row in rows] == [
        ("Box 1", None),
        ("Box 2", True),
        ("Box 3", True),
    ]


def test_odds_are_of_the_best_play():
    odds = json.loads(
        run("odds", "--game", "yacht", "--players", 1, "--games", 30, "--seed", 1, "--json").stdout
    )
    assert (odds["turns"]["mean"], odds["score"]["mean"]) == (13, pytest.approx(254.59, abs=33))
    odds = json.loads(
        run("odds", "--game", "shut_the_box", "--games", 500, "--seed", 1, "--json").stdout
    )
    assert odds["shut"]["mean"] == pytest.approx(0.0976, abs=0.02)
