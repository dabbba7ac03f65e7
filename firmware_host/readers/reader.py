"""What the daemon needs from a dice reader."""

from collections.abc import Callable
from typing import Protocol

from firmware_host.table.inputs import ReaderNews

# Called from the reader's thread. It only queues, so it never blocks or raises.
Report = Callable[[ReaderNews], None]


class Reader(Protocol):
    """The daemon gives `run` a thread and calls the rest from its loop, so they must not block."""

    def run(self) -> None:
        """Report each throw once, and each change of link, until stopped."""

    def expect(self, dice: int | None, *, may_keep: bool = False) -> None:
        """A new roll of this many dice is awaited, or none is.

        With `may_keep`, so many are in play, and any number of them from 1 up may be thrown.
        """

    def read_now(self) -> None:
        """Report what lies on the table without waiting for a throw, if the reader can."""

    def stop(self) -> None:
        """Make `run` return soon."""
