"""Turns the button's raw edges into presses, taps and holds.

A press counts from its first edge, so the box answers at once. It ends only when the contact
has stayed open for DEBOUNCE, which swallows the bounces at both ends.
"""

from math import inf
from typing import Literal

DEBOUNCE = 0.03


class Gestures:
    def __init__(self) -> None:
        self.pressed_at: float | None = None
        self.opened_at = -inf
        self.bounces = 0
        self._closed = False
        self._spent = False

    @property
    def live_since(self) -> float | None:
        """When the press began, if it may still become a tap or a hold."""
        return None if self._spent else self.pressed_at

    def edge(self, down: bool, now: float) -> bool:
        """Note an edge, and say whether it begins a press."""
        if down == self._closed:
            return False
        self._closed = down
        if not down:
            self.opened_at = now
            return False
        if self.pressed_at is not None:
            self.bounces += 1
            return False
        self.pressed_at, self._spent = now, False
        return True

    def spend(self) -> None:
        """Make the rest of this press mean nothing."""
        self._spent = True

    def deadline(self, hold_seconds: float) -> float:
        if self.pressed_at is None:
            return inf
        if not self._closed:
            return self.opened_at + DEBOUNCE
        return inf if self._spent else self.pressed_at + hold_seconds

    def expire(self) -> Literal["tap", "hold"] | None:
        """The deadline has come: say what the press turned out to be."""
        if self._closed:
            self.spend()
            return "hold"
        self.pressed_at = None
        return None if self._spent else "tap"
