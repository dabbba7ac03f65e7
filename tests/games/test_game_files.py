"""A third game is one file."""

import json
import re

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.errors import BadInput
from firmware_host.games import load_settings
from tests.rig import HOARD, PIG, PIG_FILE

SOURCE = PIG_FILE.read_text()


def line_of(text):
    return SOURCE[: SOURCE.index(text)].count("\n") + 1


def test_the_recipe_is_short():
    assert len(SOURCE.splitlines()) < 100


def test_the_manuals_settings_and_screens_work(rig, tmp_path):
    manual = (PIG_FILE.parents[1] / "adding-a-game.md").read_text()
    config, screens = re.findall(r"```(?:toml|python)\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "pig.py").write_text(f"{SOURCE}\n{screens}")
    box = rig("pig", config=config)
    box.dice(1)
    assert (box.game.goal, box.status["screen"][:-1]) == (50, ["Ben"])


def test_pig_banks_and_busts(rig):
    box = rig(config=f"{PIG}[pig]\ngoal = 10")
    box.choose("Pig", "2 players")
    box.dice(5)
    assert (box.status["awaiting"], box.status["choices"]) == ("pick", ["Roll", "Bank", "Menu"])
    box.choose("Roll")
    assert (box.status["awaiting"], box.status["dice"]) == ("roll", 1)
    box.dice(1, 6)
    box.choose("Roll")
    box.dice(4)
    box.choose("Bank")
    assert box.column("score") == {"Player 1": 0, "Player 2": 10}
    assert box.status["winners"] == ["Player 2"]


def test_dice_are_kept_by_ticking_them_and_too_few_are_refused(rig):
    box = rig("hoard", "Ann", config=HOARD)
    box.dice("615243")
    box.choose("Done")
    assert "Keep at least 1 die" in box.screen
    box.choose("Die 1: 6", "Die 2: 1", "Die 3: 5", "Die 2: 1", "Done")
    assert box.column("hoard") == {"Ann": 11}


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


@pytest.mark.parametrize(
    ("right", "wrong", "at", "complaint"),
    [
        ("def prompt(self):", "def prompt(self)", "def prompt", "SyntaxError"),
        ("from typing import Annotated", "import nothing_such", "from typing", "No module named"),
        ("goal=options.goal", "goal=options.gaol", "goal=options", "gaol"),
        ("Roll(self.seat, 1)", "Roll(self.seat, 7)", "Roll(self.seat, 1)", "1 to 6 dice, not 7"),
        ('    name = "pig"', '    name = "spot"', "class Pig(", "the name spot is taken"),
        ('    name = "pig"', '    name = "pins"', "class Pig(", "the name pins is taken"),
        ('    title = "Pig"', "", "class Pig(", "needs a title"),
        ("def skip_turn", "def skip", "class Pig(", "has no skip_turn"),
        ("max_players = 8", "max_players = 13", "class Pig(", "from 1 to 12"),
        (" = 100", "", "class Pig(", "needs a default"),
        ("class Pig(Game", "class Pig(Struct", '"""Pig', "one subclass of Game, not 0"),
        ("from typing import Annotated", "raise SystemExit(3)", "from typing", "SystemExit"),
    ],
)
def test_a_file_that_fails_to_load_names_its_line(tmp_path, right, wrong, at, complaint):
    (tmp_path / "pig.py").write_text(SOURCE.replace(right, wrong))
    (tmp_path / "box.toml").write_text('games = ["pig.py"]')
    with pytest.raises(BadInput, match=f"pig.py line {line_of(at)}: .*{complaint}"):
        load_settings(tmp_path / "box.toml")


def test_a_saved_game_whose_file_is_gone_is_kept_and_skipped(rig, tmp_path):
    state = tmp_path / "state"
    rig("pig", config=PIG, state=state).dice(4)
    box = rig(state=state)
    assert box.status["selected"] == "Around the Spot"
    box.choose("Around the Spot", "2 players")
    box = rig(config=PIG, state=state)
    box.choose("Pig", "Carry on")
    assert box.status["last_roll"] == [4]
