"""Keeps every move of every game, and never lets trouble with the disk stop play.

A save is one synced transaction. What could not be saved stays in memory and goes with the next
attempt. Damage costs only the games that it touches, and the games in hand are written again
whenever the file turns out to lack them.
"""

import logging
import os
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import islice
from pathlib import Path
from sqlite3 import Connection

from msgspec.structs import replace

from firmware_host.errors import BadInput, GameFault
from firmware_host.journal import database, rows
from firmware_host.journal.bookmark import Bookmark, read_bookmark, write_bookmark
from firmware_host.journal.database import TROUBLE
from firmware_host.journal.folder import Unusable
from firmware_host.journal.held_game import Changed, HeldGame, Written
from firmware_host.journal.journal_file import JournalFile
from firmware_host.journal.notices import Notice
from firmware_host.journal.state_files import StateFiles
from firmware_host.journal.tonight import Tonight
from firmware_host.journal.wall_clock import WallClock
from firmware_host.language import tr
from firmware_host.rules.game import Game
from firmware_host.table.champions import best_records
from firmware_host.table.effects import Forget
from firmware_host.table.match.match import Match
from firmware_host.table.match.past import Played

log = logging.getLogger(__name__)

ATTEMPTS = ("this file", "the one that replaces it")
LATELY = 100  # games with moves in them


class Journal:
    """With no folder it writes nothing, and remembers every game until it is closed."""

    def __init__(self, folder: Path | None, clock: Callable[[], float] = time.monotonic) -> None:
        self.is_saving, self._clock = True, clock
        self.on_progress: Callable[[int, int], None] = lambda done, games: None
        self.files = StateFiles(folder)
        self._file = JournalFile(folder, self.files.notices.append) if folder else None
        self.wall_clock = WallClock(clock)
        self._tonight = Tonight(self.files, clock, self.wall_clock)
        self._opened = (0.0, 0)  # the time, and the latest touch
        self._rules: Mapping[str, type[Game]] = {}
        self._in_hand: dict[str, HeldGame] = {}  # by kind, the latest played last
        self._behind: dict[HeldGame, None] = {}  # an ordered set, of those that the file lacks
        self._last_rows: dict[str, int] = {}
        self._bookmark = Bookmark()

    def open(self, rules: Mapping[str, type[Game]]) -> list[Match]:
        """Claim the folder and replay the last game of each kind, the latest played last.

        Nothing is written, nor migrated, until the first `catch_up`.
        """
        self._rules = rules
        self._attempt(self._load)
        self._opened = self.wall_clock.now(), self._bookmark.touched
        return [entry.match for entry in self._in_hand.values()]

    def new_id(self) -> str:
        return os.urandom(5).hex()

    def save(self, match: Match) -> None:
        evening = self._tonight.note_play()
        entry = HeldGame.noting(match, self._in_hand.get(match.setup.kind), self.wall_clock.now())
        self._in_hand.pop(entry.kind, None)
        self._in_hand[entry.kind] = entry
        if not entry.summary.is_over:
            entry.won_on = None
        elif entry.won_on is None:
            entry.won_on = evening
        self._queue(entry)
        if self._file is None:
            match.log.unsaved.clear()
        self.catch_up()

    def catch_up(self) -> None:
        try:
            self.is_saving = self._attempt(self._write)
        except BadInput as error:  # another box has taken a folder that was made anew
            self._stop_saving(error)

    def played(self, kinds: Collection[str]) -> list[Played]:
        """Saved or not. It reads every game's summary."""
        standings, tonight, live = self._saved_standings(), self._tonight.evening(), self._live()
        live_rows = {entry.row for entry in live}
        saved = (it for it in standings if it.row not in live_rows and it.kind in kinds)
        rules = cache(self._rules.__getitem__)
        games = [_played(standing, rules(standing.kind), tonight) for standing in saved]
        return games + [entry.played(tonight) for entry in live if entry.kind in kinds]

    def lately(self, kinds: Collection[str]) -> list[Played]:
        unsaved = (entry for entry in reversed(self._behind) if entry.kind in kinds)
        games = [
            entry.played() for entry in islice((e for e in unsaved if e.summary.has_moves), LATELY)
        ]
        return games + [_played(it, self._rules[it.kind]) for it in self._saved_lately(kinds)]

    def take_up(self, id: str, kinds: Collection[str]) -> Match | None:
        live = (entry for entry in self._live() if entry.kind in kinds)
        entry = next((it for it in live if it.match.id == id), None) or self._recall(id, kinds)
        if entry and entry is not self._in_hand.get(entry.kind):
            entry.to_beat = None  # other games may have been won since
            self._in_hand[entry.kind] = entry
        return entry.match if entry else None

    def take_notices(self) -> list[Notice]:
        """What the table has yet to be told, about the games and `files` alike."""
        notices = self.files.notices.copy()
        self.files.notices.clear()
        return notices

    def records_to_beat(self, match: Match) -> dict[str, int]:
        """The best figures by record id, from before a match that has been passed to `save`.

        Each game hands them to the next, so history is read only where that chain is broken.
        """
        entry = self._in_hand[match.setup.kind]
        if entry.to_beat is None and match.game.records():
            others = (game for game in self.played([entry.kind]) if game.id != match.id)
            entry.to_beat = {feat.record: feat.value for _, feat in best_records(others)}
        return entry.to_beat or {}

    def end_evening(self) -> None:
        """Start tonight's tally afresh."""
        self._tonight.end()

    def tell_time(self, now: int) -> None:
        """A phone's, which also dates what has been played since the box started."""
        from firmware_host.journal.redating import Redating

        (since, touch), until = self._opened, self.wall_clock.now()
        self.catch_up()
        if not (self.is_saving and (shift := self.wall_clock.correct(now))):
            return
        self._opened = since + shift, touch
        redating = Redating(since, until, shift, self._tonight.reconsider())

        def redate(file: JournalFile) -> None:
            with file.connection or self._connect(file) as connection:
                redating.in_file(connection, touch)
            file.note_own_write()

        if self._attempt(redate):
            for entry in self._live():
                if entry.was_written or self._file is None:
                    redating.in_hand(entry)

    def forget(self, wish: Forget, players_in_file: tuple[str, ...]) -> list[Match]:
        """Gives the games in hand, as `open` does. Raises BadInput, with nothing changed."""
        from firmware_host.journal.forgetting import Forgetting

        folder = self._let_go(tr("Nothing was forgotten: the box cannot save."))
        Forgetting(folder, wish, players_in_file).carry_out(self._rules, self.on_progress)
        return self._open_afresh()

    def restore(self, source: Path) -> list[Match]:
        """As `forget`. The folder's files take the place of ours, which are set aside."""
        from firmware_host.journal.contents import HOTSPOT
        from firmware_host.journal.swap import replacing_the_box

        refusal = tr("Nothing was restored: the box cannot save.")
        try:
            with replacing_the_box(self._let_go(refusal), source, but_for=[HOTSPOT]):
                pass
        except OSError as error:
            raise BadInput(refusal) from error
        self._tonight = Tonight(self.files, self._clock, self.wall_clock)
        return self._open_afresh()

    def close(self) -> None:
        if self._file is not None:
            if self._behind or self._file.connection:
                self.catch_up()
            self._file.close()

    def _let_go(self, refusal: str) -> Path:
        self.catch_up()
        if self._file is None or not self.is_saving:
            raise BadInput(refusal)
        self._file.disconnect()
        return self._file.folder

    def _open_afresh(self) -> list[Match]:
        self.files.read_afresh()
        self._in_hand, self._bookmark = {}, Bookmark()
        saved = self.open(self._rules)
        self.catch_up()
        return saved

    def _saved_lately(self, kinds: Collection[str]) -> list[rows.Standing]:
        stale = {entry.row for entry in self._behind}
        with suppress(*TROUBLE), self._reading() as reader:
            found = rows.newest_first(reader, kinds) if reader else ()
            with_moves = (it for it in found if it.summary.has_moves and it.row not in stale)
            return sorted(islice(with_moves, LATELY), key=lambda it: -it.touched)
        return []

    def _recall(self, id: str, kinds: Collection[str]) -> HeldGame | None:
        standing = next((it for it in self._saved_lately(kinds) if it.stamp.id == id), None)
        if standing is None:
            return None
        stored = None
        with suppress(*TROUBLE), self._reading() as reader:
            stored = rows.read_game(reader, standing.row) if reader else None
        if isinstance(found := _replayed(self._rules[standing.kind], stored), HeldGame):
            return found
        self.files.notices.append(found)
        return None

    @contextmanager
    def _reading(self) -> Iterator[Connection | None]:
        """Also from a disk that cannot be written to."""
        if self._file is None or self._file.connection:
            yield self._file.connection if self._file else None
        elif reader := database.open_to_read(self._file.path):
            with closing(reader):
                yield reader
        else:
            yield None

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
                    if isinstance(entry := _replayed(rules, stored), Notice):
                        lost[row] = entry
                    elif stored:
                        found.append((stored.standing, entry))
            touched = rows.latest_touch(reader, last_rows.values())
            is_behind = touched < bookmark.touched
            unreported = [notice for row, notice in lost.items() if row not in bookmark.reported]
            if (unreported or is_behind) and not database.is_sound(reader):
                raise Unusable("damaged")
        self.files.notices += unreported
        if is_behind and not unreported:
            self.files.notices.append(Notice("moves_lost"))
        self._bookmark = Bookmark(touched, frozenset(lost))
        for standing, entry in sorted(found, key=lambda pair: pair[0].touched):
            self._in_hand[entry.kind] = entry
            self._tonight.before_restart = standing.stamp

    def _queue(self, *entries: HeldGame) -> None:
        for entry in entries:
            self._behind.pop(entry, None)
            self._behind[entry] = None

    def _live(self) -> list[HeldGame]:
        """The games that memory knows better than the file, each kind's in the order begun."""
        in_hand = list(self._in_hand.values())
        return [entry for entry in self._behind if entry not in in_hand] + in_hand

    def _write(self, file: JournalFile) -> None:
        file.let_go_if_changed()
        if file.connection and not self._behind:
            return
        connection = file.connection or self._connect(file)
        last_rows, evening, written = dict(self._last_rows), self._tonight.evening(), {}
        now = self.wall_clock.now()
        with connection:
            for touched, entry in enumerate(self._behind, self._bookmark.touched + 1):
                written[entry] = entry.write(connection, last_rows, touched, evening, now)
            if not all(entry.has_added_moves for entry in written):
                self._read_back(connection, written)
        file.note_own_write()
        for entry in written:
            entry.has_added_moves |= bool(entry.match.log.unsaved)
            entry.written, entry.is_in_file, entry.was_written = written[entry], True, True
            entry.match.log.unsaved.clear()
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
        connection = file.connect(self.on_progress)
        self.files.restore_missing()
        self._last_rows = rows.last_rows(connection, self._rules)
        touched = rows.latest_touch(connection, self._last_rows.values())
        self._bookmark = replace(self._bookmark, touched=touched)
        for entry in self._live():
            entry.look_for(connection)
        in_hand = self._in_hand.values()
        if not all(it.is_in_file and it.row == self._last_rows.get(it.kind) for it in in_hand):
            self._queue(*in_hand)
        return connection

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


def _played(standing: rows.Standing, rules: type[Game], tonight: str | None = None) -> Played:
    won_tonight = tonight is not None and standing.stamp.won_on == tonight
    return Played(standing.stamp.id, rules, standing.began, standing.summary, won_tonight)


def _replayed(rules: type[Game], stored: rows.StoredGame | None) -> HeldGame | Notice:
    """The game, or why it cannot go on. Either way its rows stay as they are."""
    if stored is None:
        return Notice("game_lost", {"game": rules.titled()})
    try:
        return HeldGame.replay(rules, stored)
    except GameFault as fault:
        return Notice("game_fault", {"fault": str(fault)})
    except Changed as change:
        log.warning("the saved game of %s does not replay: %s", rules.name, change)
        return Notice("game_changed", {"game": rules.titled()})
