"""What the table is told about the box: the games on offer, and how it has been set up."""

from collections.abc import Callable

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.rules.game import Game
from firmware_host.rules.seats import fill_names
from firmware_host.table.match.offer import Offer, Terms
from firmware_host.table.reach import PhoneHelp
from firmware_host.table.view import Option


class Setting(Struct, frozen=True):
    key: str
    label: str
    current: str  # the id of its value
    shown: str  # and that value's label
    values: Callable[[], tuple[Option, ...]]
    file_suffix: str = ""  # if it can also take a file from the page


class SettingGroup(Struct, frozen=True):
    title: str  # may be empty
    settings: tuple[Setting, ...]
    is_folded: bool  # into one entry of the menu


class TableConfig(Terms, frozen=True, kw_only=True):
    offers: tuple[Offer, ...]
    more_games: dict[str, str]  # titles by name. Each is on offer once it has been loaded
    settings: Callable[[], tuple[SettingGroup, ...]]
    dim_after: float = 0  # idle seconds; 0 is never
    blank_after: float = 0
    has_voice: bool = False
    phone_help: Callable[[], PhoneHelp] | None = None  # None if no page is served

    @property
    def names(self) -> tuple[str, ...]:
        return self.roster.playing

    def find(self, name: str) -> Offer | None:
        return next((offer for offer in self.offers if offer.rules.name == name), None)

    def offer(self, name: str) -> Offer:
        if offer := self.find(name):
            return offer
        on_offer = " or ".join({offer.rules.name: "" for offer in self.offers} | self.more_games)
        raise BadInput(f"{name} is not on offer (family = true hides some). Choose {on_offer}.")

    def people(
        self, rules: type[Game], players: tuple[str, ...] | int | None, boxes: int
    ) -> tuple[str, ...]:
        """Those named; or so many, starting with the known ones; or else all the known ones."""
        if players is None:
            players = max(
                min(max(len(self.names) + boxes, rules.min_players), rules.max_players) - boxes, 1
            )
        return fill_names((), players, self.names) if isinstance(players, int) else players
