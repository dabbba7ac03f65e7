"""A scene is one thing on the screen and what the button does there. These are the general ones."""

from collections.abc import Callable, Sequence
from math import inf

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.table.inputs import DiceNews
from firmware_host.table.match.reveal import Outputs
from firmware_host.table.view import Awaiting, Captions, Choices, Option, Page, Picture

HOLD_TO_PICK = 0.8
HOLD_FOR_MENU = 1.5
MOST_LISTED = 40  # ids, in a refusal

Action = Callable[[], None]


class Scene:
    awaiting: Awaiting = "next"
    hold_seconds = HOLD_TO_PICK
    deaf_until = -inf
    always_heeds_hold = False
    secret = False
    shows_play = False
    is_passing = False  # it ends by itself, which a script's next move waits for
    lapse: tuple[float, Action] = (inf, lambda: None)  # when it goes by itself, and how

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        raise NotImplementedError

    def captions(self, now: float) -> Captions:
        return Captions("", "")

    def choices(self) -> Choices | None:
        return None

    def outputs(self, now: float) -> Outputs | None:
        """What to do with the pointer and the LED, if not to leave them to the game."""
        return None

    def longer_hold(self, now: float) -> float:
        """How far a hold that has already fired has got towards a second meaning, from 0 to 1."""
        return 0.0

    def listens_at(self) -> float:
        """When a new press would first be heeded."""
        return self.deaf_until

    def changes_at(self, now: float) -> float:
        """When it will next look different, though nothing has happened."""
        return inf

    def drop_guard(self) -> bool:
        """Stop guarding against slips, and say whether it was."""
        return False

    def refresh(self) -> None:
        """It is opening, or the settings or players have changed."""

    def press(self, now: float) -> None:
        """The button went down. Most scenes wait to see whether it is a tap or a hold."""

    def refuse(self, now: float) -> None:
        """The button went down too soon to be heeded."""

    def release(self) -> None:
        """The button came up."""

    def cancel(self) -> None:
        """The last press was none: it was electrical noise."""

    def tap(self, now: float) -> None:
        raise NotImplementedError

    def hold(self, now: float) -> None:
        raise NotImplementedError

    def choose(self, which: int | str) -> None:
        """One of the choices was touched on a page, or named in a script."""
        if isinstance(which, str):
            raise BadInput(tr("There is nothing to choose now."))

    def keep(self, faces: tuple[int, ...]) -> None:
        raise BadInput(tr("There are no dice to keep now."))

    def type(self, text: str) -> None:
        """A name was typed on a page or in a script."""
        raise BadInput(tr("No name is being spelled."))

    def hear(self, news: DiceNews) -> bool:
        """Take news of real dice, and say whether it is worth waking the screen for."""
        return False

    def deadline(self, pressed: bool) -> float:
        return self.lapse[0]

    def expire(self, now: float) -> None:
        self.lapse[1]()


class Choice(Struct, frozen=True):
    id: str
    label: str
    action: Action
    detail: str = ""
    ticked: bool | None = None  # None has no box to tick


def back(action: Action) -> Choice:
    return Choice("back", tr("Back"), action)


class Menu(Scene):
    """Tap moves on and hold picks. The first entry is the one that carries on."""

    awaiting: Awaiting = "menu"

    def __init__(self, title: str, entries: Sequence[Choice], selected: int = 0) -> None:
        self.title, self.entries, self.selected = title, entries, selected

    def choices(self) -> Choices:
        options = tuple(Option(e.id, e.label, e.detail, e.ticked) for e in self.entries)
        return Choices(self.title, options, self.selected)

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        return self.choices()

    def captions(self, now: float) -> Captions:
        return Captions(tr("next"), tr("pick"))

    def tap(self, now: float) -> None:
        self.selected = (self.selected + 1) % len(self.entries)

    def hold(self, now: float) -> None:
        self.choose(self.selected)

    def choose(self, which: int | str) -> None:
        ids = [entry.id for entry in self.entries]
        if isinstance(which, str) and which not in ids:
            sentence = tr("{choice} is not on offer. Choose one of: {choices}")
            raise BadInput(sentence.format(choice=which[:40], choices=", ".join(ids[:MOST_LISTED])))
        if 0 <= (index := ids.index(which) if isinstance(which, str) else which) < len(ids):
            self.selected = index
            self.entries[index].action()


class LiveMenu(Menu):
    """A list that shows settings or players, and so follows changes to them."""

    def __init__(self, build: Callable[[], Menu], selected: int = 0) -> None:
        super().__init__("", (), selected)
        self._build = build

    def refresh(self) -> None:
        menu = self._build()
        if not self.entries:  # it is opening
            self.selected = self.selected or menu.selected
        self.title, self.entries = menu.title, menu.entries
        self.selected = min(self.selected, len(self.entries) - 1)


class Pages(Scene):
    """Something to read. Tap turns the page; the last tap, or a hold, leaves."""

    def __init__(self, pages: Sequence[Picture], leave: Action, last_tap: str = "") -> None:
        self._pages, self._leave, self._last_tap = list(pages), leave, last_tap or tr("done")

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        return self._pages[0]

    def captions(self, now: float) -> Captions:
        if self._pages[1:]:
            return Captions(tr("next"), tr("done"))
        return Captions(self._last_tap, self._last_tap)

    def tap(self, now: float) -> None:
        if self._pages[1:]:
            del self._pages[0]
        else:
            self._leave()

    def hold(self, now: float) -> None:
        self._leave()

    def withdraw(self, page: Picture) -> None:
        if others := [other for other in self._pages if other is not page]:
            self._pages = others
        else:
            self._leave()


def numbered(title: str, texts: Sequence[str]) -> list[Page]:
    return [Page(title, text, number, len(texts)) for number, text in enumerate(texts, 1)]
