"""What is forgotten leaves no trace, and takes nothing else with it."""

import shutil
from contextlib import closing

import pytest

from firmware_host.errors import BadInput
from firmware_host.journal.forgetting import BLOCK
from firmware_host.table.effects import ChangeSetting, Forget
from firmware_host.table.inputs import ChangePeople
from tests.journal.games import sql
from tests.journal.owner import (
    as_found,
    box_at,
    files_in,
    history,
    killed_at_each_step,
    lived_in,
    tablebox,
)
from tests.journal.test_migration import IN_USE


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return lived_in(tmp_path_factory.mktemp("owner") / "home")


@pytest.fixture
def home(original, tmp_path):
    return shutil.copytree(original, tmp_path / "home")


def traces(home, word):
    files = files_in(home / "state")
    return [
        path.name for path, content in files.items() if word.lower().encode() in content.lower()
    ]


def wins(home):
    return {row["name"]: row["wins"] for row in history(home)["wins"]}


def records(home):
    return {(record["holder"], record["value"]) for record in history(home)["records"]}


def test_a_struck_game_is_counted_no_more(home):
    first, *others = history(home)["games"]
    assert (wins(home)["Annabel"], records(home)) == (1, {("Annabel", 7)})
    assert "Annabel and Benedikt" in tablebox(home, "forget", "--game", first["id"], answer="y")
    assert (wins(home), records(home)) == ({"Cordelia": 1, "Annabel": 0}, {("Cordelia", 1)})
    assert (history(home)["games"], traces(home, first["id"])) == (others, [])


def test_the_game_in_hand_can_be_struck_and_the_next_has_the_true_records_to_beat(home):
    for game in history(home)["games"][::-1]:
        tablebox(home, "forget", "--game", game["id"].upper(), "--yes")
        with box_at(home) as box:
            assert box.status["awaiting"] == "menu"
    with box_at(home, "spot") as box:
        assert box.box.journal.records_to_beat(box.box.table.referee.match) == {}


def test_a_forgotten_person_leaves_the_others_their_wins_records_and_games(home):
    with box_at(home) as box:
        box.pick("resume")
        before = box.status
    assert "wins (1) go" in (said := tablebox(home, "forget", "--player", " ANNABEL", "--yes"))
    assert "The settings file and older backups still name Annabel." in said
    assert (wins(home), traces(home, "Annabel")) == ({"Cordelia": 1, "Benedikt": 0}, [])
    assert records(home) == {("Benedikt", 1)}  # from the game in which hers was better
    with box_at(home) as box:
        assert "Annabel" not in box.config.roster.names
        box.pick("resume")
        assert box.status["players"] == [
            before["players"][0],
            before["players"][1] | {"name": "Player 2"},
        ]
        box.play_to_the_end()
        box.menu("New game")
        box.pick("players", "add")
        box.type("Dora")
    assert traces(home, "Annabel") == []


def test_an_edit_of_the_files_players_still_counts_afterwards(home):
    tablebox(home, "forget", "--player", "Annabel", "--yes")
    (home / "box.toml").write_text((home / "box.toml").read_text().replace("Annabel", "Dora"))
    with box_at(home) as box:
        assert box.config.roster.playing == ("Dora", "Benedikt")


def test_former_names_a_seat_named_later_and_an_undone_joining_go_too(home):
    with box_at(home, "oddshot", "Player 1,Benedikt") as box:
        box.play_on()
        box.script("hold", "choose join", "choose add", "type Zebedee", "hold", "choose undo")
        box.script("hold", "choose rename", "choose seat 1")
        box.choose("Zebedee")
        box.menu("End game")
        box.pick("players", "change")
        box.choose("Zebedee", "Rename")
        box.type("Zachary")
    assert traces(home, "Zebedee")
    tablebox(home, "forget", "--player", "Zachary", "--yes")
    assert traces(home, "Zebedee") + traces(home, "Zachary") == []
    with box_at(home) as box:
        box.pick("undo")
        assert [*box.column("name")] == ["Player 1", "Benedikt"]


def test_only_those_files_that_were_set_aside_go_that_hold_a_trace(home):
    state = home / "state"
    (state / "old").mkdir()
    for name in ("journal-damaged-1.db", "old/journal.db"):
        shutil.copy(state / "journal.db", state / name)
    shutil.copy(IN_USE / "journal.db", state / "journal-newer-1.db")
    (state / "journal of my own.txt").write_text("Kept")
    tablebox(home, "backup", home / "box.zip")
    tablebox(home, "restore", home / "box.zip", "--yes")
    said = tablebox(home, "forget", "--player", "Annabel", "--yes")
    assert "before-restore-1, before-restore-1.toml, journal-damaged-1.db, old/journal.db" in said
    assert traces(home, "Annabel") == []
    assert (state / "journal-newer-1.db").exists() and (state / "journal of my own.txt").exists()


@pytest.mark.parametrize("name", ['Al "Ace" Li', "Ben\\Jo", "Zoë O’Neil"])
def test_a_name_with_marks_in_it_is_found_in_a_file_that_was_set_aside(home, name):
    with box_at(home) as box:
        box.ask(ChangePeople("add", name))
        assert name in box.config.roster.names
    shutil.copy(home / "state/players.json", home / "state/players-damaged-1.json")
    assert "players-damaged-1.json" in tablebox(home, "forget", "--player", name, "--yes")
    assert not (home / "state/players-damaged-1.json").exists()


@pytest.mark.parametrize("before", [0, BLOCK - 4, 2 * BLOCK + 1])
def test_a_name_is_found_anywhere_in_a_large_file_but_not_inside_a_longer_one(home, before):
    (home / "state/journal-damaged-1.db").write_bytes(bytes(before) + b'"ANNABEL"\xff')
    (home / "state/journal-damaged-2.db").write_bytes(bytes(before) + b'"Annabelle"\xff')
    tablebox(home, "forget", "--player", "Annabel", "--yes")
    assert [it.name for it in home.glob("state/*damaged*")] == ["journal-damaged-2.db"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("players", ["['Ben', 'Annabel']", '"Ben, Annabel"', '["annabel"]'])
def test_a_name_is_found_in_an_old_settings_file_however_it_was_typed(home, players, encoding):
    (home / "state/before-restore-1.toml").write_text(f"players = {players}\n", encoding)
    (home / "state/before-restore-2.toml").write_text("players = ['Annabelle']\n", encoding)
    tablebox(home, "forget", "--player", "Annabel", "--yes")
    assert [it.name for it in home.glob("state/before*")] == ["before-restore-2.toml"]


def test_forgetting_everything_keeps_the_calibration_and_family_mode(home):
    with box_at(home) as box:
        box.ask(ChangeSetting("family", "True"))
    (home / "state/journal.db").write_text("Annabel, in a ruined file")
    tablebox(home, "forget", "--all", "--yes")
    assert {path.name for path in files_in(home / "state")} == {"calibration.json", "settings.json"}
    with box_at(home) as box:
        settings = box.box.settings
        assert (settings.family, settings.oled.rotation) == (True, 0)
        assert box.box.table.stage.dial.start_pulse == 700


def test_a_folder_of_the_last_release_needs_no_start_first(tmp_path):
    shutil.copytree(IN_USE, tmp_path / "state", ignore=shutil.ignore_patterns("expected.json"))
    (tmp_path / "box.toml").touch()
    before = wins(tmp_path)
    tablebox(tmp_path, "forget", "--player", "o’hara", "--yes")
    assert (wins(tmp_path) | {"O'Hara": 2}, traces(tmp_path, "hara")) == (before, [])
    with box_at(tmp_path) as box:
        box.pick("resume")
        assert box.status["last_roll"] == [1, 5, 5]


def test_a_damaged_game_loses_its_names_and_stays_damaged(home):
    sql(home / "state", "DELETE FROM moves WHERE game = 4 AND number = 1")
    tablebox(home, "forget", "--player", "Annabel", "--yes")
    assert (len(history(home)["games"]), traces(home, "Annabel")) == (4, [])
    with box_at(home) as box:
        assert "is damaged and cannot go on" in box.screen


@pytest.mark.parametrize(
    ("words", "answer", "status", "said"),
    [
        (["--all"], "\n", 1, "[y/N]"),
        (["--all"], "", 1, "Aborted"),
        ([], "y", 2, "one of --game ID"),
        (["--all", "--player", "Annabel"], "y", 2, "one of --game ID"),
        (["--player", "Anabel"], "y", 2, "Did you mean Annabel?"),
        (["--player", ""], "y", 2, "knows nobody"),
        (["--game", "1"], "y", 2, "history lists ids"),
    ],
)
def test_anything_but_a_clear_yes_changes_nothing(home, words, answer, status, said):
    before = as_found(home)
    assert said in tablebox(home, "forget", *words, answer=answer, status=status)
    assert as_found(home) == before


def test_the_command_leaves_a_running_box_alone(home):
    with box_at(home):
        assert "Stop it first" in tablebox(home, "forget", "--all", "--yes", status=2)


def test_by_the_button_no_comes_first_and_the_box_plays_on(home):
    with box_at(home) as box:
        box.choose("Set up the box", "Forget", "A person", "Cordelia")
        assert "wins (1) go" in box.screen
        box.tap()
        box.hold()
        assert "Cordelia" in wins(home)
        box.choose("A person", "Cordelia")
        box.tap()
        box.choose("Yes, forget")
        assert ("Forgotten" in box.screen, traces(home, "Cordelia")) == (True, [])
        box.tap()
        box.pick("set_up", "forget", "game")
        box.hold()
        box.tap()
        box.choose("Yes, forget")
        box.tap()
        box.pick("resume")
        assert (box.status["game"], [*box.column("name")]) == ("pig", ["Benedikt", "Player 2"])
        box.play_on()
    assert [game["game"] for game in history(home)["games"]] == ["spot", "spot", "pig"]
    assert traces(home, "Cordelia") == []


def test_everything_by_the_button_gives_a_new_box_at_once(home):
    with box_at(home) as box:
        box.ask(Forget("everything"))
        box.tap()
        assert (box.status["selected"], box.box.settings.oled.rotation) == ("Around the Spot", 0)
    assert (history(home)["games"], traces(home, "Cordelia") + traces(home, "snail")) == ([], [])


def test_a_box_that_saves_nothing_says_so(rig):
    with closing(rig("spot")) as box:
        with pytest.raises(BadInput, match="Nothing was forgotten"):
            box.ask(Forget("everything"))
        assert "Nothing was forgotten" in box.screen


@pytest.mark.parametrize("words", [["--player", "Annabel"], ["--all"]])
def test_a_kill_at_any_step_leaves_the_old_box_or_the_new(home, words):
    old = as_found(home)
    *killed, new = map(as_found, killed_at_each_step(home, "forget", *words))
    assert killed == [old] * killed.count(old) + [new] * killed.count(new)
    assert old != new and old in killed and new in killed
