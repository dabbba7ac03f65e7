"""What is over the table: hands, and whatever else may hold, hide or push a die.

A hand is anything large and sharp-edged that is not usually there, and that a shadow or a lamp
does not explain. Nothing here knows the colour of skin, so a glove or a cup counts too.
"""

import math
from collections import deque
from functools import cached_property, reduce
from typing import Generic, NamedTuple, TypeVar

import cv2
import numpy as np

from firmware_host.readers.camera.following.motion import Thumbnail, new_shapes, square
from firmware_host.readers.camera.networks import Location, Numbers, Pixels
from firmware_host.readers.camera.recogniser import SeenDie

SNAPSHOTS = 7  # One a second. What stays still for most of them has become part of the table.
SMALLEST_HAND, SMALLEST_FINGER, SMALLEST_DIE = 5, 1.2, 0.5  # In dice faces.
LONGEST_DIE = 2.5  # In edges, with its shadow and its blur.
MARGIN = 3  # Pixels that a trembling camera moves in and out of view.
HELD, TOUCHED = 0.5, 0.2  # Shares of hand around a die.
SCREENED = 0.35  # The share of its surroundings that has changed, if something lies over it.
OTHER_HUE = math.radians(5)  # Between two colours as vectors. A shadow only shortens one.
# Differences of logarithms, so 0.3 is about 30% in any light.
OTHER_SHADE, SHARPER, HARD = 0.3, 0.12, 0.25
MURK = 16  # Added to every shade, as the darkest are mostly noise.
OUTLINED = 0.4  # The share of a thing's outline that is sharp.

T = TypeVar("T")


class UsualTable:
    """How the table has mostly looked of late."""

    def __init__(self) -> None:
        self._snapshots: deque[Pixels] = deque(maxlen=SNAPSHOTS)
        self._last: Thumbnail | None = None
        self._taken_at = -np.inf
        self._median: Thumbnail | None = None

    def start_afresh(self, picture: Thumbnail) -> None:
        self._snapshots.extend([picture.pixels] * SNAPSHOTS)
        self._median = self._last = picture

    def learn(self, picture: Thumbnail, now: float) -> None:
        """Only the parts that keep still, so a hand that is always busy never becomes usual."""
        if now - self._taken_at < 1 or picture.is_dark:
            return
        if self._last is None:
            self.start_afresh(picture)
        else:
            snapshot = picture.pixels
            if picture.differs_from(self._last):
                moved = cv2.dilate(new_shapes(picture.line_up(self._last), snapshot), square(9))
                snapshot = np.where(moved[..., None], picture.line_up(self.like(picture)), snapshot)
            self._snapshots.append(snapshot)
            self._median = None
        self._last, self._taken_at = picture, now

    def like(self, picture: Thumbnail) -> Thumbnail:
        if self._median is None and self._snapshots:
            middle = np.sort(np.stack(self._snapshots), axis=0)[SNAPSHOTS // 2]
            self._median = Thumbnail(middle, picture.scale)
        return self._median or picture


class _Kinds(NamedTuple, Generic[T]):
    """Of change. They are kept apart, so that a hand does not run into its shadow."""

    other_hue: T
    brighter: T
    darker: T


class Hands:
    """In one picture. Each answer is worked out only if it is asked for."""

    def __init__(self, picture: Thumbnail, usual: Thumbnail, dice: list[Location]) -> None:
        """`dice` are where any lie or lately lay."""
        self.picture, self.usual = picture, usual
        self._between, self._clear = ~picture.mask(dice, 0.65), ~picture.mask(dice, 0.85)
        self._edge = picture.edge_of(dice)
        self._face = self._edge**2
        self._smallest_hand = min(SMALLEST_HAND * self._face, self._clear.size / 16)

    def hold(self, die: SeenDie) -> bool:
        patch = self.picture.around(die.location, 1.3)
        share = (self._hands & self._between)[patch].sum() / max(self._between[patch].sum(), 1)
        return bool(share >= (HELD if die.sure else TOUCHED))

    def reach(self, location: Location, edges: float) -> bool:
        return bool(self.covers[self.picture.around(location, edges)].any())

    def are_over(self, location: Location) -> bool:
        return bool(self._hands[self.picture.around(location, 0.6)].any())

    def screen(self, location: Location, table: Thumbnail) -> bool:
        """Whether something lies over this part of that table, even if it has become usual."""
        if self.reach(location, 0.6):
            return True
        changes = self._changes if table is self.usual else self._changes_since(table)
        patch = self.picture.around(location, 1.6)
        changed = (changes.other_hue | changes.darker)[patch][self._clear[patch]]
        return bool(changed.sum() > SCREENED * changed.size)

    @cached_property
    def covers(self) -> Pixels:
        """Hands, and also what may be a dark hand, or only a hard shadow."""
        covers = self._add_sharp(self._hands, self._large_shapes.darker, HARD)
        return covers if self._hands.sum() > 3 * self._smallest_hand else covers | self._outlined

    @property
    def have_left(self) -> bool:
        """Whether the usual table has one in it that is now gone, with nothing in its place."""
        shapes = self._large_shapes
        ghosts = [(self._outline(s) < -SHARPER).mean() > OUTLINED for s in shapes.other_hue]
        return any(ghosts) and not shapes.darker and not self.covers.any()

    @property
    def are_in_view(self) -> bool:
        return bool(self._hands.sum() > self._smallest_hand)

    @property
    def may_hide_a_die(self) -> bool:
        return any(self._large_shapes) or bool(self.covers.any())

    @cached_property
    def unread_die(self) -> bool:
        """Whether something new, of a die's size, was not found as one. It may be spinning."""
        return any(
            _length(shape) < LONGEST_DIE * self._edge
            and self._between[shape].all()
            and self._new_lines[shape].mean() > OUTLINED
            for shape in self._shapes(self._union(list(self._changes)), SMALLEST_DIE * self._face)
        )

    @cached_property
    def _hands(self) -> Pixels:
        plain = self._union(list(filter(self._is_sharp, self._large_shapes.other_hue)))
        return self._add_sharp(plain, self._large_shapes.brighter, SHARPER)

    @property
    def _outlined(self) -> Pixels:
        """A hand of the table's own colour shows only as new lines that reach in from the rim."""
        shapes = self._shapes(self._new_lines & self._clear, SMALLEST_FINGER * self._face)
        lines = self._union([s for s in shapes if _length(s) > 1.5 * LONGEST_DIE * self._edge])
        outlined = np.zeros(lines.shape, np.uint8)
        if _rim(lines).any():
            cv2.fillConvexPoly(outlined, cv2.convexHull(np.argwhere(lines)[:, ::-1]), 1)
        return outlined > 0

    @cached_property
    def _large_shapes(self) -> _Kinds[list[Pixels]]:
        def is_large(shape: Pixels) -> bool:
            """A finger is small, but reaches in from the rim."""
            finger = _rim(shape).any() and _length(shape) > LONGEST_DIE * self._edge
            return bool(finger or shape[self._clear].sum() > self._smallest_hand)

        shapes = (self._shapes(mask, SMALLEST_FINGER * self._face) for mask in self._changes)
        return _Kinds(*(list(filter(is_large, kind)) for kind in shapes))

    @cached_property
    def _changes(self) -> _Kinds[Pixels]:
        return self._changes_since(self.usual)

    def _changes_since(self, table: Thumbnail) -> _Kinds[Pixels]:
        before, now = (
            cv2.blur(pixels.astype(np.float32), (3, 3))
            for pixels in (self.picture.line_up(table), self.picture.pixels)
        )
        # The light's change. A hand may fill the middle, but not the rim.
        light = np.median((_rim(now) + MURK) / (_rim(before) + MURK), axis=0)
        before = cv2.transform(before, np.column_stack([np.diag(light), (light - 1) * MURK]))
        before, old, new = before.clip(0), _sum(before).clip(0), _sum(now)
        shaded, now = before * ((new + 1) / (old + 1))[..., None] + MURK, now + MURK
        lengths = _sum(shaded * shaded) * _sum(now * now)
        other_hue = _sum(shaded * now) ** 2 < lengths * math.cos(OTHER_HUE) ** 2
        shade = cv2.log((new + 3 * MURK) / (old + 3 * MURK)) * ~other_hue
        return _Kinds(other_hue, shade > OTHER_SHADE, shade < -OTHER_SHADE)

    def _shapes(self, changed: Pixels, smallest: float) -> list[Pixels]:
        inner = np.pad(changed[MARGIN:-MARGIN, MARGIN:-MARGIN], MARGIN).astype(np.uint8)
        count, labels = cv2.connectedComponents(cv2.morphologyEx(inner, cv2.MORPH_OPEN, square(3)))
        large = np.bincount(labels[self._clear], minlength=count) > smallest
        return [labels == label for label in np.flatnonzero(large[1:]) + 1]

    def _union(self, shapes: list[Pixels]) -> Pixels:
        return reduce(np.logical_or, shapes, np.zeros_like(self._clear))

    def _add_sharp(self, hands: Pixels, shapes: list[Pixels], by: float) -> Pixels:
        """The edge that a shadow shares with a hand is not its own."""
        apart = cv2.dilate(hands.astype(np.uint8), square(7)) == 0
        return self._union([hands, *(s for s in shapes if self._is_sharp(s, apart, by))])

    def _is_sharp(self, shape: Pixels, where: Pixels | bool = True, by: float = SHARPER) -> bool:
        """A hand that has left also leaves a shape, but its outline is in the old picture."""
        return bool((self._outline(shape, where) > by).mean() > OUTLINED)

    def _outline(self, shape: Pixels, where: Pixels | bool = True) -> Numbers:
        """How much sharper than usual the picture is, at each point around a shape."""
        outline = (_gradient(shape.astype(np.uint8), 3) > 0) & self._between & where
        return self._new_edges[outline] if outline.any() else np.zeros(1)

    @cached_property
    def _new_edges(self) -> Numbers:
        usual, now = self._edges
        return now - usual

    @cached_property
    def _new_lines(self) -> Pixels:
        """Not those that have only shifted a little."""
        usual, now = self._edges
        return now - cv2.dilate(usual, square(5)) > SHARPER

    @cached_property
    def _edges(self) -> tuple[Numbers, Numbers]:
        return _edges(self.picture.line_up(self.usual)), _edges(self.picture.pixels)


def _rim(picture: Numbers) -> Numbers:
    inner = picture[MARGIN:-MARGIN, MARGIN:-MARGIN]
    return np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]])


def _length(shape: Pixels) -> int:
    return max(cv2.boundingRect(shape.astype(np.uint8))[2:])


def _sum(colours: Numbers) -> Numbers:
    return cv2.transform(colours, np.ones((1, 3)))


def _gradient(picture: Numbers, across: int) -> Numbers:
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, square(across))


def _edges(pixels: Pixels) -> Numbers:
    return reduce(np.maximum, cv2.split(_gradient(cv2.log(pixels.astype(np.float32) + MURK), 5)))
