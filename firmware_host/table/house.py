"""What the table is told about the box, and what it can ask of it."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.rules.game import Game
from firmware_host.table.dial import Dial
from firmware_host.table.match import Match
from firmware_host.table.record import Care


class Offer(Struct, frozen=True):
    """A game that may be started, with the options that the settings give it."""

    rules: type[Game]
    options: Struct


class House(Struct, frozen=True, kw_only=True):
    offers: tuple[Offer, ...]
    dial: Dial
    names: tuple[str, ...] = ()
    care: Care = Care()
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


class Save(Struct, frozen=True):
    match: Match


class ReadDice(Struct, frozen=True):
    pass


class KeepCalibration(Struct, frozen=True):
    start_pulse: int
    end_pulse: int


class PowerOff(Struct, frozen=True):
    pass


Order = Save | ReadDice | KeepCalibration | PowerOff
