"""Games that have been begun, as far as the table needs to know them."""

from collections.abc import Collection
from typing import Protocol

from msgspec import Struct

from firmware_host.rules.game import Game
from firmware_host.table.match.match import Match
from firmware_host.table.match.record import Summary


class Played(Struct, frozen=True, gc=False):
    """A game that was begun, finished or not."""

    id: str
    rules: type[Game]
    began: str  # UTC, by the box's clock
    summary: Summary
    won_tonight: bool = False


class PastGames(Protocol):
    """The journal. Each of these may read the disk."""

    def new_id(self) -> str: ...

    def played(self, kinds: Collection[str]) -> list[Played]:
        """Every game of these kinds, oldest first."""

    def lately(self, kinds: Collection[str]) -> list[Played]:
        """Recent games with moves in them, the last to be at the table first."""

    def take_up(self, id: str, kinds: Collection[str]) -> Match | None:
        """One of those, to be in hand again. None if it cannot go on."""

    def records_to_beat(self, match: Match) -> dict[str, int]: ...
