"""Putting right the dates and the evening of games that were played before the time was known."""

from datetime import UTC, datetime
from sqlite3 import Connection

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.journal import rows
from firmware_host.journal.held_game import HeldGame
from firmware_host.journal.wall_clock import as_date


class Redating(Struct, frozen=True):
    since: float  # these two are by the clock as it was
    until: float
    shift: int
    evenings: dict[str | None, str]  # any that has turned out to be another

    def in_file(self, database: Connection, after_touch: int) -> None:
        query = "SELECT game FROM standings WHERE touched > ?"
        for (row,) in database.execute(query, (after_touch,)).fetchall():
            if standing := rows.read_standing(database, row):
                was, began = standing.stamp, self._began(standing.began)
                stamp = replace(
                    was,
                    at=was.at + self.shift,
                    evening=self.evenings.get(was.evening, was.evening),
                    won_on=self.evenings.get(was.won_on, was.won_on),
                )
                database.execute("UPDATE games SET began = ? WHERE id = ?", (began, row))
                rows.write_standing(database, replace(standing, began=began, stamp=stamp))

    def in_hand(self, game: HeldGame) -> None:
        game.began = self._began(game.began)
        game.won_on = self.evenings.get(game.won_on, game.won_on)

    def _began(self, date: str) -> str:
        """A game that was only resumed keeps its date."""
        if not as_date(self.since) <= date <= as_date(self.until):
            return date
        return as_date(datetime.fromisoformat(date).replace(tzinfo=UTC).timestamp() + self.shift)
