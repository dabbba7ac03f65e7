"""What can happen in any game. A game's `news` holds these, and events of its own."""

from typing import Any, Literal

from msgspec import Struct

from firmware_host.language import tr
from firmware_host.rules.answers import Reply, spaced
from firmware_host.rules.prompts import Faces


class Event(Struct, frozen=True):
    def told(self, game: Any) -> str:
        """One short sentence, for the screen and the log. Some news has none."""
        return ""

    def dwell(self) -> float:
        """Seconds that the table should watch this for before play goes on."""
        return 0.0


class Said(Event, frozen=True):
    """News in a game's own words, after the names of any players that it is about."""

    words: str
    seats: tuple[int, ...] = ()
    slots: dict[str, object] = {}

    def told(self, game: Any) -> str:
        words: str = game.tr(self.words, **self.slots)
        return f"{game.seats.listed(self.seats)} {words}" if self.seats else words


class Seated(Event, frozen=True):
    seat: int
    how: Literal["out", "back", "new"]

    def told(self, game: Any) -> str:
        sentences = {
            "out": tr("{name} sits out"),
            "back": tr("{name} is back"),
            "new": tr("{name} joins in"),
        }
        return sentences[self.how].format(name=game.seats.names[self.seat])


class Opened(Event, frozen=True):
    seat: int

    def told(self, game: Any) -> str:
        return tr("{name} starts", name=game.seats.names[self.seat])


class Decided(Event, frozen=True):
    """What the box did in a seat of its own: the dice that it kept, or the label that it picked."""

    seat: int
    what: Faces | str

    def told(self, game: Any) -> str:
        name = game.seats.names[self.seat]
        if isinstance(self.what, str):
            return tr("{name} picks {choice}", name=name, choice=self.what)
        if self.what:
            return tr("{name} keeps {dice}", name=name, dice=spaced(self.what))
        return tr("{name} keeps no dice", name=name)


class Forced(Event, frozen=True):
    """A move that had no alternative, and so was played unasked."""

    reply: Reply
    kept: Faces | None  # the faces, if it kept dice


class TurnPassed(Event, frozen=True):
    pass
