"""What a game can ask for. The button, the readers and test bots all answer the same prompts."""

from msgspec import Struct

MOST_DICE = 6


class Roll(Struct, frozen=True):
    seat: int
    dice: int

    def __post_init__(self) -> None:
        if not 1 <= self.dice <= MOST_DICE:
            raise ValueError(f"A roll takes 1 to {MOST_DICE} dice, not {self.dice}")


class Choose(Struct, frozen=True):
    """One of some labelled choices. The answer holds its id, so a label may be reworded."""

    seat: int
    labels: dict[str, str]  # by id
    question: str = ""


class Keep(Struct, frozen=True):
    """Which of these dice to keep."""

    seat: int
    faces: tuple[int, ...]
    at_least: int = 0

    def __post_init__(self) -> None:
        if not max(self.at_least, 1) <= len(self.faces) <= MOST_DICE:
            raise ValueError(f"Cannot keep {self.at_least} or more of {len(self.faces)} dice")


class Pick(Struct, frozen=True):
    seat: int
    among: tuple[int, ...]
    question: str
    may_tie: bool = False


class Coin(Struct, frozen=True):
    seat: int


class Spin(Struct, frozen=True):
    seat: int
    among: tuple[int, ...]


class Draw(Struct, frozen=True):
    """Lots, such as the next card. The box draws them at once, with no press."""

    seat: int
    among: tuple[int, ...]


class Card(Struct, frozen=True):
    seat: int
    text: str


class Timer(Struct, frozen=True):
    """A clock that runs for `seconds`. If `may_stop`, one press may try to hit its end."""

    seat: int
    may_stop: bool
    seconds: float = 5.0
    margin: float = 0.1

    @property
    def ends(self) -> float:
        # Later than any winning press, so that reacting to the signal cannot win.
        return self.seconds + self.margin

    def is_hit(self, pressed_at: float | None) -> bool:
        if pressed_at is None or not self.may_stop:
            return False
        return round(abs(pressed_at - self.seconds), 2) <= self.margin


class Over(Struct, frozen=True):
    winners: tuple[int, ...]


Prompt = Roll | Choose | Keep | Pick | Coin | Spin | Draw | Card | Timer | Over
