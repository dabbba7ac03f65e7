"""The real first release and this one take turns on one state folder."""

import shutil
from pathlib import Path

from tests.journal.games import SPOT, opened, sql, told, winners

HERE = Path(__file__).parent


def test_each_release_carries_on_from_the_other(rig, tmp_path, first_release):
    state = tmp_path / "state"
    rig("oddshot", "Cat,Dan", state=state).tap()
    box = rig("spot", config="[spot]\nrounds = 1", state=state)
    box.dice("665", "112", "135", "246")
    box.close()
    sim = ("sim", "--state", state, "--script", "-")
    status = first_release(*sim, script="hold\ndice 1 2 4\n")
    assert (status["turn"], status["players"][0]) == ("Ben", {"name": "Ann", "score": 8})

    box = rig(state=state)
    box.choose("Resume")
    assert box.status["players"] == status["players"]
    box.dice("246", "246", "246")
    box.close()
    past = first_release("history", "--state", state)
    assert ([game["winners"] for game in past["games"]], "wins" in past) == ([[], ["Ann"]], False)
    first_release(*sim, "--game", "spot", "--players", "Eve,Fay", script="dice 5 5 2\n")

    with opened(state) as (journal, resumed):
        assert (told(journal), resumed[SPOT].last_roll.faces) == ([], (5, 5, 2))
    assert (winners(state), list(state.glob("journal-*"))) == (["", "Ann", ""], [])


def test_the_first_releases_games_in_hand_get_checksums_at_the_first_start(tmp_path):
    state = shutil.copytree(HERE / "format-1", tmp_path / "state")
    with opened(state) as (journal, resumed):
        assert (told(journal), resumed[SPOT].last_roll.faces) == ([], (5, 5, 5))
    sql(state, "UPDATE moves SET move = replace(move, '[5,5,5]', '[5,5,4]')")
    with opened(state) as (journal, resumed):
        assert (told(journal), resumed) == (["game_lost"], {})
