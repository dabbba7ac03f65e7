"""A ring of squares."""

from typing import Literal

from msgspec import Struct

MIN_SQUARES = 8
MAX_SQUARES = 100

Kind = Literal[
    "start",
    "drink",
    "god",
    "best_friends",
    "who_come_back",
    "heads_or_tails",
    "drink_2_and_play",
    "never_have_i_ever",
    "red_skull",
    "black_skull",
    "spin",
    "life",
    "cannon",
    "most_likely",
    "chug",
]
Colour = Literal["red", "black"]


class Square(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    colour: Colour | None = None
    sips: int = 1  # drink only; with none, it is a dare
    text: str = ""  # drink only: a house rule
    move: int = 0  # cannon only


class Board(Struct, frozen=True):
    name: str
    squares: tuple[Square, ...]

    def __len__(self) -> int:
        return len(self.squares)

    def square_at(self, progress: int) -> Square:
        return self.squares[progress % len(self)]
