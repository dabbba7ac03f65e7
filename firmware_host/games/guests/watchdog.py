"""Interrupts a call that takes too long, in whichever thread it was made."""

import ctypes
import signal
import threading
import time
from collections.abc import Callable
from typing import TypeVar

LOOK_EVERY = 0.1
NUDGE = signal.SIGURG  # which is ignored where it has no handler

Result = TypeVar("Result")


class Overdue(BaseException):
    """Not an Exception, so that a game's own `except` does not swallow it."""


_deadlines: dict[int, float] = {}  # by thread
_lock, _has_work = threading.Lock(), threading.Event()
_thread: threading.Thread | None = None


def within(seconds: float, call: Callable[[], Result]) -> Result:
    """Raises Overdue from inside the call. One made inside another has that one's deadline."""
    if (me := threading.get_ident()) in _deadlines:
        return call()
    try:
        _deadlines[me] = time.monotonic() + seconds
        if not (_has_work.is_set() and _thread and _thread.is_alive()):
            _wake()
        return call()
    finally:
        while me in _deadlines:
            try:
                with _lock:
                    _raise_in(me, None) if time.monotonic() > _deadlines[me] else None
                    del _deadlines[me]
            except Overdue:  # which came just too late to matter
                continue


def _wake() -> None:
    global _thread
    with _lock:
        if threading.current_thread() is threading.main_thread():
            signal.signal(NUDGE, lambda *_: None)
        if not (_thread and _thread.is_alive()):
            _thread = threading.Thread(target=_watch, name="watchdog", daemon=True)
            _thread.start()
        _has_work.set()


def _watch() -> None:
    while _has_work.wait():
        time.sleep(LOOK_EVERY)
        _has_work.clear()  # first, so that a call which begins now sets it again
        with _lock:
            for thread, deadline in list(_deadlines.items()):
                _has_work.set()
                if time.monotonic() > deadline:
                    _raise_in(thread, Overdue)
                    signal.pthread_kill(thread, NUDGE)  # which ends a sleep, in the main thread


def _raise_in(thread: int, error: type[BaseException] | None) -> None:
    """None withdraws one that has not yet arrived."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread), error and ctypes.py_object(error)
    )
