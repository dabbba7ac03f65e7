"""Everything that can reach the table from outside."""

from typing import Literal

from msgspec import Struct


class Edge(Struct, frozen=True):
    """The button's contact closed or opened. It may be a bounce."""

    down: bool


class Meant(Struct, frozen=True):
    """A whole tap or hold, from something that cannot time a press."""

    gesture: Literal["tap", "hold"]
    scene: int  # as in the View that it answers; for any other it is too late


class Touched(Struct, frozen=True):
    """One of the choices on show, picked directly."""

    which: int | str  # its place or its id. A question may take ids that it does not list
    scene: int


class Reading(Struct, frozen=True):
    """Real dice that a reader saw, each 1 to 6. There may be too few or too many."""

    faces: tuple[int, ...]
    sure: bool = True
    typed: bool = False  # by a person, so it can also correct a roll
    kept: tuple[int, ...] = ()  # dice from earlier throws that still lie in view, slid or not


class Collected(Struct, frozen=True):
    """The dice of a throw that is arriving one die at a time. None at all: it was given up."""

    faces: tuple[int, ...]


class Garbled(Struct, frozen=True):
    """A reader sent this, and it is no throw."""

    line: str


class Unsettled(Struct, frozen=True):
    """A reader has seen dice for some time, but they will not come to rest."""


class ReaderLink(Struct, frozen=True):
    """The dice reader was found or lost. None means that there is no reader to miss."""

    working: bool | None


class KeptFaces(Struct, frozen=True):
    """Dice to keep, with no roll after."""

    faces: tuple[int, ...]
    scene: int


class Typed(Struct, frozen=True):
    """The whole of the name that is being spelled."""

    text: str
    scene: int


class Thrown(Struct, frozen=True):
    """Real dice, entered on a page."""

    faces: tuple[int, ...]
    scene: int


class ChangePeople(Struct, frozen=True):
    """People go by name, so that a change from a list that is out of date hits nobody else."""

    how: Literal["add", "remove", "in", "out", "earlier", "rename", "merge"]
    name: str  # to add, there may be several with commas between
    new_name: str = ""


class NewGame(Struct, frozen=True):
    """Start a game. That of `--game` starts at once, and a person is first asked what matters."""

    name: str
    players: tuple[str, ...] | int | None = None  # who, or how many
    boxes: int = 0  # more seats, which the box takes
    by_a_person: bool = False
    puts_down: str = ""  # the id of an unfinished game, if that has been agreed to


class Resume(Struct, frozen=True):
    """Go back to an unfinished game."""

    id: str


DiceNews = Reading | Collected | Garbled | Unsettled
ReaderNews = DiceNews | ReaderLink
InScene = Meant | Touched | KeptFaces | Typed | Thrown
Input = Edge | InScene | ChangePeople | NewGame | Resume | ReaderNews
