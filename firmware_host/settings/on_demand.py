"""A setting whose value is in files of its own, such as a board or a deck."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Generic, TypeVar

from firmware_host.settings.reading.shipped import is_shipped

Content = TypeVar("Content")


class OnDemand(Generic[Content]):
    """Ours are read when first needed. Anyone else's are read now, so that a mistake shows now."""

    def __init__(self, read: Callable[[], Content], files: Iterable[Path]) -> None:
        self.get: Callable[[], Content] = cache(read)
        if not all(map(is_shipped, files)):
            self.get()

    def __eq__(self, other: object) -> bool:
        return other is self or (isinstance(other, OnDemand) and self.get() == other.get())
