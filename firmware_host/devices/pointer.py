"""The servo pointer: never too fast, never past its limits, and silent at rest.

It works in microseconds of pulse. Which pulse means which seat is the table's business.
"""

from contextlib import suppress
from typing import Protocol

from firmware_host.settings.schema import PointerSettings
from firmware_host.table.dial import HIGHEST_PULSE, LOWEST_PULSE

PERIOD_US = 20_000  # a servo takes 50 pulses a second
STEP_SECONDS = PERIOD_US / 1e6
LONGEST_STEP_SECONDS = 2 * STEP_SECONDS  # a late call must not become a lunge
SETTLE_SECONDS = 0.4


class PulseOutput(Protocol):
    """A pin that sends servo pulses. Each method may raise OSError."""

    def send(self, pulse_us: float) -> float:
        """Repeat this pulse, and return its length as read back."""

    def stop(self) -> None:
        """Hold the line low, so that the servo stops hunting and draws no current."""

    def close(self) -> None:
        """Stop, and switch the output off."""


class Pointer:
    """It stays at rest until it is given an output, and again once that output has failed."""

    def __init__(self, settings: PointerSettings) -> None:
        self._output: PulseOutput | None = None
        self._crossing_seconds = settings.travel / settings.speed
        self.set_ends(settings.start_pulse, settings.end_pulse)
        self._position: float | None = None
        self._aimed_at = 0.0
        self._settled_at: float | None = None  # None while no pulses are sent
        self.next_step_at: float | None = None  # when `aim` is wanted again; None at rest
        self.pulse_us: float | None = None  # read back; it holds at rest, as a servo does

    @property
    def is_connected(self) -> bool:
        return self._output is not None

    def connect(self, output: PulseOutput) -> None:
        self._output = output

    def set_ends(self, start: float, end: float, *, may_pass: bool = False) -> None:
        """The pulses at the ends of its travel, which also say how many make a degree."""
        self._us_per_second = abs(end - start) / self._crossing_seconds
        ends = (LOWEST_PULSE, HIGHEST_PULSE) if may_pass else (start, end)
        self._limits = sorted(_clamp(end, LOWEST_PULSE, HIGHEST_PULSE) for end in ends)

    def aim(self, pulse_us: float | None, now: float) -> None:
        """Take a step towards this pulse. None stays put."""
        if self._output is None:
            return
        target = self._position if pulse_us is None else _clamp(pulse_us, *self._limits)
        try:
            if target is not None and target != self._position:
                self._step(self._output, target, now)
            elif self._settled_at is not None and now >= self._settled_at:
                self._settled_at = None
                self._output.stop()
        except OSError:  # the screen names the player too, so the game goes on
            self.close()
            return
        self._aimed_at = now
        self.next_step_at = self._settled_at if target == self._position else now + STEP_SECONDS

    def close(self) -> None:
        if self._output is not None:
            with suppress(OSError):
                self._output.close()
        self._output = self._settled_at = self.next_step_at = None

    def _step(self, output: PulseOutput, target: float, now: float) -> None:
        if self._position is None:
            # A servo cannot say where it is, so the first move is at its own pace, from anywhere.
            position = target
            self._settled_at = now + self._crossing_seconds + SETTLE_SECONDS
        else:
            reach = self._us_per_second * _clamp(now - self._aimed_at, 0, LONGEST_STEP_SECONDS)
            position = _clamp(target, self._position - reach, self._position + reach)
            self._settled_at = now + SETTLE_SECONDS
        self.pulse_us = output.send(position)
        self._position = position


def _clamp(value: float, low: float, high: float) -> float:
    return max(low, min(value, high))
