"""Looking after the box itself: the self-test, calibrating the pointer, and switching off."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

from msgspec.structs import replace

from firmware_host.rules.seats import MAX_PLAYERS
from firmware_host.table.dial import HIGHEST_PULSE, LEAST_PULSE_SPAN, LOWEST_PULSE
from firmware_host.table.house import KeepCalibration, PowerOff
from firmware_host.table.scene import Action, Choice, Menu, Pages, Scene
from firmware_host.table.show import Outputs, blinked
from firmware_host.table.view import Captions, Page, Picture, TestCard

if TYPE_CHECKING:
    from firmware_host.table.evening import Evening

SEAT_VISIT = 1.0
NUDGE = 20  # microseconds, about two degrees
FAREWELL_TIME = 5.0
MARKS = ("START", "END")


def menu(evening: Evening) -> Menu:
    entries = [
        Choice(
            "Self-test", lambda: evening.open(SelfTest(evening)), "Screen, LED, pointer, button"
        ),
        Choice(
            "Calibrate",
            lambda: evening.open(Calibration(evening, evening.home)),
            "Set the pointer's ends",
        ),
        Choice("Back", evening.home),
    ]
    return Menu("Set up the box", entries)


class SelfTest(Scene):
    STAGES = ("screen", "led", "pointer", "button")

    def __init__(self, evening: Evening, stage: str = "screen") -> None:
        self._evening, self._stage = evening, stage
        self._taps, self._earlier_bounces = 0, evening.gestures.bounces
        self._seat = 0

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        if self._stage == "screen":
            return TestCard()
        bounces = self._evening.gestures.bounces - self._earlier_bounces
        text = {
            "led": "The LED should blink, and a buzzer beep.",
            "pointer": f"Seat {self._seat + 1}",
            "button": f"Tap a few times.\nTaps: {self._taps}\nBounces: {bounces}",
        }[self._stage]
        return Page("Self-test", text, self.STAGES.index(self._stage) + 1, len(self.STAGES))

    def captions(self, now: float) -> Captions:
        return Captions("count" if self._stage == "button" else "next", "done")

    def outputs(self, now: float) -> Outputs:
        if self._stage == "led":
            age = now - self._evening.shown_at
            lit, steady_for = blinked(age)
            return Outputs(led=lit, blinking=True, buzzer=lit and age < 3, steady_for=steady_for)
        dial = self._evening.dial
        return Outputs(dial.pulse(dial.angle(self._seat)) if self._stage == "pointer" else None)

    def tap(self, now: float) -> None:
        if self._stage == "button":
            self._taps += 1
        else:
            following = self.STAGES[self.STAGES.index(self._stage) + 1]
            self._evening.open(SelfTest(self._evening, following))

    def hold(self, now: float) -> None:
        self._evening.home()

    def deadline(self, pressed: bool) -> float:
        if self._stage != "pointer" or self._seat == MAX_PLAYERS - 1:
            return inf
        # The first seat may be a whole sweep away.
        journey = self._evening.dial.travel / self._evening.dial.speed
        return self._evening.shown_at + journey + SEAT_VISIT * (self._seat + 1)

    def expire(self, now: float) -> None:
        self._seat += 1


class Calibration(Scene):
    """Nudge the pointer onto the START mark, then the END mark. Nothing is kept until both are."""

    def __init__(self, evening: Evening, leave: Action) -> None:
        self._evening, self._leave = evening, leave
        self._pulses = [evening.dial.start_pulse, evening.dial.end_pulse]
        self._end = 0
        self._outwards = True

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        way = "outwards" if self._outwards else "inwards"
        if self._nudged() == self._pulses[self._end]:
            advice = f"It can go no further {way}."
        else:
            advice = f"Tap to nudge {way} until it is on the mark."
        text = f"{advice}\n{self._pulses[self._end]} µs"
        return Page(f"Pointer to {MARKS[self._end]}", text, self._end + 1, len(MARKS))

    def captions(self, now: float) -> Captions:
        return Captions("nudge", "more")

    def outputs(self, now: float) -> Outputs:
        return Outputs(self._pulses[self._end], calibrating=True)

    def tap(self, now: float) -> None:
        self._pulses[self._end] = self._nudged()

    def hold(self, now: float) -> None:
        entries = [
            Choice("It is on the mark", self._accept),
            Choice("Nudge the other way", self._turn_round),
            Choice("Swap ends", self._swap, "If it is at the wrong end"),
            Choice("Back", lambda: self._evening.open(self)),
            Choice("Cancel", self._leave, "Keep the old ends"),
        ]
        self._evening.open(Menu(f"Pointer to {MARKS[self._end]}", entries))

    def _nudged(self) -> int:
        pulse, other = self._pulses[self._end], self._pulses[1 - self._end]
        step = NUDGE if (pulse > other) == self._outwards else -NUDGE
        nudged = min(max(pulse + step, LOWEST_PULSE), HIGHEST_PULSE)
        return nudged if abs(nudged - other) >= LEAST_PULSE_SPAN else pulse

    def _turn_round(self) -> None:
        self._outwards = not self._outwards
        self._evening.open(self)

    def _swap(self) -> None:
        self._pulses.reverse()
        self._end = 0
        self._evening.open(self)

    def _accept(self) -> None:
        evening = self._evening
        if self._end == 0:
            self._end, self._outwards = 1, True
            evening.open(self)
            return
        start, end = self._pulses
        evening.dial = replace(evening.dial, start_pulse=start, end_pulse=end)
        evening.orders.append(KeepCalibration(start, end))
        evening.open(Pages([Page("Pointer set", f"START {start} µs\nEND {end} µs")], self._leave))


class Farewell(Scene):
    """Parks the pointer and says when to unplug. Until the power goes, a press calls it off."""

    def __init__(self, evening: Evening) -> None:
        self._evening = evening

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        unplug = "Unplug 20 seconds after this screen goes dark."
        if self._evening.is_saving:
            return Page("Goodbye", unplug)
        return Page("Not saved!", f"The latest moves will be lost. {unplug}")

    def captions(self, now: float) -> Captions:
        return Captions("stay on", "stay")

    def outputs(self, now: float) -> Outputs:
        return Outputs(self._evening.dial.parked)

    def tap(self, now: float) -> None:
        self._evening.carry_on()

    hold = tap

    def deadline(self, pressed: bool) -> float:
        return inf if pressed else self._evening.shown_at + FAREWELL_TIME

    def expire(self, now: float) -> None:
        self._evening.orders.append(PowerOff())
        self._evening.switched_off = True
        self._evening.home()
