"""Looking after the box itself: the self-test, calibrating the pointer, and switching off."""

from functools import partial
from math import inf

from msgspec.structs import replace

from firmware_host.language import tr, trc
from firmware_host.rules.seats import MAX_PLAYERS
from firmware_host.table.dial import HIGHEST_PULSE, LEAST_PULSE_SPAN, LOWEST_PULSE
from firmware_host.table.effects import KeepCalibration, PowerOff
from firmware_host.table.match.referee import Referee
from firmware_host.table.match.reveal import Outputs, blinked
from firmware_host.table.scene import Action, Choice, Menu, Pages, Scene, back
from firmware_host.table.stage import Stage
from firmware_host.table.view import Captions, Page, Picture, TestCard

SEAT_VISIT = 1.0
NUDGE = 20  # microseconds, about two degrees
FAREWELL_TIME = 5.0
MARKS = ("START", "END")  # as printed on the dial, in every language


def open_menu(stage: Stage, referee: Referee) -> None:
    from firmware_host.table.menus import settings_menu  # which the first frame does not need
    from firmware_host.table.menus.forget_menu import ForgetMenu

    def test() -> None:
        parts = ("screen", "led", "pointer", *["voice"] * stage.config.has_voice, "button")
        stage.open(SelfTest(stage, parts))

    def calibrate() -> None:
        stage.open(Calibrating(stage, stage.carry_on))

    entries = [
        Choice("self_test", tr("Self-test"), test, tr("Screen, LED, pointer, button")),
        Choice("calibrate", tr("Calibrate"), calibrate, tr("Set the pointer's ends")),
        Choice(
            "settings",
            tr("Settings"),
            partial(settings_menu.open_menu, stage),
            tr("Rules, dice, screen, language"),
        ),
        Choice(
            "forget",
            tr("Forget"),
            ForgetMenu(stage, referee, stage.carry_on).open,
            tr("A game, a person or everything"),
        ),
    ]
    stage.open(Menu(tr("Set up the box"), [*entries, back(stage.carry_on)]))


def off(stage: Stage, leave_game: Action) -> Choice:
    return Choice("off", trc("power", "Off"), lambda: stage.open(Farewell(stage, leave_game)))


class SelfTest(Scene):
    def __init__(self, stage: Stage, parts: tuple[str, ...], number: int = 1) -> None:
        self._stage, self._parts, self._number = stage, parts, number
        self._part = parts[number - 1]
        self._taps, self._earlier_bounces = 0, stage.gestures.bounces
        self._seat = 0

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        if self._part == "screen":
            return TestCard()
        bounces = self._stage.gestures.bounces - self._earlier_bounces
        text = {
            "led": tr("The LED should blink, and a buzzer beep."),
            "pointer": tr("Seat {number}", number=self._seat + 1),
            "voice": tr("The speaker should count to three."),
            "button": tr(
                "Tap a few times.\nTaps: {taps}\nBounces: {bounces}",
                taps=self._taps,
                bounces=bounces,
            ),
        }[self._part]
        return Page(tr("Self-test"), text, self._number, len(self._parts))

    def captions(self, now: float) -> Captions:
        return Captions(tr("count") if self._part == "button" else tr("next"), tr("done"))

    def outputs(self, now: float) -> Outputs:
        if self._part == "led":
            age = now - self._stage.shown_at
            lit, steady_for = blinked(age)
            return Outputs(led=lit, blinking=True, buzzer=lit and age < 3, steady_for=steady_for)
        if self._part == "voice":
            return Outputs(testing_voice=True)
        dial = self._stage.dial
        return Outputs(dial.pulse(dial.angle(self._seat)) if self._part == "pointer" else None)

    def tap(self, now: float) -> None:
        if self._part == "button":
            self._taps += 1
        else:
            self._stage.open(SelfTest(self._stage, self._parts, self._number + 1))

    def hold(self, now: float) -> None:
        self._stage.carry_on()

    def deadline(self, pressed: bool) -> float:
        if self._part != "pointer" or self._seat == MAX_PLAYERS - 1:
            return inf
        # The first seat may be a whole sweep away.
        journey = self._stage.dial.travel / self._stage.dial.speed
        return self._stage.shown_at + journey + SEAT_VISIT * (self._seat + 1)

    def expire(self, now: float) -> None:
        self._seat += 1


class Calibrating(Scene):
    """Nudge the pointer onto the START mark, then the END mark. Nothing is kept until both are."""

    def __init__(self, stage: Stage, leave: Action) -> None:
        self._stage, self._leave = stage, leave
        self._pulses = [stage.dial.start_pulse, stage.dial.end_pulse]
        self._end = 0
        self._outwards = True

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        is_stuck = self._nudged() == self._pulses[self._end]
        advice = {
            (False, True): tr("Tap to nudge outwards until it is on the mark."),
            (False, False): tr("Tap to nudge inwards until it is on the mark."),
            (True, True): tr("It can go no further outwards."),
            (True, False): tr("It can go no further inwards."),
        }[is_stuck, self._outwards]
        text = f"{advice}\n{self._pulses[self._end]} µs"
        return Page(self._title(), text, self._end + 1, len(MARKS))

    def captions(self, now: float) -> Captions:
        return Captions(tr("nudge"), tr("more"))

    def outputs(self, now: float) -> Outputs:
        return Outputs(self._pulses[self._end], calibrating=True)

    def tap(self, now: float) -> None:
        self._pulses[self._end] = self._nudged()

    def hold(self, now: float) -> None:
        entries = [
            Choice("accept", tr("It is on the mark"), self._accept),
            Choice("turn_round", tr("Nudge the other way"), self._turn_round),
            Choice("swap", tr("Swap ends"), self._swap, tr("If it is at the wrong end")),
            back(lambda: self._stage.open(self)),
            Choice("cancel", tr("Cancel"), self._leave, tr("Keep the old ends")),
        ]
        self._stage.open(Menu(self._title(), entries))

    def _title(self) -> str:
        return tr("Pointer to {mark}", mark=MARKS[self._end])

    def _nudged(self) -> int:
        pulse, other = self._pulses[self._end], self._pulses[1 - self._end]
        step = NUDGE if (pulse > other) == self._outwards else -NUDGE
        nudged = min(max(pulse + step, LOWEST_PULSE), HIGHEST_PULSE)
        return nudged if abs(nudged - other) >= LEAST_PULSE_SPAN else pulse

    def _turn_round(self) -> None:
        self._outwards = not self._outwards
        self._stage.open(self)

    def _swap(self) -> None:
        self._pulses.reverse()
        self._end = 0
        self._stage.open(self)

    def _accept(self) -> None:
        stage = self._stage
        if self._end == 0:
            self._end, self._outwards = 1, True
            stage.open(self)
            return
        start, end = self._pulses
        stage.dial = replace(stage.dial, start_pulse=start, end_pulse=end)
        stage.request(KeepCalibration(start, end))
        ends = Page(tr("Pointer set"), f"{MARKS[0]} {start} µs\n{MARKS[1]} {end} µs")
        stage.open(Pages([ends], self._leave))


class Farewell(Scene):
    """Parks the pointer and says when to unplug. Until the power goes, a press calls it off."""

    def __init__(self, stage: Stage, leave_game: Action) -> None:
        self._stage, self._leave_game = stage, leave_game

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        unplug = tr("Unplug 20 seconds after this screen goes dark.")
        if self._stage.is_saving:
            return Page(tr("Goodbye"), unplug)
        return Page(tr("Not saved!"), " ".join([tr("The latest moves will be lost."), unplug]))

    def captions(self, now: float) -> Captions:
        return Captions(tr("stay on"), tr("stay"))

    def outputs(self, now: float) -> Outputs:
        return Outputs(self._stage.dial.parked)

    def tap(self, now: float) -> None:
        self._stage.carry_on()

    hold = tap

    def deadline(self, pressed: bool) -> float:
        return inf if pressed else self._stage.shown_at + FAREWELL_TIME

    def expire(self, now: float) -> None:
        self._stage.request(PowerOff())
        self._stage.switched_off = True
        self._leave_game()
