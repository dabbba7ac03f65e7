"""The lgpio module, over GPIO chips that exist only here. gpiozero's real factory runs on it."""

from itertools import count
from types import SimpleNamespace

OUTPUT = 2  # a bit of a line's mode


class LgpioError(Exception):
    def __str__(self):
        return repr(self.args[0])  # lgpio's messages come in quotes


class FakeLgpio:
    error = LgpioError
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128

    def __init__(self, labels, header, may_open):
        self.labels = labels  # by chip number
        self.header = header
        self.may_open = may_open
        self.busy = set()  # header pins that another program holds
        self.grounded = set()  # header pins that a switch ties to ground
        self.ever_claimed = set()
        self.debounce_us = {}
        self.handles = {}
        self.lines = {}  # by (chip, pin), while claimed
        self._callbacks = []
        self._callback_thread_alive = True
        self._numbers = count()

    def level(self, pin):
        """What a meter on this header pin reads."""
        return self._level(self.header, pin)

    def ground(self, pin, closed):
        before = self.level(pin)
        (self.grounded.add if closed else self.grounded.discard)(pin)
        line = self.lines.get((self.header, pin))
        if self.level(pin) == before or not line.alerts:
            return
        for callback in self._callbacks:
            if callback.line == (self.header, pin) and self._callback_thread_alive:
                try:
                    callback.function(self.header, pin, self.level(pin), 0)
                except Exception:
                    self._callback_thread_alive = False  # as lgpio's one thread dies, for good

    def gpiochip_open(self, chip):
        if chip not in self.labels or not self.may_open():
            raise LgpioError("can not open gpiochip")
        handle = next(self._numbers)
        self.handles[handle] = chip
        return handle

    def gpiochip_close(self, handle):
        del self.handles[handle]
        self.lines = {key: line for key, line in self.lines.items() if line.handle != handle}

    def gpio_get_chip_info(self, handle):
        chip = self.handles[handle]
        return [0, 54, f"gpiochip{chip}", self.labels[chip]]

    def gpio_claim_input(self, handle, pin, flags=0):
        self._claim(handle, pin, flags)

    def gpio_claim_output(self, handle, pin, level=0, flags=0):
        self._claim(handle, pin, flags | OUTPUT).level = level

    def gpio_claim_alert(self, handle, pin, edges, flags=0):
        self._claim(handle, pin, flags).alerts = edges == self.BOTH_EDGES

    def gpio_free(self, handle, pin):
        del self.lines[self.handles[handle], pin]

    def gpio_get_mode(self, handle, pin):
        return self.lines[self.handles[handle], pin].mode

    def gpio_read(self, handle, pin):
        return self._level(self.handles[handle], pin)

    def gpio_write(self, handle, pin, level):
        self.lines[self.handles[handle], pin].level = int(level)

    def gpio_set_debounce_micros(self, handle, pin, micros):
        self.debounce_us[pin] = micros

    def callback(self, handle, pin, edges, function):
        callback = SimpleNamespace(line=(self.handles[handle], pin), function=function)
        callback.cancel = lambda: self._callbacks.remove(callback)
        self._callbacks.append(callback)
        return callback

    def _claim(self, handle, pin, mode):
        chip = self.handles[handle]
        holder = self.lines.get((chip, pin))
        if (chip == self.header and pin in self.busy) or (holder and holder.handle != handle):
            raise LgpioError("GPIO busy")
        if chip == self.header:
            self.ever_claimed.add(pin)
        line = SimpleNamespace(handle=handle, mode=mode, level=0, alerts=False)
        self.lines[chip, pin] = line
        return line

    def _level(self, chip, pin):
        line = self.lines.get((chip, pin))
        if line is None or (chip == self.header and pin in self.grounded):
            return 0
        return line.level if line.mode & OUTPUT else int(bool(line.mode & self.SET_PULL_UP))
