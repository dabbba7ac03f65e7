"""What the table is told about the box: the games on offer, and how it has been set up."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.rules.game import Game
from firmware_host.rules.seats import fill_names
from firmware_host.table.record import ReminderTimes


class Offer(Struct, frozen=True):
    """A game that may be started, as the settings would have it."""

    rules: type[Game]
    options: Struct
    reminders: ReminderTimes = ReminderTimes()


class TableConfig(Struct, frozen=True, kw_only=True):
    offers: tuple[Offer, ...]
    names: tuple[str, ...] = ()
    dim_after: float = 0  # idle seconds; 0 is never
    blank_after: float = 0
    has_reader: bool = False
    phone_help: Callable[[], Sequence[str]] | None = None  # pages on how to join by browser

    def offer(self, name: str) -> Offer:
        for offer in self.offers:
            if offer.rules.name == name:
                return offer
        on_offer = " or ".join(offer.rules.name for offer in self.offers)
        raise BadInput(f"{name} is not on offer (family = true hides some). Choose {on_offer}.")

    def seated(self, rules: type[Game], players: tuple[str, ...] | int | None) -> tuple[str, ...]:
        """Those named; or so many, starting with the known ones; or else all the known ones."""
        if players is None:
            players = min(max(len(self.names), rules.min_players), rules.max_players)
        return fill_names((), players, self.names) if isinstance(players, int) else players
