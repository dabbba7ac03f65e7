"""A game's rows in the journal, and the checksums that show whether they are as they were written.

The checksums ride in the summary's JSON, as keys that the first release ignores. So it can still
open and add to the file, and a summary that it wrote is known by having none.
"""

from collections.abc import Iterable
from sqlite3 import Connection
from typing import Annotated, Any
from zlib import crc32

import msgspec
from msgspec import Meta, Struct

from firmware_host.journal.folder import BAD_JSON
from firmware_host.table.record import Summary

MOST = 2**48  # of anything that is counted; more is damage
Count = Annotated[int, Meta(ge=0, lt=MOST)]

KEYS = {"games": "id", "moves": "game", "standings": "game"}
GAMES = "SELECT id, kind, began FROM games"
STANDINGS = "SELECT game, moves, touched, summary FROM standings"
UNSEALED = b'{"title":'
SEAL = b'{"crc":"%08x",'
SEAL_LENGTH = len(SEAL % 0)


class Stamp(Struct, frozen=True, kw_only=True):
    """What the journal notes beside a game's summary at each save."""

    log: int  # the checksum of the setup and every move
    last_rows: dict[str, Count]  # the newest game of each kind, as a check on the index
    evening: str
    at: int  # by the wall clock
    won_on: str | None  # the evening; None while there is no winner, and "" if it is not known
    to_beat: dict[str, int] | None  # the kind's records before this game, if they are known


class Standing(Struct, frozen=True):
    row: int
    kind: str
    began: str
    moves: int
    touched: int
    summary: Summary
    stamp: Stamp | None  # None if the first release saved it last


class StoredGame(Struct, frozen=True):
    standing: Standing
    setup: bytes
    moves: list[bytes]
    log: int


class _Stamped(Struct):
    stamp: Stamp


_decode_stamped = msgspec.json.Decoder(_Stamped).decode
_decode_summary = msgspec.json.Decoder(Summary).decode


def checksum(texts: Iterable[bytes], so_far: int = 0) -> int:
    for text in texts:
        so_far = crc32(text, so_far)
    return so_far


def standing_from(game: Any, standing: Any) -> Standing | None:
    """From a row of GAMES and one of STANDINGS. None if either is missing or was altered."""
    try:
        (row, kind, began), (_, moves, touched, text) = game, standing
        keys = (row, kind.decode(), began.decode(), moves, touched)
        stamp = None
        if not text.startswith(UNSEALED):
            if text != _sealed(keys, text[SEAL_LENGTH:]):
                return None
            stamp = _decode_stamped(text).stamp
        summary = _decode_summary(text)
        counts = (row, moves, touched, *summary.real_faces)
        if not all(isinstance(count, int) and 0 <= count < MOST for count in counts):
            return None
    except (*BAD_JSON, TypeError, AttributeError):  # a damaged value may be of any type
        return None
    return Standing(*keys, summary, stamp)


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
    if standing.stamp and standing.stamp.log != log:
        return None
    return StoredGame(standing, setup, moves, log)


def last_rows(database: Connection, kinds: Iterable[str]) -> dict[str, int]:
    """The newest game of each of these kinds by the index, and of any by the newest stamp."""
    newest = read_standing(database, _highest(database, "standings"))
    rows = dict(newest.stamp.last_rows) if newest and newest.stamp else {}
    query = f"SELECT id FROM games WHERE kind = ? AND id < {MOST} ORDER BY id DESC LIMIT 1"
    for kind in kinds:
        for (row,) in database.execute(query, (kind,)):
            if isinstance(row, int):
                rows[kind] = max(row, rows.get(kind, 0))
    return rows


def latest_touch(database: Connection, among: Iterable[int]) -> int:
    standings = (read_standing(database, row) for row in among)
    return max((standing.touched for standing in standings if standing), default=0)


def row_before(database: Connection, kind: str, row: int) -> int:
    query = "SELECT ifnull(max(id), 0) FROM games WHERE kind = ? AND id < ?"
    (before,) = database.execute(query, (kind, row)).fetchone()
    return before if isinstance(before, int) else 0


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
    keys = (row, standing.kind, standing.began, standing.moves, standing.touched)
    fields = {"stamp": standing.stamp, **msgspec.structs.asdict(standing.summary)}
    text = _sealed(keys, msgspec.json.encode(fields)[1:]).decode()
    values = (row, standing.moves, standing.touched, text)
    database.execute("INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?)", values)


def _sealed(keys: tuple[object, ...], rest: bytes) -> bytes:
    return SEAL % checksum([msgspec.json.encode(keys), rest]) + rest


def _highest(database: Connection, table: str) -> int:
    query = f"SELECT max({KEYS[table]}) FROM {table} WHERE {KEYS[table]} < {MOST}"
    (highest,) = database.execute(query).fetchone()
    return highest if isinstance(highest, int) and 0 < highest < MOST else 0
