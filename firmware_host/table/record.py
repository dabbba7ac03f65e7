"""A game as the journal keeps it: how it began, and every move since. These fields never change."""

from typing import Any, Literal

from msgspec import Struct

from firmware_host.rules.answers import Answer, Stored
from firmware_host.rules.game import Record

Reminder = Literal["break", "finish"]


class ReminderTimes(Struct, frozen=True):
    """Seconds of play until each reminder; 0 is never."""

    first_break: float = 0
    between_breaks: float = 0
    finish_offer: float = 0


class Setup(Struct, frozen=True):
    kind: str
    players: tuple[str, ...]
    options: dict[str, Any]  # with the board and decks in full, so that edits cannot reach them
    seed: str
    care: ReminderTimes = ReminderTimes()


class Undone(Stored, frozen=True, tag="undone"):
    spin: str = ""  # if a spin was taken back, which of the game's lots it was


class Ended(Stored, frozen=True, tag="ended"):
    pass


class Reminded(Stored, frozen=True, tag="reminded"):
    of: Reminder


Act = Answer | Undone | Ended | Reminded


class Move(Struct, frozen=True):
    at: float  # seconds of play
    act: Act


class Summary(Struct, frozen=True):
    """Where a game stands, so that history need not replay it."""

    title: str
    players: tuple[str, ...]
    winners: tuple[str, ...]
    records: tuple[Record, ...]
    real_faces: tuple[int, ...]  # how often real dice showed 1, 2, ... 6
