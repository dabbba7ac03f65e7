"""Swap one name in a library that offers no other way in."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def substituted(owner: object, name: str, stand_in: object) -> Iterator[None]:
    """unittest.mock.patch does this too, but it imports asyncio, which slows the start."""
    original = getattr(owner, name)
    setattr(owner, name, stand_in)
    try:
        yield
    finally:
        setattr(owner, name, original)
