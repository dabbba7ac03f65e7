"""Where the seats are for the pointer, and how it sweeps to one.

Angles are degrees clockwise from the pointer's START end.
"""

from typing import Literal

from msgspec import Struct

from firmware_host.rules.seats import MAX_PLAYERS

LOWEST_PULSE, HIGHEST_PULSE = 500, 2500  # microseconds; beyond these a servo hits its stops
LEAST_PULSE_SPAN = 300
SHORTEST_SPIN = 2.5  # seconds


class Sweep(Struct, frozen=True):
    """A spin. A servo cannot wrap round, so it bounces between two ends while it slows."""

    low: float
    high: float
    start: float
    distance: float  # signed, as if there were no ends
    seconds: float

    def angle(self, age: float) -> float:
        left = 1 - min(age / self.seconds, 1)
        span = self.high - self.low
        unfolded = (self.start - self.low + self.distance * (1 - left * left)) % (2 * span)
        return self.high - abs(unfolded - span)


class Dial(Struct, frozen=True):
    layout: Literal["dial", "table"]
    travel: float
    start_pulse: int
    end_pulse: int
    speed: float
    seat_angles: tuple[float, ...] = ()

    @property
    def parked(self) -> float:
        """The pulse for the middle of the travel."""
        return self.pulse(self.travel / 2)

    def angle(self, seat: int, players: int = MAX_PLAYERS) -> float:
        if seat < len(self.seat_angles):
            return self.seat_angles[seat]
        if self.layout == "table":
            return min(360 * seat / players, self.travel)
        return self.travel * (seat + 0.5) / MAX_PLAYERS

    def pulse(self, angle: float) -> float:
        return self.start_pulse + (self.end_pulse - self.start_pulse) * angle / self.travel

    def angle_of(self, pulse: float) -> float:
        return self.travel * (pulse - self.start_pulse) / (self.end_pulse - self.start_pulse)

    def sweep(self, spinner: int, chosen: int, players: int) -> Sweep:
        low, high = 0.0, min(self.travel, max((360.0, *self.seat_angles)))
        start, end = self.angle(spinner, players), self.angle(chosen, players)
        lap = 2 * (high - low)
        # Every way of reaching the seat, straight or off an end; the shortest long one wins.
        ways = [side * end + laps * lap - start for side in (1, -1) for laps in range(-8, 9)]
        distance = min((way for way in ways if abs(way) >= self.speed), key=abs)
        # Slowing evenly, the pointer sets off at twice its mean speed.
        return Sweep(low, high, start, distance, max(SHORTEST_SPIN, 2 * abs(distance) / self.speed))
