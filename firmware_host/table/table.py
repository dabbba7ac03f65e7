"""The table as the daemon sees it: inputs and the time go in; a View and orders come out.

Each input carries the time at which it happened, and timers that fell due before it run first.
So a loop that was held up, by a slow disk say, reaches the same state as one that was not.
"""

from math import inf

from firmware_host.rules.answers import FACES
from firmware_host.table.evening import Evening
from firmware_host.table.house import Order
from firmware_host.table.inputs import Edge, Input, NewGame, PressLost, ReaderLink, Reading
from firmware_host.table.show import Outputs
from firmware_host.table.view import Brightness, View

HOLD_BAR_AFTER = 0.25  # a tap is over by then, and shows no bar


class Table:
    def __init__(self, evening: Evening) -> None:
        self.evening = evening
        self._gestures = evening.gestures
        self._active_at = evening.now

    def handle(self, happening: Input, at: float) -> None:
        self.advance(at)
        evening = self.evening
        match happening:
            case Edge(down):
                if self._gestures.edge(down, at):
                    self._press()
            case PressLost():
                self._gestures.spend()
                self._gestures.edge(False, at)
            case Reading(faces) if set(faces) <= set(FACES):
                scene = evening.scene
                scene.throw(happening)
                if evening.scene is not scene:
                    self.wake()
            case ReaderLink(working):
                evening.reader_working = working
            case NewGame(name, players):
                evening.start(evening.house.offer(name), players)
                self.wake()

    def advance(self, now: float) -> None:
        evening = self.evening
        while (due := min(self._gesture_due(), self._scene_due())) <= now:
            evening.now = max(evening.now, due)
            if due != self._gesture_due():
                evening.scene.expire(evening.now)
            elif (gesture := self._gestures.expire()) == "tap":
                evening.scene.tap(evening.now)
            elif gesture == "hold":
                evening.scene.hold(evening.now)
        evening.now = max(evening.now, now)

    def deadline(self) -> float:
        """When something will next happen by itself, apart from animation."""
        idle = (at for at in (self._dims_at(), self._blanks_at()) if at > self.evening.now)
        return min(self._gesture_due(), self._scene_due(), *idle)

    def listens_at(self) -> float:
        """When a new press would first be heeded."""
        scene = self.evening.scene
        return max(scene.deaf_until, self._gestures.released_at + scene.quiet_needed)

    def take_orders(self) -> list[Order]:
        orders, self.evening.orders = self.evening.orders, []
        return orders

    def wake(self) -> None:
        self._active_at, self.evening.switched_off = self.evening.now, False

    def view(self) -> View:
        evening, scene, now = self.evening, self.evening.scene, self.evening.now
        gestures, brightness = self._gestures, self._brightness()
        pressed_at = gestures.pressed_at if gestures.may_hold else None
        held = 0.0 if pressed_at is None else now - pressed_at - HOLD_BAR_AFTER
        outputs = scene.outputs(now) or (evening.show and evening.show.outputs(now))
        shown_at = max(evening.shown_at, evening.show.ends if evening.show else -inf)
        marks = {"not saving": not evening.is_saving, "no reader": evening.reader_working is False}
        return View(
            picture=scene.picture(now, pressed_at if gestures.may_tap else None),
            captions=scene.captions(now),
            awaiting=scene.awaiting,
            choices=scene.choices(),
            outputs=outputs if outputs and brightness != "off" else Outputs(),
            age=max(now - shown_at, 0),
            pressed=pressed_at is not None,
            hold_progress=min(max(held / (scene.hold_seconds - HOLD_BAR_AFTER), 0), 1),
            marks=tuple(mark for mark, applies in marks.items() if applies),
            brightness=brightness,
            secret=scene.secret,
        )

    def _press(self) -> None:
        scene, now = self.evening.scene, self.evening.now
        was_dark = self._brightness() == "off"
        self.wake()
        if was_dark or now < self.listens_at():
            self._gestures.spend()
            self._gestures.may_hold = scene.always_heeds_hold and not was_dark
        else:
            scene.press(now)

    def _gesture_due(self) -> float:
        return self._gestures.deadline(self.evening.scene.hold_seconds)

    def _scene_due(self) -> float:
        return self.evening.scene.deadline(pressed=self._gestures.may_hold)

    def _dims_at(self) -> float:
        return self._active_at + (self.evening.house.dim_after or inf)

    def _blanks_at(self) -> float:
        return self._active_at + (self.evening.house.blank_after or inf)

    def _brightness(self) -> Brightness:
        if self.evening.switched_off or self.evening.now >= self._blanks_at():
            return "off"
        return "dim" if self.evening.now >= self._dims_at() else "full"
