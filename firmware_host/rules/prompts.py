"""What a game can ask for. The button, the readers and the box itself answer the same prompts.

A prompt that could not be shown, or whose answer could not be saved, is refused as it is made.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from msgspec import Struct

MOST_DICE = 6
ROLL_AGAIN = "roll"  # the id, or the first word of the id, of a choice that a throw also makes

Faces = tuple[int, ...]


def must_be(kind: type, what: str, values: Iterable[object]) -> None:
    for value in values:
        if not isinstance(value, kind):
            raise TypeError(f"{what} must be {kind.__name__}, not {value!r}")
        if isinstance(value, str):
            value.encode()


def _check_faces(*groups: Sequence[int]) -> None:
    faces = [face for group in groups for face in group]
    must_be(int, "A face", faces)
    if len(faces) > MOST_DICE or not all(1 <= face <= 6 for face in faces):
        raise ValueError(f"There can be up to {MOST_DICE} dice, each from 1 to 6, not {faces}")


def _check_some(lots: Sequence[int]) -> None:
    must_be(int, "A seat", lots)
    if not len(lots):
        raise ValueError("There must be something to choose among")


class Roll(Struct, frozen=True):
    seat: int
    dice: int
    held: Faces = ()  # kept from earlier rolls, and shown beside these

    def __post_init__(self) -> None:
        must_be(int, "The number of dice", [self.dice])
        if not 1 <= self.dice <= MOST_DICE:
            raise ValueError(f"A roll takes 1 to {MOST_DICE} dice, not {self.dice}")
        _check_faces(self.held)


class Choose(Struct, frozen=True):
    """One of some labelled choices. The answer holds its id, so a label may be reworded."""

    seat: int
    labels: dict[str, str]  # by id
    question: str = ""
    details: dict[str, str] = {}  # by id, such as what each scores
    faces: Faces = ()  # the dice to show, if not just those last thrown

    def __post_init__(self) -> None:
        must_be(dict, "A choice's labels", [self.labels, self.details])
        must_be(str, "A choice's id", self.labels)
        must_be(str, "A label", [*self.labels.values(), *self.details.values(), self.question])
        _check_faces(self.faces)
        if not self.labels:
            raise ValueError("There must be something to choose")


class WholeMove(Struct, frozen=True):
    """Keeping these dice, and then rolling the rest or making the choice with the id `then`."""

    keep: Faces
    label: str = ""  # if not just the faces
    detail: str = ""
    then: str = ""

    def __post_init__(self) -> None:
        must_be(str, "A move's words", [self.label, self.detail, self.then])


class Keep(Struct, frozen=True):
    """Which of these dice to keep."""

    seat: int
    faces: Faces
    at_least: int = 0
    legal: Collection[Faces] | None = None  # the sets that may be kept, if not just any
    held: Faces = ()  # kept from earlier rolls, for good
    moves: Sequence[WholeMove] = ()  # the few sensible ones, to be listed first

    def __post_init__(self) -> None:
        _check_faces(self.faces, self.held)
        must_be(WholeMove, "A move", self.moves)
        if not max(self.at_least, 1) <= len(self.faces):
            raise ValueError(f"Cannot keep {self.at_least} or more of {len(self.faces)} dice")
        if self.legal is not None and not len(self.legal):
            raise ValueError("There must be some dice that may be kept")
        for keep in (*(self.legal or ()), *(move.keep for move in self.moves)):
            if self.places_of(keep) is None or not self.allows(keep):
                raise ValueError(f"{keep} cannot be kept of {self.faces}")

    def allows(self, keep: Iterable[int]) -> bool:
        """Whether these of its dice may be kept."""
        faces = sorted(keep)
        is_listed = self.legal is None or any(faces == sorted(legal) for legal in self.legal)
        return is_listed and len(faces) >= self.at_least

    def places_of(self, keep: Iterable[int]) -> tuple[int, ...] | None:
        """Where these dice lie, or None if they are not all there."""
        wanted, places = Counter(keep), []
        for place, face in enumerate(self.faces):
            if wanted[face]:
                wanted[face] -= 1
                places.append(place)
        return None if wanted.total() else tuple(places)

    def faces_at(self, places: Iterable[int]) -> Faces:
        return tuple(sorted(self.faces[place] for place in places))


class Pick(Struct, frozen=True):
    seat: int
    among: tuple[int, ...]
    question: str
    may_tie: bool = False

    def __post_init__(self) -> None:
        _check_some(self.among)
        must_be(str, "A question", [self.question])


class Coin(Struct, frozen=True):
    seat: int


class Spin(Struct, frozen=True):
    seat: int
    among: tuple[int, ...]

    def __post_init__(self) -> None:
        _check_some(self.among)


class Draw(Struct, frozen=True):
    """Lots, such as the next card. The box draws them at once, with no press."""

    seat: int
    among: tuple[int, ...]


class Card(Struct, frozen=True):
    seat: int
    text: str

    def __post_init__(self) -> None:
        must_be(str, "A card's text", [self.text])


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
    winners: tuple[int, ...]  # none is a draw

    def __post_init__(self) -> None:
        if not isinstance(self.winners, Sequence):
            raise TypeError(f"The winners must be a tuple of seats, not {self.winners!r}")
        must_be(int, "A winner's seat", self.winners)


Decision = Choose | Keep | Pick
Prompt = Roll | Decision | Coin | Spin | Draw | Card | Timer | Over
