"""Real dice at the table: sure and unsure readings, wrong counts, and entering faces by hand."""

from __future__ import annotations

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from firmware_host.rules.answers import FACES, Rolled, miscount
from firmware_host.rules.game import with_item
from firmware_host.rules.prompts import Roll
from firmware_host.table.house import ReadDice
from firmware_host.table.inputs import Reading
from firmware_host.table.match import Match
from firmware_host.table.scene import HOLD_FOR_MENU, Action, Choice, Menu, Scene
from firmware_host.table.view import Awaiting, Captions, DiceCheck, Page, Picture

if TYPE_CHECKING:
    from firmware_host.table.evening import Evening

LOOKING_TIME = 2.5
GLANCE = 0.3  # nobody has checked the dice sooner than this


def take(evening: Evening, match: Match, dice: int, reading: Reading) -> None:
    if len(reading.faces) != dice:
        trouble = miscount(len(reading.faces), dice)
        if isinstance(evening.scene, Looking | OtherWays):
            evening.open(OtherWays(evening, match, dice, trouble))
        else:
            evening.open(Miscounted(evening, match, dice, trouble))
    elif reading.sure:
        evening.answer(Rolled(reading.faces, real=True))
    else:
        evening.open(Unsure(evening, match, dice, reading.faces))


def read_now(evening: Evening, match: Match, dice: int) -> None:
    evening.orders.append(ReadDice())
    evening.open(Looking(evening, match, dice))


class AwaitingThrow(Scene):
    """A scene in which the roll is still open, so a fresh throw is taken."""

    awaiting: Awaiting = "roll"

    def __init__(self, evening: Evening, match: Match, dice: int) -> None:
        self.evening, self.match, self.dice = evening, match, dice

    def throw(self, reading: Reading) -> None:
        take(self.evening, self.match, self.dice, reading)

    def score(self, faces: tuple[int, ...]) -> None:
        self.evening.answer(Rolled(faces, real=True))

    def roll_box_dice(self) -> None:
        self.evening.answer(self.match.luck())


class Looking(AwaitingThrow):
    def picture(self, now: float, pressed_at: float | None) -> Picture:
        return DiceCheck("Looking for dice…", (0,) * self.dice)

    def captions(self, now: float) -> Captions:
        return Captions("skip", "back")

    def tap(self, now: float) -> None:
        self.expire(now)

    def hold(self, now: float) -> None:
        self.evening.carry_on()

    def deadline(self, pressed: bool) -> float:
        return inf if pressed else self.evening.shown_at + LOOKING_TIME

    def expire(self, now: float) -> None:
        self.evening.open(OtherWays(self.evening, self.match, self.dice, "No dice seen"))


class Miscounted(AwaitingThrow):
    """Stands in for the roll prompt, and its button does the same."""

    hold_seconds = HOLD_FOR_MENU

    def __init__(self, evening: Evening, match: Match, dice: int, trouble: str) -> None:
        super().__init__(evening, match, dice)
        self._trouble = trouble
        evening.carry_on()
        self._prompt = evening.scene

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        game, prompt = self.match.game, self.match.game.prompt()
        assert isinstance(prompt, Roll)
        return Page(game.seats.names[prompt.seat], f"{self._trouble}\nThrow again")

    def captions(self, now: float) -> Captions:
        return self._prompt.captions(inf)

    def tap(self, now: float) -> None:
        self._prompt.tap(now)

    def hold(self, now: float) -> None:
        self._prompt.hold(now)


class OtherWays(Menu, AwaitingThrow):
    def __init__(self, evening: Evening, match: Match, dice: int, title: str) -> None:
        AwaitingThrow.__init__(self, evening, match, dice)
        by_hand = Choice("Enter by hand", lambda: enter(evening, (0,) * dice, self.score))
        again = Choice("Throw again", evening.carry_on)
        Menu.__init__(self, title, [again, by_hand, Choice("Box dice", self.roll_box_dice)])


class Unsure(AwaitingThrow):
    def __init__(self, evening: Evening, match: Match, dice: int, faces: tuple[int, ...]) -> None:
        super().__init__(evening, match, dice)
        self._faces = faces
        self.deaf_until = evening.now + GLANCE

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        return DiceCheck("Is this right?", self._faces)

    def captions(self, now: float) -> Captions:
        return Captions("yes", "fix")

    def tap(self, now: float) -> None:
        self.score(self._faces)

    def hold(self, now: float) -> None:
        enter(self.evening, self._faces, self.score)


class DieEntry(Menu):
    """A list of one die's faces, drawn as the die itself."""

    def __init__(self, faces: tuple[int, ...], die: int, entries: list[Choice]) -> None:
        super().__init__(f"Die {die + 1} of {len(faces)}", entries, max(faces[die] - 1, 0))
        self._faces, self._die = faces, die

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        if self.selected >= len(FACES):
            return self.choices()
        faces = with_item(self._faces, self._die, FACES[self.selected])
        return DiceCheck(self.title, faces, editing=self._die)


def enter(
    evening: Evening, faces: tuple[int, ...], done: Callable[[tuple[int, ...]], None], die: int = 0
) -> None:
    """Ask for each die in turn, starting from the faces believed so far."""

    def go_to(next_die: int, faces: tuple[int, ...]) -> Action:
        if next_die < 0:
            return evening.carry_on
        if next_die == len(faces):
            return lambda: done(faces)
        return lambda: enter(evening, faces, done, next_die)

    entries = [Choice(str(face), go_to(die + 1, with_item(faces, die, face))) for face in FACES]
    evening.open(DieEntry(faces, die, [*entries, Choice("Back", go_to(die - 1, faces))]))
