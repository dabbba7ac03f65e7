"""Follows each die from look to look: how long it has lain still, and what the looks agree on."""

from collections import deque

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from firmware_host.readers.camera.motion import Thumbnail
from firmware_host.readers.camera.networks import Location
from firmware_host.readers.camera.recogniser import SeenDie

# In edges. A resting die's centre is measured less exactly than its pips are.
CENTRE_SLACK, PIP_SLACK = 0.25, 0.08
MISSED_SECONDS = 0.3  # A die may go unseen for so long and keep its track.
VOTING_LOOKS = 8
REST = 0.24  # Seconds after which a die will not turn over: two looks, at five a second.


class DieInPicture(Struct, frozen=True):
    """A die and the picture that it was seen in, so that the camera's moves can be allowed for."""

    die: SeenDie
    picture: Thumbnail

    def location_in(self, now: Thumbnail) -> Location:
        (x, y), then = now.shift_since(self.picture), self.die.location
        return Location(then.x + x, then.y + y, then.size)

    def is_near(self, die: SeenDie, now: Thumbnail, edges: float) -> bool:
        """Either way, since the camera's shift is only a guess."""
        return (
            die.location.distance(self.die.location) < edges
            or die.location.distance(self.location_in(now)) < edges
        )


class Track:
    """One die, for as long as it stays in one place."""

    def __init__(self, first: DieInPicture, since: float) -> None:
        self._anchor, self._since = first, since
        self._looks: deque[SeenDie] = deque(maxlen=VOTING_LOOKS)
        self._has_turned_over = False
        self.seen_at = since

    @property
    def still_for(self) -> float:
        return self.seen_at - self._since if len(self._looks) > 1 else 0

    @property
    def die(self) -> SeenDie:
        """Sure if half of the looks were, and hardly any was sure of another face."""
        face = max(
            (look.face for look in self._looks),
            key=lambda face: sum(1 + 2 * look.sure for look in self._looks if look.face == face),
        )
        agreeing = [look for look in self._looks if look.face == face]
        sure = sum(look.sure for look in agreeing)
        against = sum(look.sure for look in self._looks) - sure
        agreed = len(agreeing) > len(self._looks) / 2 and sure >= len(self._looks) / 2
        return replace(self._looks[-1], face=face, sure=agreed and sure > 4 * against)

    def continues_as(self, die: SeenDie, picture: Thumbnail) -> bool:
        first = self._anchor.die
        if die.face != first.face:
            return die.location.distance(first.location) < CENTRE_SLACK
        return self._anchor.is_near(die, picture, CENTRE_SLACK) and not _turned(first, die)

    def add(self, look: DieInPicture, since: float, now: float) -> None:
        die = look.die
        # As it lands, a die can be sure and wrong. That is forgiven once.
        landing = self.still_for < REST and not self._has_turned_over
        if landing and die.sure and any(old.sure and old.face != die.face for old in self._looks):
            self._looks.clear()
            self._anchor, self._since, self._has_turned_over = look, since, True
        self._looks.append(die)
        self.seen_at = now


class DiceTracker:
    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self._looked_at = -np.inf
        self.missing: list[Track] = []  # Lay still a moment ago, but the last look missed them.

    def follow(self, dice: tuple[SeenDie, ...], picture: Thumbnail, now: float) -> list[Track]:
        """The track of each of these dice."""
        left, tracks = list(self._tracks), []
        # A die that has just stopped did so, on average, halfway between two looks.
        since = now - min(now - self._looked_at, 0.2) / 2
        for die in dice:
            track = next((track for track in left if track.continues_as(die, picture)), None)
            if track:
                left.remove(track)
            look = DieInPicture(die, picture)
            tracks.append(track or Track(look, since))
            tracks[-1].add(look, since, now)
        self.missing = [
            track
            for track in left
            if track.still_for
            and now - track.seen_at < MISSED_SECONDS
            and all(track.die.location.distance(die.location) > 0.7 for die in dice)
        ]
        self._tracks, self._looked_at = tracks + self.missing, now
        return tracks


def _turned(before: SeenDie, after: SeenDie) -> bool:
    """Whether the same face has spun or tilted where it lies."""
    if not (before.sure and after.sure and len(before.pips) == len(after.pips)):
        return False
    then, now = (np.array(die.pips) - np.mean(die.pips, axis=0) for die in (before, after))
    apart = np.linalg.norm(then[:, None] - now, axis=2).min(axis=1)
    return bool(apart.mean() > PIP_SLACK * after.location.size)
