import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.journal.history import chance_if_fair
from tests.journal.games import opened, sql, win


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


def test_wins_are_in_the_json_and_the_table(state):
    assert json.loads(history(state, "--json").stdout)["wins"] == [
        {"name": "Ann", "game": "spot", "wins": 1, "played": 1},
        {"name": "Ben", "game": "spot", "wins": 0, "played": 1},
    ]
    assert "Ann     Around the Spot  1     1" in history(state).stdout


def test_a_record_from_the_first_release_is_the_same_record_as_a_new_one(rig, tmp_path):
    state = shutil.copytree(Path(__file__).parents[1] / "journal/format-1", tmp_path / "old")
    box = rig("spot", "Eve,Fay", config="[spot]\nrounds = 1", state=state)
    box.dice("665", "112", "666", "555", "555", "555", "246", "246", "246")
    records = json.loads(history(state, "--json").stdout)["records"]
    assert [record["record"] for record in records] == ["Highest total", "Best turn"]
    assert records[1]["holder"] == "Eve"


def test_a_damaged_game_is_left_out_with_a_warning(tmp_path):
    with opened(tmp_path) as (journal, _):
        win(journal, "Ann,Ben")
        win(journal, "Cat,Dan")
    sql(tmp_path, "UPDATE standings SET summary = replace(summary, 'Ann', 'Amn')")
    result = history(tmp_path, "--json")
    assert [game["winners"] for game in json.loads(result.stdout)["games"]] == [["Cat"]]
    assert (result.exit_code, "is damaged" in result.stderr) == (0, True)


def test_columns_line_up_after_wide_letters(tmp_path):
    with opened(tmp_path) as (journal, _):
        win(journal, "王小明明,Ben")
    lines = history(tmp_path).stdout.splitlines()
    assert "王小明明  Around the Spot  1     1" in lines
    assert "Ben       Around the Spot  0     1" in lines
