"""What can happen in OddShot."""

from typing import Literal, Protocol

from firmware_host.language import tr, trn
from firmware_host.rules.news import Event
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Colour, Kind
from firmware_host.rules.seats import Seats

LONGEST_LIST = 3  # more names than this read better as "Everyone but Ann"


class Stakes(Protocol):
    @property
    def forfeit(self) -> wording.Forfeit: ...


class Company(Protocol):
    """What it takes to put an event into words: who is playing, and for what."""

    @property
    def seats(self) -> Seats: ...

    @property
    def options(self) -> Stakes: ...


class Moved(Event, frozen=True):
    seat: int
    steps: int
    by: Literal["roll", "cannon", "push"]
    start: int = 0  # progress before the move

    def told(self, game: Company) -> str:
        sentences = {
            "roll": tr("{name} rolls {way}"),
            "cannon": tr("{name} flies {way}"),
            "push": tr("{name} moves {way}"),
        }
        name = game.seats.names[self.seat]
        return sentences[self.by].format(name=name, way=wording.direction(self.steps))

    def dwell(self) -> float:
        return 0.9


class Landed(Event, frozen=True):
    kind: Kind
    is_dare: bool = False

    def told(self, game: Company) -> str:
        if self.is_dare:
            return tr("DARE")
        return wording.title(self.kind, game.options.forfeit)


class Rested(Event, frozen=True):
    on: Kind

    def told(self, game: Company) -> str:
        if self.on == "start":
            return tr("Safe on the start")
        return tr("A break and some water") if game.options.forfeit == "sips" else tr("A breather")


class HouseRule(Event, frozen=True):
    text: str  # as the board's maker wrote it

    def told(self, game: Company) -> str:
        return self.text


class RollsAgain(Event, frozen=True):
    def told(self, game: Company) -> str:
        return tr("Roll again!")


class NobodyCursed(Event, frozen=True):
    colour: Colour

    def told(self, game: Company) -> str:
        return tr("Nobody is on red") if self.colour == "red" else tr("Nobody is on black")


class LastRoundCalled(Event, frozen=True):
    def told(self, game: Company) -> str:
        return tr("Last round: the leader wins")


class CoinFell(Event, frozen=True):
    heads: bool

    def told(self, game: Company) -> str:
        return tr("HEADS") if self.heads else tr("TAILS")

    def dwell(self) -> float:
        return 0.8


class PointerStopped(Event, frozen=True):
    seat: int

    def told(self, game: Company) -> str:
        return tr("Pointer: seat {number}", number=self.seat + 1)

    def dwell(self) -> float:
        return 0.8


class ClockStopped(Event, frozen=True):
    pressed_at: float | None
    hit: bool

    def told(self, game: Company) -> str:
        if self.pressed_at is None:
            return tr("Time!")
        sentence = tr("Hit at {seconds}") if self.hit else tr("Missed at {seconds}")
        return sentence.format(seconds=f"{self.pressed_at:.2f}")

    def dwell(self) -> float:
        return 0.5


class Sipped(Event, frozen=True):
    seats: tuple[int, ...]
    sips: int
    are_drunk: bool = False  # already, against the clock

    def told(self, game: Company) -> str:
        n, wet = self.sips, game.options.forfeit == "sips"
        if self.are_drunk and wet:
            name = game.seats.listed(self.seats)
            return trn("Done! {name} had {n} sip", "Done! {name} had {n} sips", n, name=name)
        spared = [seat for seat in game.seats.playing if seat not in self.seats]
        if len(self.seats) > LONGEST_LIST and not spared:
            if wet:
                return trn("Everyone sips {n}", "Everyone sips {n}", n)
            return trn("Everyone gets {n} point", "Everyone gets {n} points", n)
        if len(self.seats) > LONGEST_LIST and len(spared) == 1:
            name = game.seats.names[spared[0]]
            if wet:
                return trn(
                    "Everyone but {name} sips {n}", "Everyone but {name} sips {n}", n, name=name
                )
            return trn(
                "Everyone but {name} gets {n} point",
                "Everyone but {name} gets {n} points",
                n,
                name=name,
            )
        names = game.seats.listed(self.seats)
        if len(self.seats) > 1:
            if wet:
                return trn("{names} sip {n}", "{names} sip {n}", n, names=names)
            return trn("{names} get {n} point", "{names} get {n} points", n, names=names)
        if wet:
            return trn("{name} sips {n}", "{name} sips {n}", n, name=names)
        return trn("{name} gets {n} point", "{name} gets {n} points", n, name=names)


class TieSipped(Event, frozen=True):
    """Nobody says who was tied, so it is not tallied."""

    def told(self, game: Company) -> str:
        if game.options.forfeit == "sips":
            return tr("All those tied sip 1")
        return tr("All those tied get 1 point")


class Spared(Event, frozen=True):
    """These players have reached the sip limit."""

    seats: tuple[int, ...]

    def told(self, game: Company) -> str:
        return trn(
            "{names} can pass: limit reached",
            "{names} can pass: limit reached",
            len(self.seats),
            names=game.seats.listed(self.seats),
        )
