"""The date, on a Pi that has no clock of its own and may have no network. A phone can tell it."""

import sys
import time
from collections.abc import Callable

TIME_ERROR = 5  # adjtimex's answer while nothing keeps the kernel's clock right
BELIEVABLE = range(1_750_000_000, 4_100_000_000)  # from 2025 to 2099
NEAR_ENOUGH = 60


class WallClock:
    """The system's own is left alone, so this needs no privilege."""

    def __init__(self, steady: Callable[[], float]) -> None:
        self._steady = steady
        self._told: float | None = None  # the time at which the steady clock read nothing

    def now(self) -> float:
        if self._told is None or is_synchronised():
            return time.time()
        return self._told + self._steady()

    def correct(self, now: int) -> int:
        """Gives the seconds by which it has been put forward."""
        shift = round(now - self.now())
        if now not in BELIEVABLE or abs(shift) < NEAR_ENOUGH or is_synchronised():
            return 0
        self._told = now - self._steady()
        return shift


def is_synchronised() -> bool:
    import ctypes

    # With all its fields zero, the call only reads.
    query = ctypes.create_string_buffer(512)
    return sys.platform != "linux" or int(ctypes.CDLL(None).adjtimex(query)) != TIME_ERROR


def as_date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(seconds))
