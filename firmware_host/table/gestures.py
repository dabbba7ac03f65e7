"""Turns the button's raw edges into presses, taps and holds.

A press counts from its first edge, so the box answers at once. It ends only when the contact
has stayed open for DEBOUNCE, which swallows the bounces at both ends. If the contact was never
closed for as long as SPIKE, it was electrical noise and no press at all.
"""

from math import inf
from typing import Literal

DEBOUNCE = 0.03
SPIKE = 0.01


class Gestures:
    def __init__(self) -> None:
        self.pressed_at: float | None = None
        self.released_at = -inf  # the end of the last true press
        self.bounces = 0
        self.may_tap = self.may_hold = False  # what the press under way can still become
        self._closed = self._is_firm = False
        self._edge_at = -inf

    def edge(self, down: bool, at: float) -> bool:
        """Note an edge, and say whether it begins a press."""
        if down == self._closed:
            return False
        lasted, self._edge_at, self._closed = at - self._edge_at, at, down
        if not down:
            # Only a script's bare edges take no time at all, and they are meant.
            self._is_firm |= lasted == 0 or round(lasted, 6) >= SPIKE
            return False
        if self.pressed_at is not None:
            self.bounces += 1
            return False
        self.pressed_at, self.may_tap, self.may_hold, self._is_firm = at, True, True, False
        return True

    def spend(self) -> None:
        """Make the rest of this press mean nothing."""
        self.may_tap = self.may_hold = False

    def deadline(self, hold_seconds: float) -> float:
        if self.pressed_at is None:
            return inf
        if not self._closed:
            return self._edge_at + DEBOUNCE
        return self.pressed_at + hold_seconds if self.may_hold else inf

    def expire(self) -> Literal["tap", "hold", "spike"] | None:
        """The deadline has come: say what the press turned out to be."""
        may_tap = self.may_tap
        self.spend()
        if self._closed:
            return "hold"
        self.pressed_at = None
        if not self._is_firm:
            return "spike"
        self.released_at = self._edge_at
        return "tap" if may_tap else None
