"""Follows each die from look to look: how long it has lain still, and what the looks agree on."""

from collections import deque

import cv2
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from firmware_host.readers.camera.following.motion import Thumbnail, likeness
from firmware_host.readers.camera.networks import CloseUp, Location, Pixels
from firmware_host.readers.camera.recogniser import LIKELY, SeenDie

# In edges. A resting die's centre is measured less exactly than its pips are.
CENTRE_SLACK, PIP_SLACK = 0.25, 0.08
MISSED_SECONDS = 0.3  # A die may go unseen for so long and keep its track.
VOTING_LOOKS = 8
STEADY = 0.75  # The likeness from look to look of a face that is not spinning.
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


class Look(DieInPicture, frozen=True):
    at: float
    since: float  # When the die stopped, if it had not by the look before.
    close_up: Pixels

    def still_shows(self, later: "Look") -> bool:
        then, now = self.die, later.die
        if not (then.sure and now.sure and then.face == now.face) and _has_changed(self, later):
            return False  # It spins, or has tipped over. A mere misreading changes no pixels.
        if then.face != now.face:
            return now.location.distance(then.location) < CENTRE_SLACK
        return self.is_near(now, later.picture, CENTRE_SLACK) and not _turned(then, now)


class Track:
    """One die, for as long as it stays in about one place."""

    def __init__(self, first: Look) -> None:
        self._anchor = self.last = first  # The die has not moved between these two.
        self._looks = deque([first.die], VOTING_LOOKS)
        self._has_turned_over = False

    @property
    def still_for(self) -> float:
        return 0 if self.last is self._anchor else self.last.at - self._anchor.since

    @property
    def has_rested(self) -> bool:
        return self.still_for >= REST

    @property
    def is_legible(self) -> bool:
        """Whether its looks are of a die, and show one face or clear ones. A spinner's do not."""
        face = self.die.face
        clear = [
            look.presence > LIKELY and (look.sure or look.face == face) for look in self._looks
        ]
        return sum(clear) > 0.75 * len(clear)

    @property
    def as_voted(self) -> DieInPicture:
        return DieInPicture(self.die, self.last.picture)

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

    def extend(self, look: Look) -> bool:
        """Add this look, if it is of the same die."""
        if not self._anchor.still_shows(look):
            if not self.last.still_shows(look):
                return False
            self._anchor = self.last  # It was still sliding or rocking.
        # As it lands, a die can be sure and wrong. That is forgiven once.
        disputed = any(old.sure and old.face != look.die.face for old in self._looks)
        if disputed and look.die.sure and self.still_for < REST and not self._has_turned_over:
            self._looks.clear()
            self._anchor, self._has_turned_over = look, True
        self._looks.append(look.die)
        self.last = look
        return True


class DiceTracker:
    def __init__(self) -> None:
        self._tracks: list[Track] = []
        self._looked_at, self._in_view = -np.inf, 0
        self._counts: list[tuple[float, int]] = []  # Each recent look's time and sure dice.

    @property
    def just_lost(self) -> int:
        """How many fewer dice there are than a moment ago."""
        return max((count for _, count in self._counts), default=0) - self._in_view

    def follow(
        self, dice: tuple[SeenDie, ...], frame: Pixels, picture: Thumbnail, now: float
    ) -> list[Track]:
        """The track of each of these dice."""
        left, tracks = list(self._tracks), []
        # A die that has just stopped did so, on average, halfway between two looks.
        since = now - min(now - self._looked_at, 0.2) / 2
        for die in dice:
            look = Look(
                die, picture, now, since, cv2.blur(CloseUp(die.location).cut(frame), (3, 3))
            )
            track = next((track for track in left if track.extend(look)), None)
            if track:
                left.remove(track)
            tracks.append(track or Track(look))
        missed = [
            track
            for track in left
            if track.still_for
            and now - track.last.at < MISSED_SECONDS
            and all(track.die.location.distance(die.location) > 0.7 for die in dice)
        ]
        self._tracks, self._looked_at, self._in_view = tracks + missed, now, len(dice)
        self._counts = [(at, count) for at, count in self._counts if now - at < MISSED_SECONDS]
        self._counts.append((now, sum(die.sure for die in dice)))
        return tracks


def _has_changed(before: Look, after: Look) -> bool:
    """Only the middle of a close-up is the die's face."""
    return likeness(before.close_up[6:-6, 6:-6], after.close_up[10:-10, 10:-10]) < STEADY


def _turned(before: SeenDie, after: SeenDie) -> bool:
    """Whether the same face has spun or tilted where it lies."""
    if not (before.sure and after.sure and len(before.pips) == len(after.pips)):
        return False
    then, now = (np.array(die.pips) - np.mean(die.pips, axis=0) for die in (before, after))
    apart = np.linalg.norm(then[:, None] - now, axis=2).min(axis=1)
    return bool(apart.mean() > PIP_SLACK * after.location.size)
