"""What can happen in OddShot."""

from typing import TYPE_CHECKING, Literal

from firmware_host.rules.game import Event
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Kind

if TYPE_CHECKING:
    from firmware_host.rules.oddshot.party import Party

LONGEST_LIST = 3  # more names than this read better as "Everyone but Ann"


class Opened(Event, frozen=True):
    seat: int

    def told(self, game: "Party") -> str:
        return f"{game.seats.names[self.seat]} starts"


class Moved(Event, frozen=True):
    seat: int
    steps: int
    by: Literal["roll", "cannon", "push"]
    start: int = 0  # progress before the move

    def told(self, game: "Party") -> str:
        verb = {"roll": "rolls", "cannon": "flies", "push": "moves"}[self.by]
        return f"{game.seats.names[self.seat]} {verb} {wording.direction(self.steps)}"

    def dwell(self) -> float:
        return 0.9


class Landed(Event, frozen=True):
    kind: Kind

    def told(self, game: "Party") -> str:
        return wording.title(self.kind, game.options.forfeit)


class CoinFell(Event, frozen=True):
    heads: bool

    def told(self, game: "Party") -> str:
        return "HEADS" if self.heads else "TAILS"

    def dwell(self) -> float:
        return 0.8


class PointerStopped(Event, frozen=True):
    seat: int

    def told(self, game: "Party") -> str:
        return f"Pointer: seat {self.seat + 1}"

    def dwell(self) -> float:
        return 0.8


class ClockStopped(Event, frozen=True):
    pressed_at: float | None
    hit: bool

    def told(self, game: "Party") -> str:
        if self.pressed_at is None:
            return "Time!"
        return f"{'Hit' if self.hit else 'Missed'} at {self.pressed_at:.2f}"

    def dwell(self) -> float:
        return 0.5


class Sipped(Event, frozen=True):
    seats: tuple[int, ...]
    sips: int

    def told(self, game: "Party") -> str:
        forfeit = game.options.forfeit
        spared = [seat for seat in game.seats.playing if seat not in self.seats]
        if len(self.seats) > LONGEST_LIST and len(spared) <= 1:
            but = f" but {game.seats.listed(spared)}" if spared else ""
            return f"Everyone{but} {wording.pays(self.sips, forfeit)}"
        pays = wording.pays(self.sips, forfeit, plural=len(self.seats) > 1)
        return f"{game.seats.listed(self.seats)} {pays}"
