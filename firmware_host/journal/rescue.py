"""Reading every game that can still be read, and copying them from a damaged file to a new one."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.journal import database, rows
from firmware_host.journal.database import PAGE_SIZE, companion, despite_damage
from firmware_host.journal.folder import BAD_JSON
from firmware_host.journal.rows import Standing
from firmware_host.table.match.log import Log

LARGEST_MENDED = 2**28  # bytes, since mending takes a scratch copy
LONGEST_GAP = 1000  # unreadable rows in a row, after which no more are looked for
PAGE_COUNT = slice(28, 32)  # in SQLite's header; 0 means as many as the file has

COPIES = {
    "SELECT id, kind, began, setup FROM games WHERE id = ?": (
        "games VALUES (?, CAST(? AS TEXT), CAST(? AS TEXT), CAST(ifnull(?, '') AS TEXT))"
    ),
    "SELECT game, number, move FROM moves WHERE game = ?": "moves VALUES (?, ?, CAST(? AS TEXT))",
}


class Survey(Struct, frozen=True):
    standings: list[Standing]  # the sound ones, oldest first
    is_whole: bool


def survey(source: Connection) -> Survey:
    games, has_all_games = _readable(source, rows.GAMES, "id")
    standings, has_all_standings = _readable(source, rows.STANDINGS, "game")
    found = (rows.standing_from(games[row], standings.get(row)) for row in sorted(games))
    sound = [standing for standing in found if standing]
    is_whole = has_all_games and has_all_standings and len(sound) == len(games) == len(standings)
    return Survey(sound, is_whole)


@contextmanager
def salvaged(path: Path) -> Iterator[tuple[Connection | None, list[Standing]]]:
    """The reading of a damaged file that yields most games: mended, or as it is."""
    with ExitStack() as opened:
        candidates = [path]
        with suppress(*database.TROUBLE):
            candidates.insert(0, _mended(path, Path(opened.enter_context(TemporaryDirectory()))))
        readings: list[tuple[Connection | None, list[Standing]]] = [(None, [])]
        for candidate in candidates:
            with despite_damage():
                if source := database.open_to_read(candidate):
                    opened.enter_context(closing(source))
                    readings.append((source, survey(source).standings))
        yield max(readings, key=lambda reading: len(reading[1]))


def rescue(path: Path, into: Path) -> int:
    """Make a journal of the games that can be read, of whatever kind, and count them."""
    with salvaged(path) as (source, standings), database.drafting(into) as fresh:
        for standing in standings:
            assert source is not None
            copy_game(source, fresh, standing)
        return len(standings)


def copy_game(source: Connection, fresh: Connection, standing: Standing) -> None:
    """Its summary is written in today's format, with what an older one left to the moves."""
    for query, table in COPIES.items():
        with despite_damage():
            found = source.execute(query, (standing.row,))
            own = (values for values in found if values[0] == standing.row)
            fresh.executemany(f"INSERT OR IGNORE INTO {table}", own)
    summary, stamp = standing.summary, standing.stamp
    with suppress(*BAD_JSON, BadInput, IndexError), despite_damage():
        if (stamp.log is None or not summary.is_over) and (
            game := rows.read_game(source, standing.row)
        ):
            stamp = replace(stamp, log=game.log)
            summary = replace(summary, has_moves=Log(*game.decoded()).last_given is not None)
    rows.write_standing(fresh, replace(standing, summary=summary, stamp=stamp))


def _readable(source: Connection, query: str, key: str) -> tuple[dict[int, Any], bool]:
    """A table's rows by their key, and whether it could be read from end to end."""
    found = {}
    with despite_damage():
        for values in source.execute(query):
            found[values[0]] = values
        return found, True
    row = last_found = 0
    while (row := row + 1) <= last_found + LONGEST_GAP:
        with despite_damage():
            if values := source.execute(f"{query} WHERE {key} = ?", (row,)).fetchone():
                found[row], last_found = values, row
    return found, False


def _mended(path: Path, scratch: Path) -> Path:
    """A copy with a new first page. That holds only the header and schema, alike in all."""
    copy = scratch / database.FILE
    with database.drafting(copy):
        pass
    first_page = bytearray(copy.read_bytes()[:PAGE_SIZE])
    first_page[PAGE_COUNT] = bytes(4)
    for ending in ("", "-wal"):
        if (part := companion(path, ending)).is_file() and part.stat().st_size <= LARGEST_MENDED:
            shutil.copyfile(part, companion(copy, ending))
    with copy.open("r+b") as file:
        file.write(first_page)
    return copy
