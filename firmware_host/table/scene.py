"""A scene is one thing on the screen and what the button does there. These are the general ones."""

from collections.abc import Callable, Sequence
from math import inf

from msgspec import Struct

from firmware_host.table.inputs import Reading
from firmware_host.table.show import Outputs
from firmware_host.table.view import Awaiting, Captions, Choices, Page, Picture

HOLD_TO_PICK = 0.8
HOLD_FOR_MENU = 1.5

Action = Callable[[], None]


class Scene:
    awaiting: Awaiting = "next"
    hold_seconds = HOLD_TO_PICK
    # A tap that cannot be taken back lightly needs a rested button, so chatter counts once.
    quiet_needed = 0.0
    deaf_until = -inf
    always_heeds_hold = False
    secret = False

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        raise NotImplementedError

    def captions(self, now: float) -> Captions:
        raise NotImplementedError

    def choices(self) -> Choices | None:
        return None

    def outputs(self, now: float) -> Outputs | None:
        """What to do with the pointer and the LED, if not to leave them to the game."""
        return None

    def press(self, now: float) -> None:
        """The button went down. Most scenes wait to see whether it is a tap or a hold."""

    def tap(self, now: float) -> None:
        raise NotImplementedError

    def hold(self, now: float) -> None:
        raise NotImplementedError

    def throw(self, reading: Reading) -> None:
        """Real dice were seen. Unless a roll is awaited, that changes nothing."""

    def deadline(self, pressed: bool) -> float:
        return inf

    def expire(self, now: float) -> None:
        raise NotImplementedError


class Choice(Struct, frozen=True):
    label: str
    action: Action
    detail: str = ""


class Menu(Scene):
    """Tap moves on and hold picks. The first entry is the one that carries on."""

    awaiting: Awaiting = "menu"

    def __init__(self, title: str, entries: Sequence[Choice], selected: int = 0) -> None:
        self.title, self.entries, self.selected = title, entries, selected

    def choices(self) -> Choices:
        labels = tuple(entry.label for entry in self.entries)
        return Choices(self.title, labels, self.selected, self.entries[self.selected].detail)

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        return self.choices()

    def captions(self, now: float) -> Captions:
        return Captions("next", "pick")

    def tap(self, now: float) -> None:
        self.selected = (self.selected + 1) % len(self.entries)

    def hold(self, now: float) -> None:
        self.entries[self.selected].action()


class Pages(Scene):
    """Something to read. Tap turns the page; the last tap, or a hold, leaves."""

    def __init__(self, pages: Sequence[Picture], leave: Action, last_tap: str = "done") -> None:
        self._pages, self._leave, self._last_tap = list(pages), leave, last_tap

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        return self._pages[0]

    def captions(self, now: float) -> Captions:
        return Captions("next", "done") if self._pages[1:] else Captions(*[self._last_tap] * 2)

    def tap(self, now: float) -> None:
        if self._pages[1:]:
            del self._pages[0]
        else:
            self._leave()

    def hold(self, now: float) -> None:
        self._leave()


def numbered(title: str, texts: Sequence[str]) -> list[Page]:
    return [Page(title, text, number, len(texts)) for number, text in enumerate(texts, 1)]
