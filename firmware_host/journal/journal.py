"""Keeps every move of every game, and never lets trouble with the disk stop play.

A save is one synced transaction. What could not be saved stays in memory and goes with the next
attempt. Damage costs only the games that it touches, and the games in hand are written again
whenever the file turns out to lack them.
"""

import logging
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection

from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.journal import database, rows
from firmware_host.journal.bookmark import Bookmark, read_bookmark, write_bookmark
from firmware_host.journal.database import TROUBLE
from firmware_host.journal.folder import Unusable
from firmware_host.journal.held_game import HeldGame, Written
from firmware_host.journal.journal_file import JournalFile
from firmware_host.journal.notices import Notice
from firmware_host.journal.state_files import StateFiles
from firmware_host.journal.tonight import Tonight
from firmware_host.rules.game import Game
from firmware_host.table.champions import Champions, Played, best_records, champions_of
from firmware_host.table.match import Match

log = logging.getLogger(__name__)

ATTEMPTS = ("this file", "the one that replaces it")


class Journal:
    """With no folder it writes nothing, and remembers results until it is closed."""

    def __init__(self, folder: Path | None, clock: Callable[[], float] = time.monotonic) -> None:
        self.is_saving = True
        self.files = StateFiles(folder)
        self._file = JournalFile(folder, self.files.notices.append) if folder else None
        self._tonight = Tonight(self.files, clock)
        self._rules: Mapping[str, type[Game]] = {}
        self._in_hand: dict[str, HeldGame] = {}  # by kind, the latest played last
        self._put_down: dict[str, HeldGame] = {}  # by kind, the one in hand before
        self._behind: dict[HeldGame, None] = {}  # an ordered set
        self._never_saved: list[tuple[Played, str | None]] = []  # with the evening of the win
        self._last_rows: dict[str, int] = {}
        self._bookmark = Bookmark()

    def open(self, rules: Mapping[str, type[Game]]) -> list[Match]:
        """Claim the folder and replay the last game of each kind, the latest played last."""
        self._rules = rules
        self._attempt(self._load)
        self.catch_up()
        return [entry.match for entry in self._in_hand.values()]

    def save(self, match: Match) -> None:
        evening = self._tonight.note_play()
        entry = self._take_in_hand(match)
        if not match.is_won:
            entry.won_on = None
        elif entry.won_on is None:
            entry.won_on = evening
        if self._file is None:
            match.unsaved.clear()
        else:
            self._queue(entry)
            self.catch_up()

    def catch_up(self) -> None:
        try:
            self.is_saving = self._attempt(self._write)
        except BadInput as error:  # another box has taken a folder that was made anew
            self._stop_saving(error)

    def previous(self, match: Match) -> Match | None:
        """The game that was in hand before this one of its kind. Saving it puts it back."""
        kind = match.setup.kind
        if kind not in self._put_down:
            self.catch_up()
            with suppress(*TROUBLE):
                self._recall_previous(self._in_hand[kind])
        return self._put_down[kind].match if kind in self._put_down else None

    def take_notices(self) -> list[Notice]:
        """What the table has yet to be told, about the games and `files` alike."""
        notices = self.files.notices.copy()
        self.files.notices.clear()
        return notices

    def champions(self, kinds: Collection[str]) -> Champions:
        """Of games of these kinds, saved or not. It reads every game's summary."""
        return champions_of([game for game in self._played() if game.rules.kind in kinds])

    def records_to_beat(self, match: Match) -> dict[str, int]:
        """The best figures by record id, from before a match that has been passed to `save`.

        Each game hands them to the next, so history is read only where that chain is broken.
        """
        entry = self._in_hand[match.setup.kind]
        if entry.to_beat is None and match.game.records():
            earlier = (game for game in self._played(but=entry) if game.rules.kind == entry.kind)
            entry.to_beat = {best.record: best.value for best in best_records(earlier)}
        return entry.to_beat or {}

    def end_evening(self) -> None:
        """Start tonight's tally afresh."""
        self._tonight.end()

    def close(self) -> None:
        if self._file is not None:
            if self._behind or self._file.connection:
                self.catch_up()
            self._file.close()

    def _take_in_hand(self, match: Match) -> HeldGame:
        kind = match.setup.kind
        entry = held = self._in_hand.pop(kind, None)
        if entry is None or entry.match is not match:
            entry = self._put_down.pop(kind, None)
            if entry is None or entry.match is not match:
                if entry and self._file is None:
                    self._never_saved.append((entry.played(), entry.won_on))
                entry = HeldGame.begin(match, held)
            elif held and held.match.is_won:
                entry.to_beat = None
            if held:
                self._put_down[kind] = held
        self._in_hand[kind] = entry
        return entry

    def _recall_previous(self, held: HeldGame) -> None:
        if self._file and (connection := self._file.connection) and held.row:
            stored = rows.read_game(connection, rows.row_before(connection, held.kind, held.row))
            if stored and (entry := HeldGame.replay(self._rules[held.kind], stored)):
                self._put_down[held.kind] = entry

    def _attempt(self, work: Callable[[JournalFile], None]) -> bool:
        if self._file is None:
            return True
        for attempt in ATTEMPTS:
            try:
                work(self._file)
                return True
            except TROUBLE as error:
                trouble: Exception = error
            if attempt == ATTEMPTS[-1] or not database.is_damage(trouble):
                break
            log.warning("%s cannot be used: %r", self._file.path, trouble)
            try:
                self._file.replace(trouble)
            except TROUBLE as error:
                trouble = error
                break
        self._stop_saving(trouble)
        return False

    def _stop_saving(self, error: Exception) -> None:
        assert self._file is not None
        self._file.disconnect()
        if self.is_saving:
            log.warning("not saving in %s: %s", self._file.folder, error)
        self.is_saving = False

    def _load(self, file: JournalFile) -> None:
        file.prepare()
        if (reader := database.open_to_read(file.path)) is None:
            return
        bookmark, found, lost = read_bookmark(file.folder), [], {}
        with closing(reader):
            last_rows = rows.last_rows(reader, self._rules)
            for kind, row in last_rows.items():
                if rules := self._rules.get(kind):
                    stored = rows.read_game(reader, row)
                    if stored and (entry := HeldGame.replay(rules, stored)):
                        found.append((stored.standing, entry))
                    else:
                        lost[row] = rules
            touched = rows.latest_touch(reader, last_rows.values())
            is_behind = touched < bookmark.touched
            unreported = [rules for row, rules in lost.items() if row not in bookmark.reported]
            if (unreported or is_behind) and not database.is_sound(reader):
                raise Unusable("damaged")
        self.files.notices += [Notice("game_lost", {"game": rules.title}) for rules in unreported]
        if is_behind and not unreported:
            self.files.notices.append(Notice("moves_lost"))
        self._bookmark = Bookmark(touched, frozenset(lost))
        for standing, entry in sorted(found, key=lambda pair: pair[0].touched):
            self._in_hand[entry.kind] = entry
            self._tonight.before_restart = standing.stamp
        if not all(standing.stamp for standing, _ in found):
            self._queue(*self._in_hand.values())  # which gives them checksums

    def _queue(self, *entries: HeldGame) -> None:
        for entry in entries:
            self._behind.pop(entry, None)
            self._behind[entry] = None

    def _live(self) -> list[HeldGame]:
        """The games that memory knows better than the file, each kind's in the order begun."""
        in_hand = list(self._in_hand.values())
        earlier = self._behind if self._file else self._put_down.values()
        return [entry for entry in earlier if entry not in in_hand] + in_hand

    def _write(self, file: JournalFile) -> None:
        file.let_go_if_changed()
        if file.connection and not self._behind:
            return
        connection = file.connection or self._connect(file)
        last_rows, evening, written = dict(self._last_rows), self._tonight.evening(), {}
        with connection:
            for touched, entry in enumerate(self._behind, self._bookmark.touched + 1):
                written[entry] = entry.write(connection, last_rows, touched, evening)
            if not all(entry.has_added_moves for entry in written):
                self._read_back(connection, written)
        file.note_own_write()
        for entry in written:
            entry.has_added_moves |= bool(entry.match.unsaved)
            entry.written, entry.is_in_file = written[entry], True
            entry.match.unsaved.clear()
        self._bookmark = replace(self._bookmark, touched=self._bookmark.touched + len(written))
        self._last_rows = last_rows
        self._behind.clear()
        write_bookmark(file.folder, self._bookmark)

    def _read_back(self, connection: Connection, written: dict[HeldGame, Written]) -> None:
        """On a page with unseen damage, the first new row may land on top of another."""
        for entry in self._in_hand.values():
            where = written.get(entry, entry.written)
            if where is None or rows.read_game(connection, where.row) is None:
                raise Unusable("damaged")

    def _connect(self, file: JournalFile) -> Connection:
        connection = file.connect()
        self.files.restore_missing()
        self._last_rows = rows.last_rows(connection, self._rules)
        touched = rows.latest_touch(connection, self._last_rows.values())
        self._bookmark = replace(self._bookmark, touched=touched)
        for entry in {*self._live(), *self._put_down.values()}:
            entry.look_for(connection)
        in_hand = self._in_hand.values()
        if not all(it.is_in_file and it.row == self._last_rows.get(it.kind) for it in in_hand):
            self._queue(*in_hand)
        return connection

    def _played(self, but: HeldGame | None = None) -> list[Played]:
        standings, tonight = self._saved_standings(), self._tonight.evening()
        live = self._live()
        live_rows = {entry.row for entry in live}
        games = [
            Played(rules, it.began, it.summary, bool(it.stamp and it.stamp.won_on == tonight))
            for it in standings
            if it.row not in live_rows and (rules := self._rules.get(it.kind))
        ]
        games += [replace(game, won_tonight=on == tonight) for game, on in self._never_saved]
        return games + [entry.played(tonight) for entry in live if entry is not but]

    def _saved_standings(self) -> list[rows.Standing]:
        from firmware_host.journal.history import read_history
        from firmware_host.journal.rescue import survey

        self.catch_up()
        with suppress(*TROUBLE, BadInput):
            if self._file and self._file.connection:
                return survey(self._file.connection).standings
            if self._file:
                return read_history(self._file.folder).standings
        return []
