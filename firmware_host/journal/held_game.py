"""A game in hand as the journal sees it: what of it is in the file, and writing the rest."""

from sqlite3 import Connection
from typing import NamedTuple, Self

import msgspec

from firmware_host.errors import GameFault
from firmware_host.journal import rows
from firmware_host.journal.rows import Stamp, Standing, StoredGame
from firmware_host.journal.seal import checksum
from firmware_host.journal.wall_clock import as_date
from firmware_host.rules.game import Game
from firmware_host.table.match.fingerprint import Fingerprint, agree, fingerprint
from firmware_host.table.match.match import Match
from firmware_host.table.match.past import Played
from firmware_host.table.match.record import Summary


class Written(NamedTuple):
    row: int
    moves: int
    log: int  # their checksum


class Changed(Exception):
    """The rules no longer lead from a game's moves to where it stood."""


class HeldGame(msgspec.Struct, eq=False):
    """It asks nothing of the rules once it is noted, so that no slip in them can stop a write."""

    match: Match
    summary: Summary
    fingerprint: Fingerprint
    setup: bytes  # as it is stored
    began: str
    written: Written | None = None
    is_in_file: bool = False  # just as `written` says
    has_added_moves: bool = False  # these two are since the box started
    was_written: bool = False
    won_on: str | None = None  # these two are as in a Stamp
    to_beat: dict[str, int] | None = None

    @classmethod
    def noting(cls, match: Match, earlier: "HeldGame | None", now: float) -> "HeldGame":
        """`earlier` is the game of its kind that was in hand. Another hands the records on."""
        summary, marks = match.summary(), fingerprint(match.game)
        if earlier and earlier.match is match:
            earlier.summary, earlier.fingerprint = summary, marks
            return earlier
        entry = cls(match, summary, marks, msgspec.json.encode(match.setup), as_date(now))
        if earlier and earlier.to_beat is not None:
            entry.to_beat = to_beat = dict(earlier.to_beat)
            for feat in earlier.summary.feats:
                if feat.record not in to_beat or feat.beats(to_beat[feat.record]):
                    to_beat[feat.record] = feat.value
        return entry

    @classmethod
    def replay(cls, rules: type[Game], stored: StoredGame) -> Self:
        """Raises Changed, or the GameFault of a slip in the rules."""
        standing, stamp = stored.standing, stored.standing.stamp
        try:
            match = Match(rules, *stored.decoded(), stamp.id)
            now, then, marks = match.summary(), standing.summary, fingerprint(match.game)
        except GameFault:
            raise
        except Exception as error:  # an edit to a game's file can trip it in any way
            raise Changed(repr(error)) from None
        has_its_options = {*match.setup.options} <= {*rules.options_type.__struct_encode_fields__}
        ends_alike = (now.seats, now.is_over, now.winners) == (
            then.seats,
            then.is_over,
            then.winners,
        )
        if not (has_its_options and ends_alike and agree(marks, stamp.fingerprint)):
            raise Changed("its options or scores differ")
        written = Written(standing.row, standing.moves, stored.log)
        entry = cls(match, then, marks, stored.setup, standing.began, written, is_in_file=True)
        entry.won_on, entry.to_beat = stamp.won_on, stamp.to_beat
        return entry

    @property
    def kind(self) -> str:
        return self.match.setup.kind

    @property
    def row(self) -> int | None:
        return self.written.row if self.written else None

    def played(self, tonight: str | None = None) -> Played:
        won_tonight = tonight is not None and self.won_on == tonight
        return Played(self.match.id, self.match.rules, self.began, self.summary, won_tonight)

    def look_for(self, database: Connection) -> None:
        """See whether this file, which may be another than before, holds what was written."""
        if self.written is None:
            return
        stored = rows.read_game(database, self.written.row)
        found = (stored.standing.began, stored.log) if stored else None
        self.is_in_file = found == (self.began, self.written.log)
        if not self.is_in_file:
            self.to_beat = None

    def write(
        self,
        database: Connection,
        last_rows: dict[str, int],
        touched: int,
        evening: str,
        now: float,
    ) -> Written:
        """Add what the file lacks, and note the game's row in `last_rows`."""
        if self.written and self.is_in_file:
            before, moves = self.written, self.match.log.unsaved
        else:
            before, moves = self._write_setup(database, last_rows), self.match.log.shortest()
        texts = [msgspec.json.encode(move) for move in moves]
        row, count, crc = before.row, before.moves + len(texts), checksum(texts, before.log)
        if row != last_rows.get(self.kind):  # the game in hand is always the last of its kind
            row = last_rows[self.kind] = rows.next_row(database, last_rows.values())
            rows.renumber(database, before.row, row)
        stamp = Stamp(
            id=self.match.id,
            log=crc,
            last_rows=last_rows,
            evening=evening,
            at=int(now),
            won_on=self.won_on,
            to_beat=self.to_beat,
            fingerprint=self.fingerprint,
        )
        standing = Standing(row, self.kind, self.began, count, touched, self.summary, stamp)
        rows.add_moves(database, standing, texts)
        return Written(row, count, crc)

    def _write_setup(self, database: Connection, last_rows: dict[str, int]) -> Written:
        # A backup that was put in the journal's place may hold this game as it once stood.
        if self.written and rows.empty_game(database, self.written.row, self.began, self.setup):
            row = self.written.row
        else:
            row = last_rows[self.kind] = rows.next_row(database, last_rows.values())
            rows.add_game(database, row, self.kind, self.began, self.setup)
        return Written(row, 0, checksum([self.setup]))
