"""The kernel's GPIO chips, which the imitations of gpiod and lgpio both work on."""

import errno
import time
from types import SimpleNamespace

from tests.fakes.pi_pwm import refuse


class FakeGpio:
    def __init__(self, labels, header, may_open):
        self.labels = labels  # by chip number
        self.header = header
        self.may_open = may_open
        self.clock = time.monotonic  # which stamps the edges
        self.busy = set()  # header pins that another program holds
        self.grounded = set()  # header pins that a switch ties to ground
        self.ever_claimed = set()
        self.open_chips = 0
        self.lines = {}  # by (chip, pin), while claimed

    def open(self, chip):
        if chip not in self.labels:
            refuse(errno.ENOENT)
        if not self.may_open():
            refuse(errno.EACCES)
        self.open_chips += 1

    def holder(self, chip, pin):
        if chip == self.header and pin in self.busy:
            return "another program"
        return self.lines[chip, pin].consumer if (chip, pin) in self.lines else None

    def claim(self, chip, pin, consumer):
        if self.holder(chip, pin):
            refuse(errno.EBUSY)
        if chip == self.header:
            self.ever_claimed.add(pin)
        self.lines[chip, pin] = SimpleNamespace(
            consumer=consumer, is_output=False, pulled_up=False, driven=0, on_edge=None
        )
        return self.lines[chip, pin]

    def level(self, pin, chip=None):
        """What a meter on this pin reads."""
        chip = self.header if chip is None else chip
        line = self.lines.get((chip, pin))
        if line is None or (chip == self.header and pin in self.grounded):
            return 0
        return line.driven if line.is_output else int(line.pulled_up)

    def ground(self, pin, closed, at=None):
        """Returns once the edge has been heard, which may be well after `at`."""
        before = self.level(pin)
        (self.grounded.add if closed else self.grounded.discard)(pin)
        if self.level(pin) != before and (on_edge := self.lines[self.header, pin].on_edge):
            on_edge(self.level(pin), round((self.clock() if at is None else at) * 1e9))
