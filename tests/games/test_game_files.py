"""What a game's file can ask of the box."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.daemon.announce.feed import EventFeed
from firmware_host.errors import BadInput
from firmware_host.web.big_screen import game_parts
from tests.rig import HOARD, PIG, PIG_FILE

SOURCE = PIG_FILE.read_text()
DOCS = Path(__file__).parents[2] / "docs"
OWN = 'games = ["pig.py"]\n'


def edited(folder, old="", new="", more=""):
    assert old in SOURCE
    (folder / "pig.py").write_text(f"{SOURCE.replace(old, new, 1)}\n{more}")


def run(*arguments):
    result = CliRunner().invoke(main, list(map(str, arguments)))
    assert result.exit_code == 0, result.output
    return result.stdout


def test_the_recipes_examples_work(rig, tmp_path):
    examples = re.findall(
        r"```(?:toml|python)\n(.*?)```", (DOCS / "adding-a-game.md").read_text(), re.DOTALL
    )
    config, *additions = examples
    (tmp_path / "pig.py").write_text(
        "\n\n".join([(DOCS / "examples/pig.py").read_text(), *additions])
    )
    box = rig("pig", config=config)
    box.dice(1)
    assert (box.game.goal, box.status["screen"][:-1]) == (50, ["Oink!"])
    box.dice(5)
    assert "Roll Bank" in box.screen
    assert "5 at stake" in game_parts(box.box.snapshot)["turn"]["about"]
    assert "is fine" in run("check", tmp_path / "box.toml")


def test_a_draw_that_leaves_out_the_choices_gets_the_default_for_them(rig, tmp_path):
    draw = "from firmware_host.screen.pages import HEADING\n"
    draw += "def draw(canvas, play): canvas.line('Mine', HEADING)"
    edited(tmp_path, more=draw)
    box = rig("pig", config=OWN)
    assert box.status["screen"][:-1] == ["Mine"]
    box.dice(5)
    assert "Roll Bank" in box.screen


def test_the_pig_that_people_have_copied_plays_as_it_did(rig):
    box = rig(config=f"{PIG}[pig]\ngoal = 10")
    box.choose("Pig", "2 players")
    box.dice(5)
    assert (box.status["awaiting"], box.status["choices"]) == ("pick", ["Roll", "Bank", "Menu"])
    box.choose("Roll")
    assert (box.status["awaiting"], box.status["dice"]) == ("roll", 1)
    box.dice(1, 6, 4)
    box.choose("Bank")
    assert box.column("score") == {"Player 1": 0, "Player 2": 10}
    assert box.status["winners"] == ["Player 2"]


def test_a_users_own_file_takes_the_place_of_ours_with_its_games_and_settings(
    rig, tmp_path, last_release
):
    edited(tmp_path, 'title = "Pig"', 'title = "Our Pig"')
    (tmp_path / "box.toml").write_text(OWN + "[pig]\ngoal = 30")
    how = ("--config", tmp_path / "box.toml", "--state", tmp_path / "state")
    last_release(
        "sim", *how, "--game", "pig", "--script", "-", script="dice 5\ntap\nhold\ndice 3\n"
    )
    box = rig(config=OWN + "[pig]\ngoal = 30", state=tmp_path / "state")
    assert box.status["choices"][:5] == [
        "Resume",
        "Around the Spot",
        "OddShot",
        "Our Pig",
        "More games",
    ]
    box.pick("more_games")
    assert "game pig" not in box.status["choice_ids"]
    box.pick("back", "resume")
    assert (box.game.title, box.game.goal, box.game.scores, box.game.at_stake) == (
        "Our Pig",
        30,
        (5, 0),
        3,
    )


def test_dice_are_kept_by_ticking_them_and_too_few_are_never_offered(rig):
    box = rig("hoard", "Ann", config=HOARD)
    box.dice("615243")
    assert ("done" in box.status["choice_ids"], "Keep at least 1 die" in box.screen) == (
        False,
        True,
    )
    box.choose("Die 1: 6", "Die 2: 1", "Die 3: 5", "Die 2: 1", "Done")
    assert box.column("hoard") == {"Ann": 11}


@pytest.mark.parametrize(
    "prompt",
    [
        "Keep(self.seat, (1, 2))",
        "Pick(self.seat, (0, 1), 'Who?')",
        "Choose(0, {'a': 'A'}, 'Well?')",
    ],
)
def test_what_is_said_is_shown_whatever_is_asked_next(rig, tmp_path, prompt):
    edited(
        tmp_path,
        "choosing=True)",
        "choosing=True).say('Nice one')",
        "from firmware_host.rules import *",
    )
    text = (tmp_path / "pig.py").read_text()
    (tmp_path / "pig.py").write_text(re.sub(r"return Choose\(.*", f"return {prompt}", text))
    box = rig("pig", config=OWN)
    box.dice(5)
    assert (box.status["awaiting"], "Nice one" in box.screen) == ("pick", True)


def test_a_draw_is_a_finished_game_that_nobody_wins(rig, tmp_path):
    edited(tmp_path, "Over(self.leaders())", "Over(())")
    box = rig("pig", config=OWN + "[pig]\ngoal = 5", state=tmp_path / "state")
    box.script("dice 5", "choose bank")
    assert (box.status["awaiting"], box.status["winners"], "It is a draw" in box.screen) == (
        "over",
        [],
        True,
    )
    box = rig(config=OWN, state=tmp_path / "state")
    assert box.status["choice_ids"][0] == "finished"
    how = ("--config", tmp_path / "box.toml", "--state", tmp_path / "state")
    assert "a draw" in run("history", *how)
    assert [
        (row["wins"], row["played"]) for row in json.loads(run("history", "--json", *how))["wins"]
    ] == [(0, 1)] * 2


def test_a_long_standing_becomes_a_score_card(rig, tmp_path):
    edited(
        tmp_path, "self.scores[seat]}", "self.scores[seat]} | {f'row_{n}': n for n in range(12)}"
    )
    box, read = rig("pig", config=OWN), []
    box.menu("Scores")
    while box.status["awaiting"] == "next":
        read.append(box.screen)
        box.tap()
    assert all(" ".join(read).count(f"Row {n} {n} ") == 2 for n in range(12))
    run("print", "--config", tmp_path / "box.toml", "--out", tmp_path)
    assert "Row 11" in (tmp_path / "scores-pig.svg").read_text()


def test_odds_counts_turns_and_not_rolls(tmp_path):
    edited(
        tmp_path,
        '{"roll": "Roll", "bank": "Bank"}',
        '{"bank": "Bank"} if self.at_stake > 11 else {"roll": "Roll"}',
    )
    (tmp_path / "pig.py").write_text(
        (tmp_path / "pig.py").read_text().replace("Rolled((1,))", "Rolled((7,))")
    )
    (tmp_path / "box.toml").write_text(OWN + "[pig]\ngoal = 20")
    odds = json.loads(
        run(
            "odds",
            "--config",
            tmp_path / "box.toml",
            "--game",
            "pig",
            "--players",
            2,
            "--games",
            20,
            "--json",
        )
    )
    assert odds["turns"] == {"mean": 3, "median": 3, "p95": 3}


def test_a_game_sets_its_own_player_limits(rig):
    box = rig(config=HOARD)
    box.choose("Hoard")
    assert box.status["choices"] == ["1 player", "2 players", "3 players", "4 players", "Back"]
    with pytest.raises(BadInput, match="1 to 4 players, not 5"):
        rig("hoard", list("ABCDE"), config=HOARD)


def test_its_settings_are_checked_like_any_others(tmp_path):
    def check(goal):
        (tmp_path / "box.toml").write_text(f"{PIG}[pig]\nGoal = {goal}")
        return CliRunner().invoke(main, ["check", str(tmp_path / "box.toml"), "--json"])

    assert json.loads(check('"50"').stdout)["pig"] == {"goal": 50}
    assert "[pig] goal cannot be 0. Use a whole number from 1 to 1000." in check(0).stderr


def test_a_saved_game_whose_file_is_gone_is_kept_and_skipped(rig, tmp_path):
    state = tmp_path / "state"
    rig("hoard", config=HOARD, state=state).dice("123456")
    box = rig(state=state)
    assert box.status["selected"] == "Around the Spot"
    box.choose("Around the Spot", "2 players")
    box = rig(config=HOARD, state=state)
    box.choose("Hoard", "Carry on")
    assert box.status["last_roll"] == [1, 2, 3, 4, 5, 6]


def test_points_that_players_start_with_reach_a_scoreboard(rig, tmp_path):
    text = PIG_FILE.read_text().replace("(0,) * len(seats)", "(3,) * len(seats)")
    joining = "def add_player(self): return replace(self, scores=(*self.scores, 2))"
    text = text.replace("max_players = 8", f"takes_latecomers = True\n    {joining}")
    (tmp_path / "pig.py").write_text(text)
    box, totals = rig(config='games = ["pig.py"]'), Counter()

    def keep_score(event):
        totals.update(dict.fromkeys(event.players, event.details.get("amount", 0)))

    EventFeed(box.box).listeners.append(keep_score)
    box.pick("game pig", "players 2")
    box.script("dice 5", "choose bank")
    box.menu("Join", "Player 3")
    assert totals == box.column("score") == {"Player 1": 8, "Player 2": 3, "Player 3": 2}
