"""A game in hand as the journal sees it: what of it is in the file, and writing the rest."""

import logging
import time
from sqlite3 import Connection
from typing import NamedTuple, Self

import msgspec

from firmware_host.journal import rows
from firmware_host.journal.rows import Stamp, Standing, StoredGame
from firmware_host.rules.game import Game
from firmware_host.table.champions import Played, best_records
from firmware_host.table.match import Match
from firmware_host.table.record import Move, Setup

log = logging.getLogger(__name__)


class Written(NamedTuple):
    row: int
    moves: int
    log: int  # their checksum


class HeldGame(msgspec.Struct, eq=False):
    match: Match
    setup: bytes  # as it is stored
    began: str
    written: Written | None = None
    is_in_file: bool = False  # just as `written` says
    has_added_moves: bool = False  # since the box started
    won_on: str | None = None  # these two are as in a Stamp
    to_beat: dict[str, int] | None = None

    @classmethod
    def begin(cls, match: Match, earlier: "HeldGame | None") -> Self:
        """`earlier` is the last game of its kind, which hands the records on."""
        began = time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime())
        entry = cls(match, msgspec.json.encode(match.setup), began)
        if earlier and earlier.to_beat is not None:
            entry.to_beat = dict(earlier.to_beat)
            for best in best_records([earlier.played()]):
                held = entry.to_beat.get(best.record, best.value)
                entry.to_beat[best.record] = max(held, best.value)
        return entry

    @classmethod
    def replay(cls, rules: type[Game], stored: StoredGame) -> Self | None:
        """None if the rules no longer lead from these moves to where the game stood."""
        standing, stamp = stored.standing, stored.standing.stamp
        try:
            moves = map(msgspec.json.Decoder(Move).decode, stored.moves)
            match = Match(rules, msgspec.json.decode(stored.setup, type=Setup), moves)
            now, then = match.summary(), standing.summary
        except Exception as error:  # damage, or an edit to a game's file, can trip it in any way
            log.warning("saved game %d does not replay: %r", standing.row, error)
            return None
        if (match.setup.kind, now.players, now.winners) != (rules.kind, then.players, then.winners):
            return None
        written = Written(standing.row, standing.moves, stored.log)
        entry = cls(match, stored.setup, standing.began, written, is_in_file=True)
        if stamp:
            entry.won_on, entry.to_beat = stamp.won_on, stamp.to_beat
        elif match.is_won:
            entry.won_on = ""
        return entry

    @property
    def kind(self) -> str:
        return self.match.setup.kind

    @property
    def row(self) -> int | None:
        return self.written.row if self.written else None

    def played(self, tonight: str | None = None) -> Played:
        won_tonight = tonight is not None and self.won_on == tonight
        return Played(type(self.match.game), self.began, self.match.summary(), won_tonight)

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
        self, database: Connection, last_rows: dict[str, int], touched: int, evening: str
    ) -> Written:
        """Add what the file lacks, and note the game's row in `last_rows`."""
        if self.written and self.is_in_file:
            before, moves = self.written, self.match.unsaved
        else:
            before, moves = self._write_setup(database, last_rows), self.match.moves()
        texts = [msgspec.json.encode(move) for move in moves]
        row, count, crc = before.row, before.moves + len(texts), rows.checksum(texts, before.log)
        if row != last_rows.get(self.kind):  # the game in hand is always the last of its kind
            row = last_rows[self.kind] = rows.next_row(database, last_rows.values())
            rows.renumber(database, before.row, row)
        stamp = Stamp(
            log=crc,
            last_rows=last_rows,
            evening=evening,
            at=int(time.time()),
            won_on=self.won_on,
            to_beat=self.to_beat,
        )
        standing = Standing(row, self.kind, self.began, count, touched, self.match.summary(), stamp)
        rows.add_moves(database, standing, texts)
        return Written(row, count, crc)

    def _write_setup(self, database: Connection, last_rows: dict[str, int]) -> Written:
        # A backup that was put in the journal's place may hold this game as it once stood.
        if self.written and rows.empty_game(database, self.written.row, self.began, self.setup):
            row = self.written.row
        else:
            row = last_rows[self.kind] = rows.next_row(database, last_rows.values())
            rows.add_game(database, row, self.kind, self.began, self.setup)
        return Written(row, 0, rows.checksum([self.setup]))
