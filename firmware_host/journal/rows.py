"""A game's rows in the journal, and the checksums that show that they are as they were written."""

from collections.abc import Collection, Iterable, Iterator
from sqlite3 import Connection
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from firmware_host.journal.folder import BAD_JSON
from firmware_host.journal.seal import checksum, is_sealed, sealed
from firmware_host.table.match.record import Move, Setup, Summary

MOST = 2**48  # of anything that is counted; more is damage
Count = Annotated[int, Meta(ge=0, lt=MOST)]

KEYS = {"games": "id", "moves": "game", "standings": "game"}
GAMES = "SELECT id, kind, began FROM games"
STANDINGS = "SELECT game, moves, touched, summary FROM standings"


class Stamp(Struct, frozen=True, kw_only=True, gc=False):
    """What the journal notes beside a game's summary at each save."""

    id: str  # which stays when the game gets another row
    log: int | None  # the checksum of the setup and every move, which format 1 may lack
    last_rows: dict[str, Count]  # the newest game of each kind, as a check on the index
    evening: str
    at: int  # by the wall clock
    won_on: str | None  # the evening; None while there is no winner, and "" if it is not known
    to_beat: dict[str, int] | None  # the kind's records before this game, if they are known
    fingerprint: dict[str, int] = {}


class Standing(Struct, frozen=True, gc=False):
    """Thousands are read at once. It and its parts hold no cycle, so the collector skips them."""

    row: int
    kind: str
    began: str
    moves: int
    touched: int
    summary: Summary
    stamp: Stamp


class StoredGame(Struct, frozen=True):
    standing: Standing
    setup: bytes
    moves: list[bytes]
    log: int

    def decoded(self) -> tuple[Setup, Iterator[Move]]:
        return msgspec.json.decode(self.setup, type=Setup), map(_decode_move, self.moves)


class _Sealed(Struct):
    summary: Summary
    stamp: Stamp


_decode_sealed = msgspec.json.Decoder(_Sealed).decode
_decode_move = msgspec.json.Decoder(Move).decode


def standing_from(game: Any, standing: Any) -> Standing | None:
    """From a row of GAMES and one of STANDINGS. None if either is missing or was altered."""
    try:
        (row, kind, began), (_, moves, touched, text) = game, standing
        keys = (row, kind.decode(), began.decode(), moves, touched)
        if is_sealed(text, about := msgspec.json.encode(keys)):
            found = _decode_sealed(text)
            return Standing(*keys, found.summary, found.stamp)
        from firmware_host.journal import format_1

        summary, stamp = format_1.upgraded(text, about, *keys[:3])
        msgspec.convert((row, moves, touched, *summary.real_faces), list[Count])
        return Standing(*keys, summary, msgspec.convert(stamp, Stamp))
    except (*BAD_JSON, TypeError, AttributeError):  # a damaged value may be of any type
        return None


def read_standing(database: Connection, row: int) -> Standing | None:
    return standing_from(
        database.execute(f"{GAMES} WHERE id = ?", (row,)).fetchone(),
        database.execute(f"{STANDINGS} WHERE game = ?", (row,)).fetchone(),
    )


def read_game(database: Connection, row: int) -> StoredGame | None:
    """None if any of its rows is missing or was altered."""
    if (standing := read_standing(database, row)) is None:
        return None
    (setup,) = database.execute("SELECT setup FROM games WHERE id = ?", (row,)).fetchone()
    query = "SELECT number, move FROM moves WHERE game = ? ORDER BY number"
    numbered = database.execute(query, (row,)).fetchall()
    moves = [move for due, (number, move) in enumerate(numbered) if number == due]
    is_text = all(isinstance(text, bytes) for text in [setup, *moves])
    if not (is_text and len(moves) == len(numbered) == standing.moves):
        return None
    log = checksum([setup, *moves])
    return StoredGame(standing, setup, moves, log) if standing.stamp.log in (log, None) else None


def newest_first(database: Connection, kinds: Collection[str]) -> Iterator[Standing]:
    marks = ", ".join("?" * len(kinds))
    query = f"SELECT id FROM games NOT INDEXED WHERE kind IN ({marks}) ORDER BY id DESC"
    for (row,) in database.execute(query, tuple(kinds)):
        if standing := read_standing(database, row):
            yield standing


def last_rows(database: Connection, kinds: Iterable[str]) -> dict[str, int]:
    """The newest game of each of these kinds by the index, and of any by the newest stamp."""
    newest = read_standing(database, _highest(database, "standings"))
    rows = dict(newest.stamp.last_rows) if newest else {}
    query = f"SELECT id FROM games WHERE kind = ? AND id < {MOST} ORDER BY id DESC LIMIT 1"
    for kind in kinds:
        for (row,) in database.execute(query, (kind,)):
            if isinstance(row, int):
                rows[kind] = max(row, rows.get(kind, 0))
    return rows


def latest_touch(database: Connection, among: Iterable[int]) -> int:
    standings = (read_standing(database, row) for row in among)
    return max((standing.touched for standing in standings if standing), default=0)


def next_row(database: Connection, taken: Iterable[int]) -> int:
    """After any that a damaged game has left in any table."""
    return 1 + max(*taken, *(_highest(database, table) for table in KEYS))


def add_game(database: Connection, row: int, kind: str, began: str, setup: bytes) -> None:
    database.execute("INSERT INTO games VALUES (?, ?, ?, ?)", (row, kind, began, setup.decode()))


def renumber(database: Connection, row: int, to: int) -> None:
    for table, key in KEYS.items():
        database.execute(f"UPDATE {table} SET {key} = ? WHERE {key} = ?", (to, row))


def empty_game(database: Connection, row: int, began: str, setup: bytes) -> bool:
    """Remove the moves of the game in this row, if it is the one that began so."""
    query = "SELECT 1 FROM games WHERE id = ? AND began = ? AND setup = ?"
    if not database.execute(query, (row, began, setup.decode())).fetchone():
        return False
    database.execute("DELETE FROM moves WHERE game = ?", (row,))
    return True


def add_moves(database: Connection, standing: Standing, moves: list[bytes]) -> None:
    """`standing` is where the game stands after them."""
    row, first = standing.row, standing.moves - len(moves)
    numbered = ((row, number, move.decode()) for number, move in enumerate(moves, first))
    database.executemany("INSERT INTO moves VALUES (?, ?, ?)", numbered)
    write_standing(database, standing)


def write_standing(database: Connection, standing: Standing) -> None:
    keys = (standing.row, standing.kind, standing.began, standing.moves, standing.touched)
    text = sealed(_Sealed(standing.summary, standing.stamp), msgspec.json.encode(keys)).decode()
    values = (standing.row, standing.moves, standing.touched, text)
    database.execute("INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?)", values)


def _highest(database: Connection, table: str) -> int:
    query = f"SELECT max({KEYS[table]}) FROM {table} WHERE {KEYS[table]} < {MOST}"
    (highest,) = database.execute(query).fetchone()
    return highest if isinstance(highest, int) and 0 < highest < MOST else 0
