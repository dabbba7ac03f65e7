"""A bounded queue with a thread of its own, between the loop and a listener who may be slow."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Condition, Thread
from typing import Generic, TypeVar

Item = TypeVar("Item")

PARTING_SECONDS = 1.0


class Outlet(Generic[Item]):
    """Delivers items in order. A listener who is `capacity` behind misses the oldest.

    `deliver` may block for ever. If it raises OSError, only that item is lost.
    """

    def __init__(self, name: str, deliver: Callable[[Item], None], *, capacity: int) -> None:
        self._deliver = deliver
        self._waiting: deque[Item] = deque(maxlen=capacity)
        self._changed = Condition()
        self._closed = False
        self._thread = Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def put(self, item: Item) -> None:
        """Never waits for the listener. Safe from any thread."""
        with self._changed:
            self._waiting.append(item)
            self._changed.notify()

    def close(self, patience: float = PARTING_SECONDS) -> None:
        """Give what still waits this long to be delivered."""
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join(patience)

    def _run(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if not self._waiting:
                    return
                item = self._waiting.popleft()
            with suppress(OSError):
                self._deliver(item)
