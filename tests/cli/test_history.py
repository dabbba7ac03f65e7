import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.journal.history import chance_if_fair


def history(state, *arguments):
    return CliRunner().invoke(main, ["history", "--state", str(state), *arguments])


@pytest.fixture
def state(rig, tmp_path):
    box = rig("spot", config="[spot]\nrounds = 1", state=tmp_path / "state")
    box.dice("666", "111", "253", "444", "116", "312", "666", "555", "222", "555")
    box.menu("Undo")
    box.dice("111")
    rig("oddshot", "Cat,Dan", state=tmp_path / "state").tap()  # still running
    return tmp_path / "state"


def test_json_lists_games_records_and_only_the_real_dice_that_stood(state):
    past = json.loads(history(state, "--json").stdout)
    assert [(game["game"], game["winners"]) for game in past["games"]] == [
        ("spot", ["Ann"]),
        ("oddshot", []),
    ]
    records = [(record["record"], record["holder"], record["value"]) for record in past["records"]]
    assert records == [("Highest total", "Ann", 22), ("Best turn", "Ann", 22)]
    assert past["real_dice"]["faces"] == {"1": 9, "2": 5, "3": 2, "4": 3, "5": 4, "6": 7}


def test_the_table_has_no_drinking_leaderboard(state):
    table = history(state).stdout
    assert "unfinished" in table and "They look fair" in table
    assert "sip" not in (table + history(state, "--json").stdout).lower()


def test_family_hides_oddshot_games(state, tmp_path):
    (tmp_path / "family.toml").write_text("family = true")
    assert "OddShot" not in history(state, "--config", str(tmp_path / "family.toml")).stdout


def test_format_1_has_its_history(tmp_path):
    state = shutil.copytree(Path(__file__).parents[1] / "journal/format-1", tmp_path / "old")
    past = json.loads(history(state, "--json").stdout)
    assert [game["winners"] for game in past["games"]] == [["Ann"], [], [], []]


def test_an_empty_missing_or_damaged_journal_gets_plain_words(tmp_path):
    assert "No games" in history(tmp_path).stdout
    assert history(tmp_path / "nowhere").exit_code == 2
    (tmp_path / "journal.db").write_text("noise" * 999)
    result = history(tmp_path)
    assert (result.exit_code, "cannot be read" in result.stderr) == (2, True)
    assert (tmp_path / "journal.db").read_text() == "noise" * 999


def test_evenness_matches_a_chi_squared_table():
    assert chance_if_fair([1, 2, 3, 4, 5, 6]) is None
    assert chance_if_fair([10] * 6) == pytest.approx(1)
    # These counts give 11.07, which five degrees of freedom pass 5% of the time.
    assert chance_if_fair([10_235, 9_765, 10_018, 9_982, 10_000, 10_000]) == pytest.approx(
        0.05, abs=0.001
    )
