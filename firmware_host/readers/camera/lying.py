"""Remembers the dice that were already on the table, so that only new ones make a throw."""

import math
from collections import Counter
from enum import Enum, auto
from itertools import combinations

import cv2
from msgspec import Struct
from msgspec.structs import replace

from firmware_host.readers.camera.motion import Thumbnail, new_shapes
from firmware_host.readers.camera.networks import Location, Pixels
from firmware_host.readers.camera.recogniser import SeenDie, faces_of
from firmware_host.readers.camera.tracking import DieInPicture

# How far a die may have moved, in edges: on its own, and when the whole tray is knocked.
UNMOVED, JOGGED = 0.25, 0.7


class Role(Enum):
    SPARE = auto()
    SCORED = auto()
    MISCOUNTED = auto()  # Reported, but more may join them or one be taken away.


class KnownDie(Struct, eq=False):
    last: DieInPicture
    role: Role
    in_sight: bool = True

    def is_still(self, die: SeenDie, picture: Thumbnail) -> bool:
        alike = die.face == self.last.die.face or not (die.sure and self.last.die.sure)
        return alike and self.last.is_near(die, picture, UNMOVED)


class LyingDice:
    def __init__(self) -> None:
        self._table: Thumbnail | None = None  # At the last throw, or when there first was light.
        self._known: list[KnownDie] = []

    def roles(self, dice: list[SeenDie], picture: Thumbnail) -> list[Role | None]:
        """What each die in a new look is known as, if anything."""
        if self._table is None:
            if not picture.is_dark:
                self.record([(die, Role.SPARE) for die in dice], [], picture)
            return [Role.SPARE] * len(dice)
        for known in self._known:
            known.in_sight = False
        roles = [self._recognise(die, self._table, picture) for die in dice]
        # While there is a new die, an old one may only have been pushed there.
        if None not in roles and self.unseen(*Role) and not picture.is_dark:
            self._forget_lifted(picture.line_up(self._table), picture)
        return roles

    def unseen(self, *roles: Role) -> list[SeenDie]:
        """Those that the last look missed, though their places were not seen bare."""
        return [k.last.die for k in self._known if k.role in roles and not k.in_sight]

    def only_moved(self, new: list[SeenDie], expected: int | None) -> bool:
        """Whether these are old dice: knocked with the tray, or some of them pushed aside."""
        old = [known for known in self._known if known.role is not Role.MISCOUNTED]
        unseen = self.unseen(Role.SPARE, Role.SCORED)
        if not Counter(faces_of(new)) <= Counter(faces_of(unseen)):
            return False
        return _knocked(unseen, new) or (len(new) < len(old) and len(new) != expected)

    def record(
        self, dice: list[tuple[SeenDie, Role]], hidden: list[SeenDie], picture: Thumbnail
    ) -> None:
        """These are now all the dice there are, but for the unseen ones that a hand is hiding."""
        self._table = picture
        self._known = [known for known in self._known if known.last.die in hidden]
        self._known += [KnownDie(DieInPicture(die, picture), role) for die, role in dice]

    def give_up_miscounted(self) -> None:
        for known in self._known:
            if known.role is Role.MISCOUNTED:
                known.role = Role.SPARE

    def _recognise(self, die: SeenDie, table: Thumbnail, picture: Thumbnail) -> Role | None:
        for known in self._known:
            if known.is_still(die, picture):
                known.in_sight = True
                if die.face == known.last.die.face or die.sure:
                    sure = die.sure or known.last.die.sure
                    known.last = DieInPicture(replace(die, sure=sure), picture)
                return known.role
        if any(known.last.is_near(die, picture, JOGGED) for known in self._known):
            return None
        if _looks_the_same(picture.line_up(table), picture, die.location):  # Overlooked.
            self._known.append(KnownDie(DieInPicture(die, picture), Role.SPARE))
            return Role.SPARE
        return None

    def _forget_lifted(self, before: Pixels, picture: Thumbnail) -> None:
        """Dice that are seen to be gone, not just covered, may land in the same places again."""
        changed = new_shapes(before, picture.pixels)
        clear = ~picture.mask([known.last.location_in(picture) for known in self._known], 1.3)
        for known in [known for known in self._known if not known.in_sight]:
            location = known.last.location_in(picture)
            near, face = picture.around(location, 3), picture.around(location, 0.8)
            covered = changed[near][clear[near]].sum() >= clear[near].sum() / 20
            faded = _contrast(picture.pixels[face]) < _contrast(before[face]) * 0.6
            if faded and not covered and not _looks_the_same(before, picture, location):
                self._known.remove(known)
                before[face] = picture.pixels[face]
                self._table = Thumbnail(before, picture.scale)


def _looks_the_same(before: Pixels, picture: Thumbnail, location: Location) -> bool:
    """In whatever light, and give or take a pixel."""
    then = before[picture.around(location, 0.9)]
    now = picture.pixels[picture.around(location, 0.7)]
    if min(_contrast(then), _contrast(now)) < 1:
        return False
    return bool(cv2.matchTemplate(then, now, cv2.TM_CCOEFF_NORMED).max() > 0.9)


def _contrast(patch: Pixels) -> float:
    return float(patch.std(axis=(0, 1)).max()) if patch.size else 0


def _knocked(before: list[SeenDie], after: list[SeenDie]) -> bool:
    """Whether these are the same dice, jogged a little or carried along with the tray."""
    jogged = all(
        any(die.face == old.face and die.location.distance(old.location) < JOGGED for old in before)
        for die in after
    )
    if jogged or len(after) < 2 or len(after) != len(before):
        return jogged
    then, now = (
        sorted(a.location.distance(b.location) for a, b in combinations(dice, 2))
        for dice in (before, after)
    )
    return all(
        math.isclose(a, b, rel_tol=0.06, abs_tol=UNMOVED) for a, b in zip(then, now, strict=True)
    )
