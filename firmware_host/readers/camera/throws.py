"""Turns a stream of frames into one reading for each throw.

Motion is watched in a thumbnail. Once it stops, the picture is read until two looks agree. The
throw is then whichever dice were not lying there already, so a hand or a lamp scores nothing.
"""

import math
from collections.abc import Callable
from itertools import combinations

from firmware_host.readers.camera import motion
from firmware_host.readers.camera.networks import Picture
from firmware_host.readers.camera.sight import Die, Sight, faces_of
from firmware_host.table.inputs import Reading

STILL_SECONDS = 0.35
STILL_FRAMES = 5  # More than a camera's driver keeps queued, so stale frames cannot pass for rest.
MOST_LOOKS = 4
PATIENCE_SECONDS = 1.5  # How long "read now" waits for stillness.
# How far a die may have moved, in edges: on its own, and when the whole tray is knocked.
UNMOVED, JOGGED = 0.25, 0.7


class ThrowWatcher:
    def __init__(self, look: Callable[[Picture, int | None], Sight]) -> None:
        self._look = look
        self._expected: int | None = None
        self._answer_by: float | None = None  # Set while "read now" awaits its answer.

        self._anchor: Picture | None = None  # The thumbnail when the stillness began.
        self._still_since = 0.0
        self._still_frames = 0
        self._looks: list[Sight] | None = []  # None once this stillness has been dealt with.

        self._table: Picture | None = None  # The thumbnail of the last throw, or of the start.
        self._lying: list[Die] = []  # Dice that are no longer a throw.
        self._miscounted: list[Die] = []  # Reported, but more may join them or one be taken away.
        self._scored: list[Die] = []

    def expect(self, dice: int | None) -> None:
        self._expected = dice
        self._lying += self._miscounted
        self._miscounted = []

    def read_now(self) -> None:
        if self._answer_by is None:
            self._answer_by, self._anchor = math.inf, None

    def see(self, frame: Picture, now: float) -> Reading | None:
        if self._answer_by is not None:
            self._answer_by = min(self._answer_by, now + PATIENCE_SECONDS)
        small = motion.thumbnail(frame)
        if self._anchor is None or motion.moved(self._anchor, small):
            self._anchor, self._still_since, self._still_frames, self._looks = small, now, 0, []
            if self._table is not None:
                self._forget_lifted(frame, self._table, small)
            if self._answer_by is not None and now > self._answer_by:
                return self._answer(Sight(self._look(frame, self._expected).dice, False), small)
        self._still_frames += 1
        at_rest = self._still_frames >= STILL_FRAMES and now - self._still_since >= STILL_SECONDS
        sight = self._agreed_sight(frame) if at_rest else None
        if sight is None:
            return None
        if self._answer_by is not None:
            return self._answer(sight, small)
        if motion.is_dark(small):
            return None
        if self._table is None:
            self._table, self._lying = small, list(sight.dice)
            return None
        return self._throw(sight, frame, self._table, small)

    def _agreed_sight(self, frame: Picture) -> Sight | None:
        if self._looks is None:
            return None
        sight = self._look(frame, self._expected)
        agreed = [earlier for earlier in self._looks if earlier.faces == sight.faces]
        if not agreed and len(self._looks) + 1 < MOST_LOOKS:
            self._looks.append(sight)
            return None
        disputed = any(earlier.sure and earlier not in agreed for earlier in self._looks)
        self._looks = None
        return Sight(sight.dice, bool(agreed) and sight.sure and not disputed)

    def _forget_lifted(self, frame: Picture, table: Picture, small: Picture) -> None:
        """Dice that are seen to be gone, not just covered, may land in the same places again."""
        known = self._lying + self._miscounted
        gone = motion.lifted(table, small, [die.spot for die in known], frame.shape[1])
        if gone:
            self._table = small
            for dice in (self._lying, self._miscounted, self._scored):
                dice[:] = [die for die in dice if die.spot not in gone]

    def _answer(self, sight: Sight, small: Picture) -> Reading:
        # A stray tap must not quietly give one player's dice to the next.
        again = any(_among(die, self._scored) for die in sight.dice)
        self._answer_by = None
        self._record(list(sight.dice), sight, small)
        return Reading(sight.faces, sight.sure and not again)

    def _throw(
        self, sight: Sight, frame: Picture, table: Picture, small: Picture
    ) -> Reading | None:
        known = self._lying + self._miscounted

        def overlooked(die: Die) -> bool:
            unknown = all(die.spot.distance(other.spot) > JOGGED for other in known)
            return unknown and motion.was_there(table, small, die.spot, frame.shape[1])

        self._lying += [die for die in sight.dice if overlooked(die)]
        new = [die for die in sight.dice if not _among(die, self._lying)]
        if not new:
            return None
        if _knocked(self._lying, list(sight.dice)):
            self._table, self._lying = small, list(sight.dice)
            return None
        if len(new) != self._expected and all(_among(d, self._miscounted) for d in new):
            return None
        same_faces = sight.faces == faces_of(self._lying)
        if same_faces and len(new) not in (len(sight.dice), self._expected):
            return None  # One was pushed aside.
        self._record(new, sight, small)
        return Reading(faces_of(new), sight.sure)

    def _record(self, thrown: list[Die], sight: Sight, small: Picture) -> None:
        self._table = small
        if self._expected in (None, len(thrown)):
            self._lying, self._miscounted = list(sight.dice), []
            self._scored = thrown if self._expected else []
        else:
            self._miscounted = thrown


def _among(die: Die, others: list[Die]) -> bool:
    return any(
        die.spot.distance(other.spot) < UNMOVED
        and (die.face == other.face or not (die.sure and other.sure))
        for other in others
    )


def _knocked(before: list[Die], after: list[Die]) -> bool:
    """Whether these are the same dice, jogged a little or carried along with the tray."""
    if faces_of(before) != faces_of(after):
        return False
    jogged = all(
        any(die.face == old.face and die.spot.distance(old.spot) < JOGGED for old in before)
        for die in after
    )
    then, now = (
        sorted(a.spot.distance(b.spot) for a, b in combinations(dice, 2))
        for dice in (before, after)
    )
    return jogged or (len(after) > 1 and math.dist(then, now) < UNMOVED)
