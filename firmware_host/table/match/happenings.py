"""What the referee tells of the game at the table, in the order in which it happens."""

from msgspec import Struct

from firmware_host.rules.answers import Answer
from firmware_host.rules.game import Game


class Begun(Struct, frozen=True):
    game: Game


class TakenUp(Struct, frozen=True):
    """A game is back at the table, after a restart or another game."""

    seed: str
    steps_taken: int


class Step(Struct, frozen=True):
    """One answer that a player gave, with the lots drawn after it."""

    before: Game
    answer: Answer
    after: Game


class TakenBack(Struct, frozen=True):
    told: Game  # as the table last knew it
    undone: Step  # the earliest, if there were several
    restored: Game


Happening = Begun | TakenUp | Step | TakenBack
