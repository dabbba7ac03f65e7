"""The standard streams carry scripts and the status, so a guest's code is given others."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, TextIO, TypeVar

from firmware_host.games.guests.expectations import Unfit

Result = TypeVar("Result")


class _Console:
    """Standard error, and no keyboard."""

    def __getattr__(self, name: str) -> object:
        return getattr(sys.stderr, name)

    def write(self, text: str) -> None:
        with suppress(OSError):
            sys.stderr.write(text)

    def read(self, *_: object) -> NoReturn:
        raise Unfit("the box has no keyboard. Ask with a prompt, such as Choose")

    readline = read

    def close(self) -> None:
        """As `exit()` does to standard input."""


_lock = threading.Lock()
_threads: set[int] = set()  # that are in a guest's code
_ours: list[TextIO] = []


def at_its_own_console(call: Callable[[], Result]) -> Result:
    if (me := threading.get_ident()) in _threads:
        return call()
    with _lock:
        if not _threads:
            _ours[:] = sys.stdin, sys.stdout
            sys.stdin = sys.stdout = _Console()
        _threads.add(me)
    try:
        return call()
    finally:
        with _lock:
            _threads.remove(me)
            if not _threads:
                sys.stdin, sys.stdout = _ours
