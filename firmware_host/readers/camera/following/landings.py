"""Watches what goes on while dice arrive: where the hands were, and whether any die tumbled."""

import math

from msgspec import Struct

from firmware_host.readers.camera.following.hands import Hands
from firmware_host.readers.camera.following.motion import moving_things
from firmware_host.readers.camera.following.tracking import Track
from firmware_host.readers.camera.networks import Location
from firmware_host.readers.camera.recogniser import LIKELY

JUST_NOW = 0.3  # Seconds: the look before, at five a second.
HAND_NEAR = 1.5  # Edges.


class Landing(Struct, frozen=True):
    """What was going on when a die was first seen in its new place."""

    at: float
    hand_near: bool  # Then, or just before.
    uncovered: bool  # A hand had been right over it.
    tumbled_at: float  # When a die was last seen tumbling, clear of any hand.


class Landings:
    def __init__(self) -> None:
        self.of: dict[Track, Landing] = {}  # For each die that has yet to come to rest.
        self.anything_moves = self.die_moves = False  # Apart from the dice that were found.
        self.stirred_at = -math.inf  # When there was last a sign of a die too blurred to read.
        self._looks: list[tuple[float, Hands]] = []
        self._tumbled_at = -math.inf

    @property
    def hands_before(self) -> Hands:
        """In the look before this one, however long ago that was."""
        return self._looks[-2:][0][1]

    def watch(self, hands: Hands, dice: list[Location], now: float) -> None:
        recent = [look for look in self._looks if now - look[0] < JUST_NOW]
        self._looks = [*(recent or self._looks[-1:]), (now, hands)]
        self.anything_moves, self.die_moves = moving_things(
            self.hands_before.picture,
            hands.picture,
            dice + [track.die.location for track in self.of],
            self.hands_before.covers | hands.covers,
        )
        if self.die_moves:
            self._tumbled_at = now
        if self.die_moves or hands.unread_die:
            self.stirred_at = now

    def note(self, loose: list[Track], strangers: list[Track]) -> None:
        """Of the loose dice, the strangers show a face that no missing die had."""
        (now, hands), earlier = self._looks[-1], [hands for _, hands in self._looks[:-1]]
        new = [track for track in loose if track not in self.of]
        tumbling = {
            track
            for track in new
            if track in strangers and track.die.presence > LIKELY
            if not hands.reach(track.die.location, 1)
        }
        for track in new:
            place = track.die.location
            self.of[track] = Landing(
                at=now,
                hand_near=any(then.reach(place, HAND_NEAR) for then in (*earlier, hands)),
                uncovered=any(then.are_over(place) for then in earlier),
                tumbled_at=now if tumbling - {track} else self._tumbled_at,
            )
        if tumbling:
            self._tumbled_at = now
        if any(not (track.die.sure or hands.hold(track.die)) for track in new):
            self.stirred_at = now
