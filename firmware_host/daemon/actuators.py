"""Puts the table's outputs on the LED, the buzzer and the pointer, and reads them back."""

import logging
from math import inf

from firmware_host.daemon.snapshot import Led
from firmware_host.devices.hardware import Hardware
from firmware_host.table.dial import Dial
from firmware_host.table.match.reveal import BLINK, Outputs

log = logging.getLogger(__name__)

MEND_EVERY = 5.0  # seconds, and only while a part is missing


class Actuators:
    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        self._blinked_at = -inf
        self._mend_at = inf

    def drive(self, outputs: Outputs, dial: Dial, now: float) -> float:
        """Returns the seconds until they need driving again."""
        if is_mending := now >= self._mend_at:
            self._mend()
        led, pointer = self._hardware.led, self._hardware.pointer
        was_lit = led.is_on
        led.set(outputs.led)
        if not outputs.blinking:
            self._blinked_at = -inf
        elif led.is_on != was_lit:
            self._blinked_at = now
        self._hardware.buzzer.set(outputs.buzzer)
        pointer.set_ends(dial.start_pulse, dial.end_pulse, may_pass=outputs.calibrating)
        # It begins where Off parks it, so that it need not move at power-on.
        idle = dial.parked if pointer.pulse_us is None else None
        pointer.aim(outputs.pulse or idle, now)
        step_in = inf if pointer.next_step_at is None else pointer.next_step_at - now
        if self._hardware.needs_mending:
            self._mend_at = min(self._mend_at, now + MEND_EVERY)
        if is_mending:
            return 0  # since a notice may have lost its cause
        return min(outputs.steady_for, step_in, self._mend_at - now)

    def led(self, now: float) -> Led:
        """It counts as blinking only while the pin is seen to keep changing."""
        if now - self._blinked_at < 2 * BLINK:
            return "blink"
        return "on" if self._hardware.led.is_on else "off"

    def pointer(self, dial: Dial) -> float | None:
        pulse = self._hardware.pointer.pulse_us
        return None if pulse is None else round(dial.angle_of(pulse), 1) + 0.0

    def _mend(self) -> None:
        self._mend_at = inf
        self._hardware.mend()
        if not self._hardware.needs_mending:
            log.info("the missing parts are back")
