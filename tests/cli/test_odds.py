import json
from fractions import Fraction

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from tests.rig import write_board


def odds(tmp_path, *arguments, config=""):
    (tmp_path / "box.toml").write_text(config)
    return CliRunner().invoke(main, ["odds", "--config", str(tmp_path / "box.toml"), *arguments])


@pytest.mark.parametrize(
    ("setting", "mean"),
    [
        ("", "21418299763/1934917632"),
        ('scoring = "face"', "3059757109/214990848"),
        ('extra_roll = "every"', "305854920/27620207"),
    ],
)
def test_spot_has_the_exact_mean(tmp_path, setting, mean):
    spread = json.loads(
        odds(tmp_path, "--game", "spot", "--json", config=f"[spot]\n{setting}").stdout
    )
    assert spread["exact_mean"] == mean
    assert sum(map(Fraction, spread["chances"].values())) == 1
    assert mean in odds(tmp_path, "--game", "spot", config=f"[spot]\n{setting}").stdout


def test_eight_players_take_about_95_turns_on_the_classic_board(tmp_path):
    result = odds(tmp_path, "--players", "8", "--games", "400", "--seed", "1", "--json")
    figures = json.loads(result.stdout)
    assert 70 < figures["turns"]["median"] < 110
    assert 190 < figures["turns"]["p95"] < 290
    assert figures["unfinished"] == 0


def test_the_report_follows_the_board_and_the_house_rules(tmp_path):
    arguments = ("--games", "30", "--seed", "1")
    limited = odds(tmp_path, *arguments, "--board", "long", config="[oddshot]\nsip_limit = 3")
    assert "37 squares" in limited.stdout
    assert "median 3, 95th percentile 3" in limited.stdout
    assert (
        "Points each" in odds(tmp_path, *arguments, config='[oddshot]\nforfeit = "points"').stdout
    )


def test_an_unwinnable_board_is_refused(tmp_path):
    wall = [f'kind = "cannon", move = -{square}' for square in range(1, 7)]
    result = odds(tmp_path, config=write_board(tmp_path, *wall))
    assert (result.exit_code, "Nobody can finish" in result.stderr) == (2, True)


def test_family_mode_has_no_odds_of_oddshot(tmp_path):
    assert json.loads(odds(tmp_path, "--json", config="family = true").stdout)["game"] == "spot"
    result = odds(tmp_path, "--game", "oddshot", config="family = true")
    assert (result.exit_code, "family = true" in result.stderr) == (2, True)


def test_the_box_knows_no_odds_of_your_own_board(tmp_path):
    result = odds(tmp_path, config="[oddshot]\nown_board = true")
    assert (result.exit_code, "Give --board" in result.stderr) == (2, True)


@pytest.mark.parametrize("option", ["--board=long", "--players=3", "--games=5", "--seed=1"])
def test_an_option_that_does_not_apply_is_refused(tmp_path, option):
    result = odds(tmp_path, "--game", "spot", option)
    assert (result.exit_code, "does not apply" in result.stderr) == (2, True)
