"""The scenes of a game in play, one for each kind of prompt."""

from __future__ import annotations

from functools import partial
from math import inf
from typing import TYPE_CHECKING

from msgspec.structs import replace

from firmware_host.rules.answers import Picked, Read, Timed
from firmware_host.rules.prompts import Card, Coin, Over, Pick, Roll, Spin, Timer
from firmware_host.table import menus, real_dice, reminders
from firmware_host.table.inputs import Reading
from firmware_host.table.match import Match
from firmware_host.table.record import Reminder
from firmware_host.table.scene import HOLD_FOR_MENU, HOLD_TO_PICK, Choice, Menu, Scene
from firmware_host.table.show import Show
from firmware_host.table.view import Awaiting, Captions, Choices, Clock, Needle, Play

if TYPE_CHECKING:
    from firmware_host.table.evening import Evening

LOCK_OUT = 0.3  # after a result
QUIET = 0.15
READING_TIME = 3.0  # for a result, before a reminder covers it


class InPlay(Scene):
    hold_seconds = HOLD_FOR_MENU
    quiet_needed = QUIET
    always_heeds_hold = True  # just after a slip is when people reach for Undo
    tap_does = ""

    def __init__(self, evening: Evening, match: Match, show: Show) -> None:
        self.evening, self.match, self.show = evening, match, show
        self.deaf_until = show.ends + LOCK_OUT
        self._captions_before = evening.scene.captions(evening.now)

    def picture(self, now: float, pressed_at: float | None) -> Play:
        show, age = self.show, now - self.show.began
        before = show.step.before if show.step else show.game
        return Play(
            show.game,
            before,
            show.answer,
            age,
            show.lands,
            show.seconds,
            needle=self._needle(age),
            choices=self.choices(),
        )

    def captions(self, now: float) -> Captions:
        # The new captions would give the result away.
        return self._captions_before if now < self.show.ends else self.own_captions()

    def own_captions(self) -> Captions:
        return Captions(self.tap_does, "menu")

    def hold(self, now: float) -> None:
        self.open_menu()

    def open_menu(self) -> None:
        self.evening.open(menus.in_game(self.evening, self.match))

    def _needle(self, age: float) -> Needle | None:
        if self.show.sweep is None:
            return None
        angle, seats, dial = self.show.angle(age), self.show.game.seats, self.evening.dial
        nearest = min(seats.playing, key=lambda seat: abs(dial.angle(seat, len(seats)) - angle))
        return Needle(angle / self.show.sweep.high, nearest)


class Rolling(InPlay):
    awaiting: Awaiting = "roll"

    def __init__(self, evening: Evening, match: Match, show: Show, dice: int) -> None:
        super().__init__(evening, match, show)
        self._dice = dice
        self._reminder: Reminder = min(reminders.KINDS, key=match.due)
        due = evening.when(match.due(self._reminder))
        self._remind_at = max(due, show.ends + READING_TIME, evening.now)
        if due <= evening.now:
            # A quick table would otherwise roll past the reminder for ever.
            self.deaf_until = self._remind_at

    def picture(self, now: float, pressed_at: float | None) -> Play:
        tumbles = pressed_at is not None and not self.evening.reader_working
        tumbling = now - pressed_at if pressed_at is not None and tumbles else None
        return replace(super().picture(now, pressed_at), tumbling=tumbling)

    def own_captions(self) -> Captions:
        return Captions("read" if self.evening.reader_working else "roll", "menu")

    def tap(self, now: float) -> None:
        if self.evening.reader_working:
            real_dice.read_now(self.evening, self.match, self._dice)
        else:
            self.evening.answer(self.match.luck())

    def throw(self, reading: Reading) -> None:
        real_dice.take(self.evening, self.match, self._dice, reading)

    def deadline(self, pressed: bool) -> float:
        return inf if pressed else self._remind_at

    def expire(self, now: float) -> None:
        self.evening.open(reminders.scene_for(self.evening, self.match, self._reminder))


class Flipping(InPlay):
    awaiting: Awaiting = "coin"
    tap_does = "flip"

    def tap(self, now: float) -> None:
        self.evening.answer(self.match.luck())


class Spinning(Flipping):
    awaiting: Awaiting = "spin"
    tap_does = "spin"


class ReadingCard(InPlay):
    tap_does = "go on"

    def tap(self, now: float) -> None:
        self.evening.answer(Read())


class Picking(InPlay):
    awaiting: Awaiting = "pick"
    hold_seconds = HOLD_TO_PICK
    quiet_needed = 0.0
    always_heeds_hold = False

    def __init__(self, evening: Evening, match: Match, show: Show, pick: Pick) -> None:
        super().__init__(evening, match, show)
        labels: dict[int | None, str] = {seat: match.game.seats.names[seat] for seat in pick.among}
        if pick.may_tie:
            labels[None] = "Tie"
        entries = [Choice(name, partial(evening.answer, Picked(s))) for s, name in labels.items()]
        self._list = Menu(pick.question, [*entries, Choice("Menu", self.open_menu)])

    def choices(self) -> Choices:
        return self._list.choices()

    def own_captions(self) -> Captions:
        return self._list.captions(self.evening.now)

    def tap(self, now: float) -> None:
        self._list.tap(now)

    def hold(self, now: float) -> None:
        self._list.hold(now)


class Timing(InPlay):
    """The chug. Only its end is saved, so after a restart or the menu it starts again."""

    awaiting: Awaiting = "timer"

    def __init__(self, evening: Evening, match: Match, show: Show, timer: Timer) -> None:
        super().__init__(evening, match, show)
        self._timer = timer
        self._started: float | None = None
        self._pressed_at: float | None = None

    def picture(self, now: float, pressed_at: float | None) -> Play:
        play = super().picture(now, pressed_at)
        if self._started is None:
            return play
        return replace(play, clock=Clock(now - self._started, self._pressed_at is not None))

    def own_captions(self) -> Captions:
        if self._started is None:
            return Captions("start", "menu")
        return Captions("stop" if self._timer.may_stop and not self._pressed_at else "wait", "menu")

    def press(self, now: float) -> None:
        # The lock-out keeps a double tap on "start" from using up the one try.
        if self._started is None or now < self._started + LOCK_OUT:
            return
        if self._timer.may_stop and self._pressed_at is None:
            self._pressed_at = round(now - self._started, 3)
            if self._timer.is_hit(self._pressed_at):
                self.expire(now)

    def tap(self, now: float) -> None:
        if self._started is None:
            self._started, self.quiet_needed = now, 0.0

    def deadline(self, pressed: bool) -> float:
        return inf if self._started is None else self._started + self._timer.ends

    def expire(self, now: float) -> None:
        self.evening.answer(Timed(self._pressed_at))


class Won(InPlay):
    """A tap only opens the offer, so that one press too many cannot sweep the winner away."""

    awaiting: Awaiting = "over"
    tap_does = "again?"

    def tap(self, now: float) -> None:
        self.open_menu()


def scene_for(evening: Evening, match: Match, show: Show) -> Scene:
    prompt = match.game.prompt()
    match prompt:
        case Roll(dice=dice):
            return Rolling(evening, match, show, dice)
        case Pick():
            return Picking(evening, match, show, prompt)
        case Timer():
            return Timing(evening, match, show, prompt)
    simple = {Coin: Flipping, Spin: Spinning, Card: ReadingCard, Over: Won}
    return simple[type(prompt)](evening, match, show)
