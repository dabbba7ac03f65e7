"""The games as pure state machines: no clock, no randomness, no I/O.

These are the names that a game's own file needs. docs/adding-a-game.md explains them.
"""

from firmware_host.rules.answers import Chose, Flipped, Kept, Picked, Read, Rolled, Spun
from firmware_host.rules.game import Game, Record, with_item
from firmware_host.rules.prompts import Card, Choose, Coin, Keep, Over, Pick, Roll, Spin

__all__ = [
    "Card",
    "Choose",
    "Chose",
    "Coin",
    "Flipped",
    "Game",
    "Keep",
    "Kept",
    "Over",
    "Pick",
    "Picked",
    "Read",
    "Record",
    "Roll",
    "Rolled",
    "Spin",
    "Spun",
    "with_item",
]
