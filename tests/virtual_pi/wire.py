"""What a logic analyser on the header would record, with the box's status lines among it.

The log is written by board/virtual_pi.c. Times are seconds since the kernel started.
"""

import json
from collections import defaultdict

from firmware_host.simulator.panel import EmulatedPanel

# As hw/README.md wires them.
BUTTON, LED = 17, 27
SERVO = ("pwm", 0)  # GPIO12
OLED = 0x3C


class Trace(list):
    """One signal, as (time, value) at each change."""

    @property
    def now(self):
        return self[-1][1] if self else None

    def note(self, time, value):
        if not self or value != self.now:
            self.append((time, value))

    def at(self, time):
        return next((value for since, value in reversed(self) if since <= time), None)

    def during(self, start, end):
        """Every value that it had."""
        return [self.at(start), *(value for since, value in self if start < since <= end)]


class Wire:
    def __init__(self, log):
        self.time = 0.0  # of the latest record
        self.statuses = Trace()
        self.pictures = Trace()  # the panel's pixels, as the bytes of a Pillow image
        self.levels = defaultdict(Trace)  # by GPIO line
        self.pulses = defaultdict(Trace)  # microseconds by ("pwm" or "fan", channel); 0 is none
        self.periods = set()  # microseconds, of any pulses sent
        self.grounded = Trace()  # a bit for each line that a switch holds low
        self.panel = EmulatedPanel("ssd1306")
        self._log, self._read = log, 0

    @property
    def status(self):
        return self.statuses.now

    def forget_the_past(self):
        """For when the service has stopped: what follows is then all the next one's."""
        self.catch_up()
        for trace in (self.statuses, self.pictures, self.pulses, self.levels, self.periods):
            trace.clear()

    def catch_up(self):
        with self._log.open("rb") as log:
            log.seek(self._read)
            *lines, _half_written = log.read().split(b"\n")
        for line in lines:
            self._read += len(line) + 1
            microseconds, kind, details = line.decode().split(" ", 2)
            self.time = int(microseconds) / 1e6
            self._take(kind, details)

    def _take(self, kind, details):
        match kind:
            case "status" if details:
                self.statuses.note(self.time, json.loads(details))
            case "i2c" if details:  # a probe is an empty message
                self.panel.receive(OLED, bytes.fromhex(details))
                self.pictures.note(self.time, self.panel.image().tobytes())
            case "gpio":
                line, level = map(int, details.split())
                self.levels[line].note(self.time, level)
            case "pwm" | "fan":
                channel, period_ns, pulse_ns = map(int, details.split())
                self.pulses[kind, channel].note(self.time, pulse_ns / 1000)
                self.periods |= {period_ns / 1000} if pulse_ns else set()
            case "grounded":
                self.grounded.note(self.time, int(details))
