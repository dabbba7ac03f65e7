"""Damage costs only the games that it touches, and is never silent."""

import os
import shutil
from pathlib import Path
from random import Random

import pytest

from firmware_host.journal import journal_file
from firmware_host.journal.history import read_history
from tests.journal.games import RULES, SPOT, Twin, begin, opened, roll, sql, told, win, winners
from tests.journal.sweep import Sweep


@pytest.fixture
def state(tmp_path):
    """Games 1 and 2 are won; 3, of Twin, and 4, of Spot, are in hand."""
    with opened(tmp_path / "state") as (journal, _):
        win(journal, "Ann,Ben")
        win(journal, "Cat,Dan")
        roll(journal, begin(journal, kind=Twin.kind), "135")
        roll(journal, begin(journal), "123")
    return tmp_path / "state"


def last_rolls(resumed):
    return {kind: match.last_roll.faces for kind, match in resumed.items()}


IN_HAND = {Twin.kind: (1, 3, 5), SPOT: (1, 2, 3)}
BAD_ROWS = {
    "lost move": "DELETE FROM moves WHERE game = {}",
    "lost standing": "DELETE FROM standings WHERE game = {}",
    "garbled move": "UPDATE moves SET move = '{{' WHERE game = {}",
    "garbled text": "UPDATE moves SET move = CAST(x'ff' AS TEXT) WHERE game = {}",
    "another possible move": "UPDATE moves SET move = replace(move, '[1,', '[5,') WHERE game = {}",
    "another player": "UPDATE games SET setup = replace(setup, 'Ben', 'Bem') WHERE id = {}",
    "another summary": "UPDATE standings SET summary = replace(summary, 'Ben', '') WHERE game = {}",
    "nested": "UPDATE standings SET summary = printf('{{\"title\":%.*c', 99999, '[') WHERE game={}",
    "no number": "UPDATE standings SET touched = 'x' WHERE game = {}",
}


@pytest.mark.parametrize("damage", BAD_ROWS)
def test_a_bad_game_in_hand_is_lost_alone_told_once_and_kept(state, damage):
    sql(state, BAD_ROWS[damage].format(4))
    rows = "SELECT hex(setup), (SELECT count(*) FROM moves WHERE game = 4) FROM games WHERE id = 4"
    before = sql(state, rows)
    for notices in (["game_lost"], []):
        with opened(state) as (journal, resumed):
            assert (told(journal), last_rolls(resumed)) == (notices, {Twin.kind: (1, 3, 5)})
    with opened(state) as (journal, _):
        win(journal, "Eve,Fay")
    assert [name for name in winners(state) if name] == ["Ann", "Cat", "Eve"]
    assert (sql(state, rows), list(state.glob("*damaged*"))) == (before, [])


@pytest.mark.parametrize("damage", BAD_ROWS)
def test_a_bad_old_game_costs_no_other(state, damage):
    sql(state, BAD_ROWS[damage].format(1))
    with opened(state) as (journal, resumed):
        assert (told(journal), last_rolls(resumed)) == ([], IN_HAND)
    is_whole = read_history(state).is_whole
    assert winners(state) == ["Ann"] * is_whole + ["Cat", "", ""]
    assert is_whole == ("standings" not in BAD_ROWS[damage])


def test_a_game_that_no_longer_replays_is_back_once_its_rules_are(state):
    class Edited(Twin, frozen=True, kw_only=True):
        def advance(self, reply):
            raise KeyError

    with opened(state, RULES | {Twin.kind: Edited}) as (journal, resumed):
        (notice,) = journal.take_notices()
        assert (notice.id, notice.slots, list(resumed)) == (
            "game_changed",
            {"game": "Twin"},
            [SPOT],
        )
    with opened(state) as (journal, resumed):
        assert last_rolls(resumed) == IN_HAND


def put(path, at, new):
    content = bytearray(path.read_bytes())
    at = content.index(at) if isinstance(at, bytes) else at
    content[at : at + len(new)] = new
    path.write_bytes(content)


BAD_FILES = {
    "schema is no text": (b"CREATE TABLE moves", b"\xc3"),
    "column renamed": (b"began TEXT", b"c"),
    "no magic": (0, b"X"),
    "marked read-only": (18, b"\x06"),
    "no version": (60, bytes(4)),
    "first page zeroed": (0, bytes(4096)),
    "index zeroed": (2 * 4096, bytes(4096)),
}


@pytest.mark.parametrize("damage", BAD_FILES)
def test_a_damaged_file_is_kept_and_its_games_are_rescued(state, damage):
    put(state / "journal.db", *BAD_FILES[damage])
    content = (state / "journal.db").read_bytes()
    (state / "journal-damaged-1.db").write_text("set aside earlier")
    assert winners(state) == ["Ann", "Cat", "", ""]
    with opened(state) as (journal, resumed):
        (notice,) = journal.take_notices()
        assert notice.slots == {"games": 4, "aside": "journal-damaged-2.db"}
        assert last_rolls(resumed) == IN_HAND
    assert (state / "journal-damaged-2.db").read_bytes() == content
    assert (state / "journal-damaged-1.db").read_text() == "set aside earlier"
    assert read_history(state).is_whole
    assert sql(state, "SELECT count(*) FROM moves") == [(18,)]


def test_an_index_that_has_lost_the_last_game_does_not_bring_an_older_one_back(state):
    put(state / "journal.db", 2 * 4096 + 3, b"\0\2")  # its page's count of entries
    assert sql(state, "SELECT id FROM games WHERE kind = 'spot'") == [(1,), (2,)]
    with opened(state) as (_, resumed):
        assert last_rolls(resumed) == IN_HAND


def test_a_write_that_would_land_on_another_game_is_made_to_a_rescued_file(state):
    content = (state / "journal.db").read_bytes()
    rows_begin = int.from_bytes(content[4096 + 5 : 4096 + 7])  # on the page that holds `games`
    put(state / "journal.db", 4096 + 5, (rows_begin + 16).to_bytes(2))
    with opened(state) as (journal, _):
        assert told(journal) == []
        win(journal, "Eve,Fay", Twin.kind)
        assert told(journal) == ["journal_damaged"]
    assert winners(state) == ["Ann", "Cat", "", "", "Eve"]


def test_games_beyond_a_ruined_page_are_rescued(state):
    with opened(state) as (journal, _):
        for number in range(40):
            win(journal, f"P{number},Ben")
    content = (state / "journal.db").read_bytes()
    put(state / "journal.db", content.index(b'"seats":[["P15"') // 4096 * 4096, bytes(4096))
    put(state / "journal.db", 0, b"X")
    with opened(state) as (_, resumed):
        assert resumed[SPOT].setup.players[0] == "P39"
    assert 44 - 12 <= len(winners(state)) < 44


def test_games_of_an_unknown_kind_are_skipped_and_kept_even_through_a_rescue(state):
    for damage in (b"S", b"X"):
        put(state / "journal.db", 0, damage)
        with opened(state, {SPOT: RULES[SPOT]}) as (journal, resumed):
            assert (list(resumed), len(told(journal))) == ([SPOT], damage == b"X")
            win(journal)
    with opened(state) as (journal, resumed):
        assert (told(journal), resumed[Twin.kind].last_roll.faces) == ([], (1, 3, 5))


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("renames", range(3))
def test_a_rescue_that_is_cut_short_is_finished_at_the_next_start(state, monkeypatch, renames):
    put(state / "journal.db", 0, b"X")
    rename, allowed = Path.rename, iter(range(renames))

    def rename_until_the_cut(path, to):
        if next(allowed, None) is None:
            raise PowerCut
        rename(path, to)

    def cut(folder):
        raise PowerCut

    with monkeypatch.context() as patch, pytest.raises(PowerCut):
        patch.setattr(Path, "rename", rename_until_the_cut)
        patch.setattr(journal_file, "sync_folder", cut)
        with opened(state):
            pass
    with opened(state) as (_, resumed):
        assert last_rolls(resumed) == IN_HAND
    assert (state / "journal-damaged-1.db").read_bytes().startswith(b"XQLite")


def test_a_newer_journal_is_set_aside_whole_and_the_box_says_so(rig, state):
    sql(state, "PRAGMA user_version = 3")
    content = (state / "journal.db").read_bytes()
    assert "newer tablebox. Set aside as journal-newer-1.db" in rig(state=state).screen
    assert (state / "journal-newer-1.db").read_bytes() == content


def test_a_log_without_its_database_is_kept(rig, tmp_path):
    (tmp_path / "journal.db-wal").write_text("moves")
    assert "damaged" in rig(state=tmp_path).screen
    assert (tmp_path / "journal-damaged-1.db-wal").read_text() == "moves"


def overwrite(path, content=b""):
    """From another process, since closing a file here would drop SQLite's locks on it."""
    (source := path.parent.parent / "content").write_bytes(content)
    assert os.spawnlp(os.P_WAIT, "cp", "cp", source, path) == 0


UPSETS = {
    "folder deleted": lambda state, backup: shutil.rmtree(state),
    "folder swapped": lambda state, backup: (shutil.rmtree(state), backup.rename(state)),
    "file deleted": lambda state, backup: (state / "journal.db").unlink(),
    "file swapped": lambda state, backup: (backup / "journal.db").rename(state / "journal.db"),
    "file copied over": lambda state, backup: overwrite(
        state / "journal.db", (backup / "journal.db").read_bytes()
    ),
    "file ruined": lambda state, backup: overwrite(state / "journal.db", Random(1).randbytes(9000)),
    "log deleted": lambda state, backup: (state / "journal.db-wal").unlink(),
    "log ruined": lambda state, backup: overwrite(state / "journal.db-wal", bytes(99_000)),
    "index emptied": lambda state, backup: overwrite(state / "journal.db-shm"),
    "table dropped": lambda state, backup: sql(state, "DROP TABLE standings"),
}
WIPES = ("folder deleted", "file deleted", "file ruined", "table dropped")


@pytest.mark.parametrize("upset", UPSETS)
@pytest.mark.parametrize("plays_on", [True, False])
def test_the_games_in_hand_are_written_again_after_an_upset(state, tmp_path, upset, plays_on):
    backup = shutil.copytree(state, tmp_path / "backup")
    with opened(state) as (journal, resumed):
        match = roll(journal, resumed[SPOT], "456")
        UPSETS[upset](state, backup)
        if plays_on:
            roll(journal, match, "256")
            assert (told(journal)[0], journal.is_saving) == ("journal_replaced", True)
            state = shutil.copytree(state, tmp_path / "as a power cut would leave it")
    with opened(state) as (journal, again):
        assert (told(journal), list(again)) == ([], [Twin.kind, SPOT])
        assert [match.game for match in again.values()] == [resumed[Twin.kind].game, match.game]
    assert winners(state) == (["", ""] if upset in WIPES else ["Ann", "Cat", "", ""])


def test_a_sample_of_the_sweep(tmp_path):
    sweep = Sweep(tmp_path)
    outcomes = {sweep.run(seed) for seed in range(40)}
    assert outcomes >= {"nothing", "journal_damaged", "game_lost"}
