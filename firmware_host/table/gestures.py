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
        self.may_tap = self.may_hold = False  # what the press under way can still become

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
        self.pressed_at, self.may_tap, self.may_hold = now, True, True
        return True

    def spend(self) -> None:
        """Make the rest of this press mean nothing."""
        self.may_tap = self.may_hold = False

    def deadline(self, hold_seconds: float) -> float:
        if self.pressed_at is None:
            return inf
        if not self._closed:
            return self.opened_at + DEBOUNCE
        return self.pressed_at + hold_seconds if self.may_hold else inf

    def expire(self) -> Literal["tap", "hold"] | None:
        """The deadline has come: say what the press turned out to be."""
        may_tap = self.may_tap
        self.spend()
        if self._closed:
            return "hold"
        self.pressed_at = None
        return "tap" if may_tap else None
