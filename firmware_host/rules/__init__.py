"""The games as pure state machines: no clock, no randomness, no I/O.

These are the names that a game's own file needs. docs/adding-a-game.md explains them.
"""

from firmware_host.rules.answers import (
    Chose,
    Flipped,
    Kept,
    Picked,
    Read,
    Reply,
    Rolled,
    Spun,
    keeping,
    legal_replies,
)
from firmware_host.rules.game import Game, Record, Row, with_item
from firmware_host.rules.prompts import (
    Card,
    Choose,
    Coin,
    Faces,
    Keep,
    Over,
    Pick,
    Prompt,
    Roll,
    Spin,
    WholeMove,
)
from firmware_host.rules.seats import Seats

__all__ = [
    "Card",
    "Choose",
    "Chose",
    "Coin",
    "Faces",
    "Flipped",
    "Game",
    "Keep",
    "Kept",
    "Over",
    "Pick",
    "Picked",
    "Prompt",
    "Read",
    "Record",
    "Reply",
    "Roll",
    "Rolled",
    "Row",
    "Seats",
    "Spin",
    "Spun",
    "WholeMove",
    "keeping",
    "legal_replies",
    "with_item",
]
