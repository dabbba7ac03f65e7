"""Keeps every move of every game, and never lets trouble with the disk stop play.

A save is one synced transaction. What could not be saved stays in memory and goes with the next
attempt. A file that is damaged or too new is set aside, and the games in hand start a fresh one.
"""

import logging
import os
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from weakref import WeakKeyDictionary

import msgspec

from firmware_host.errors import BadInput
from firmware_host.journal import database
from firmware_host.journal.database import Unusable
from firmware_host.journal.folder import claim, set_aside
from firmware_host.rules.game import Game
from firmware_host.table.match import Match
from firmware_host.table.record import Move, Setup

log = logging.getLogger(__name__)

TROUBLE = (OSError, sqlite3.Error, Unusable)
SET_ASIDE = {"damaged": "were damaged", "newer": "are from a newer tablebox"}


class Journal:
    """With no folder it keeps nothing."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.is_saving = True
        self.notices: list[str] = []  # for the box to show
        self._lock: int | None = None
        self._database: sqlite3.Connection | None = None
        self._rows: WeakKeyDictionary[Match, tuple[int, int]] = WeakKeyDictionary()  # id, moves
        self._behind: dict[Match, None] = {}  # an ordered set
        self._touched = 0

    def open(self, rules: Mapping[str, type[Game]]) -> list[Match]:
        """Claim the folder and replay the last game of each kind, the latest played last."""
        if self.folder is None:
            return []
        matches: list[Match] = []
        try:
            self._lock = claim(self.folder)
            matches = self._load(self.folder / database.FILE, rules)
        except TROUBLE as error:
            self._cope(error)
        self.catch_up()
        return matches

    def save(self, match: Match) -> None:
        if self.folder is None:
            match.unsaved.clear()
            return
        self._behind.pop(match, None)
        self._behind[match] = None
        self.catch_up()

    def catch_up(self) -> None:
        for _attempt in ("this file", "a fresh one"):
            try:
                self._write()
            except (*TROUBLE, BadInput) as error:
                if self._cope(error):
                    continue
            else:
                self.is_saving = True
            return

    def close(self) -> None:
        if self._behind:
            self.catch_up()
        self._disconnect()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _load(self, path: Path, rules: Mapping[str, type[Game]]) -> list[Match]:
        reader = database.open_to_read(path)
        if reader is None:
            return []
        with closing(reader):
            rows = [reader.execute(_LAST_GAME, (kind,)).fetchone() for kind in rules]
            matches = []
            for touched, row, kind, setup, count in sorted(filter(None, rows)):
                moves = [move for (move,) in reader.execute(_MOVES, (row,))]
                if len(moves) != count:
                    raise Unusable("damaged")
                matches.append(_replayed(rules[kind], setup, moves))
                self._rows[matches[-1]], self._touched = (row, count), touched
            return matches

    def _write(self) -> None:
        assert self.folder is not None
        if self._lock is None:
            self._lock = claim(self.folder)
        if self._database is None:
            self._database = database.open_to_write(self.folder / database.FILE)
        with self._database as connection:
            rows = {match: self._append(connection, match) for match in self._behind}
        self._rows.update(rows)
        for match in rows:
            match.unsaved.clear()
        self._behind.clear()

    def _append(self, connection: sqlite3.Connection, match: Match) -> tuple[int, int]:
        if match in self._rows:
            (row, count), moves = self._rows[match], match.unsaved
        else:
            inserted = connection.execute(_NEW_GAME, (match.setup.kind, _json(match.setup)))
            row, count, moves = inserted.lastrowid or 0, 0, match.moves()
        numbered = ((row, number, _json(move)) for number, move in enumerate(moves, count))
        # A commit that was reported as failed may have reached the disk, hence OR REPLACE.
        connection.executemany("INSERT OR REPLACE INTO moves VALUES (?, ?, ?)", numbered)
        self._touched += 1
        standing = (row, count + len(moves), self._touched, _json(match.summary()))
        connection.execute("INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?)", standing)
        return row, count + len(moves)

    def _cope(self, error: Exception) -> bool:
        """Set a bad file aside, or else note that nothing is being saved. True for the first."""
        assert self.folder is not None
        if isinstance(error, sqlite3.Error) and database.is_damage(error):
            error = Unusable("damaged")
        aside = None
        if isinstance(error, Unusable):
            # Renamed before it is closed, since closing would write to it.
            with suppress(OSError):
                aside = set_aside(self.folder / database.FILE, error.why, database.COMPANIONS)
                self.notices.append(f"They {SET_ASIDE[error.why]}. Set aside as {aside.name}.")
                self._rows.clear()
        self._disconnect()
        if aside is None and self.is_saving:
            log.warning("not saving in %s: %s", self.folder, error)
            self.is_saving = False
        return aside is not None

    def _disconnect(self) -> None:
        if self._database is not None:
            with suppress(sqlite3.Error):
                self._database.close()
            self._database = None


def _replayed(rules: type[Game], setup: str, moves: list[str]) -> Match:
    try:
        decoded = map(msgspec.json.Decoder(Move).decode, moves)
        return Match(rules, msgspec.json.decode(setup, type=Setup), decoded)
    except Exception as error:  # damage can trip the rules in any way
        raise Unusable("damaged") from error


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


_LAST_GAME = """
    SELECT ifnull(touched, 0), id, kind, setup, moves FROM games LEFT JOIN standings ON game = id
    WHERE kind = ? ORDER BY id DESC LIMIT 1
"""
_MOVES = "SELECT move FROM moves WHERE game = ? ORDER BY number"
_NEW_GAME = "INSERT INTO games (kind, setup) VALUES (?, ?)"
