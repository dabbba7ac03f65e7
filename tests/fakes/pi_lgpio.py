"""The lgpio module, for gpiozero's real factory to run on. Each public name is the real one's."""

from itertools import count
from types import SimpleNamespace

OUTPUT = 2  # a bit of a line's mode


class LgpioError(Exception):
    def __init__(self, value):
        self.value = value

    def __str__(self):
        return repr(self.value)


class FakeLgpio:
    error = LgpioError
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    GPIO_BUSY, CANNOT_OPEN_CHIP = -79, -78

    def __init__(self, kernel):
        self._kernel = kernel
        self._chips = {}  # by handle
        self._claims = {}  # by (handle, gpio)
        self._callback_thread_alive = True
        self._handles = count()

    def error_text(self, errnum):
        return {self.GPIO_BUSY: "GPIO busy", self.CANNOT_OPEN_CHIP: "can not open gpiochip"}[errnum]

    def gpiochip_open(self, gpiochip):
        try:
            self._kernel.open(gpiochip)
        except OSError:
            raise LgpioError(self.error_text(self.CANNOT_OPEN_CHIP)) from None
        handle = next(self._handles)
        self._chips[handle] = gpiochip
        return handle

    def gpiochip_close(self, handle):
        for gpio in [gpio for holder, gpio in self._claims if holder == handle]:
            self.gpio_free(handle, gpio)
        del self._chips[handle]
        self._kernel.open_chips -= 1

    def gpio_get_chip_info(self, handle):
        chip = self._chips[handle]
        return [0, 54, f"gpiochip{chip}", self._kernel.labels[chip]]

    def gpio_claim_input(self, handle, gpio, lFlags=0):
        self._claim(handle, gpio, lFlags)

    def gpio_claim_output(self, handle, gpio, level=0, lFlags=0):
        self._claim(handle, gpio, lFlags | OUTPUT).driven = level

    def gpio_claim_alert(self, handle, gpio, eFlags, lFlags=0):
        self._claim(handle, gpio, lFlags).alerts = eFlags == self.BOTH_EDGES

    def gpio_free(self, handle, gpio):
        del self._claims[handle, gpio], self._kernel.lines[self._chips[handle], gpio]

    def gpio_get_mode(self, handle, gpio):
        return self._claims[handle, gpio].mode

    def gpio_read(self, handle, gpio):
        return self._kernel.level(gpio, self._chips[handle])

    def gpio_write(self, handle, gpio, level):
        self._claims[handle, gpio].driven = int(level)

    def gpio_set_debounce_micros(self, handle, gpio, debounce_micros):
        self._claims[handle, gpio].debounce_us = debounce_micros

    def callback(self, handle, gpio, edge=RISING_EDGE, func=None):
        def call(level, nanoseconds):
            if line.alerts and self._callback_thread_alive:
                try:
                    func(self._chips[handle], gpio, level, nanoseconds)
                except Exception:
                    self._callback_thread_alive = False  # as lgpio's one thread dies, for good

        line = self._claims[handle, gpio]
        line.on_edge = call
        return SimpleNamespace(cancel=lambda: setattr(line, "on_edge", None))

    def _claim(self, handle, gpio, mode):
        if (handle, gpio) not in self._claims:
            try:
                self._claims[handle, gpio] = self._kernel.claim(self._chips[handle], gpio, "lg")
            except OSError:
                raise LgpioError(self.error_text(self.GPIO_BUSY)) from None
        line = self._claims[handle, gpio]
        line.mode, line.alerts, line.driven = mode, False, 0
        line.is_output, line.pulled_up = bool(mode & OUTPUT), bool(mode & self.SET_PULL_UP)
        return line
