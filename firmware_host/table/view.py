"""What the table wants seen at one instant. The screen draws it; the status reports it."""

from typing import Literal

from msgspec import Struct

from firmware_host.rules.answers import Answer, Rolled
from firmware_host.rules.game import Game, Record
from firmware_host.rules.prompts import Roll
from firmware_host.table.match.reveal import Outputs

Awaiting = Literal["roll", "coin", "spin", "next", "pick", "timer", "menu", "over"]
Brightness = Literal["full", "dim", "off"]
Mark = Literal["not_saving", "no_reader"]


class Option(Struct, frozen=True):
    id: str  # the same in every language
    label: str
    detail: str = ""
    ticked: bool | None = None


class Choices(Struct, frozen=True):
    title: str
    options: tuple[Option, ...]
    selected: int

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(option.label for option in self.options)

    @property
    def detail(self) -> str:
        return self.options[self.selected].detail


class Page(Struct, frozen=True):
    title: str
    text: str
    number: int = 1
    of: int = 1


class Scores(Struct, frozen=True):
    game: Game
    seats: tuple[int, ...]  # those on this page


class Listing(Struct, frozen=True):
    """A few names or headings, each with a figure, such as the champions."""

    title: str
    rows: tuple[tuple[str, str], ...]
    number: int = 1
    of: int = 1


class Spelling(Struct, frozen=True):
    """A name being entered with the button."""

    so_far: str
    choices: Choices


class DiceCheck(Struct, frozen=True):
    """Real dice to be confirmed or entered. A face of 0 is not known yet."""

    title: str
    faces: tuple[int, ...]
    editing: int | None = None


class TestCard(Struct, frozen=True):
    pass


class Needle(Struct, frozen=True):
    """The pointer in mid-spin, for the screen to mirror."""

    turned: float  # share of its travel
    nearest: int


class Clock(Struct, frozen=True):
    seconds: float
    pressed: bool


class Play(Struct, frozen=True):
    """A game, and how far the showing of its latest answer has got."""

    game: Game
    before: Game
    answer: Answer | None
    age: float  # seconds since the answer
    lands: float  # the age at which the dice, coin or pointer come to rest
    settles: float  # the age at which the next prompt takes over
    tumbling: float | None = None  # seconds since the press that will roll
    needle: Needle | None = None
    choices: Choices | None = None
    kept: tuple[int, ...] = ()  # the places of the dice that the selected move would keep
    is_ticking: bool = False  # them one by one
    clock: Clock | None = None
    new_records: tuple[Record, ...] = ()  # that the finished game has broken

    @property
    def faces(self) -> tuple[int, ...]:
        """The dice just rolled, if the answer was a roll."""
        return self.answer.faces if isinstance(self.answer, Rolled) else ()

    @property
    def dice(self) -> int:
        """How many dice are awaited."""
        prompt = self.game.prompt()
        return prompt.dice if isinstance(prompt, Roll) else 0


Picture = Choices | Page | Scores | Listing | Spelling | DiceCheck | TestCard | Play


class Captions(Struct, frozen=True):
    tap: str
    hold: str
    refusing: bool = False  # a press has just come too soon or too late
    is_held: bool = False  # so it is letting go that does what `tap` says


class View(Struct, frozen=True):
    picture: Picture
    captions: Captions
    awaiting: Awaiting
    choices: Choices | None
    outputs: Outputs
    age: float  # seconds on show, which turns the pages of long text
    pressed: bool = False
    hold_progress: float = 0.0
    marks: tuple[Mark, ...] = ()  # standing warnings
    brightness: Brightness = "full"
    secret: bool = False  # only for those at the table, so watchers over the network see none of it
    scene: int = 0  # a number that changes whenever another question is asked
