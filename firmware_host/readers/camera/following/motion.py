"""Cheap comparisons of thumbnails, which are all that a still table costs."""

import math
from functools import cached_property
from weakref import WeakKeyDictionary

import cv2
import numpy as np

from firmware_host.readers.camera.networks import Location, Numbers, Pixels, shrink

AREA = 160 * 120
NOTICEABLE = (18, 45)  # Of 255, in any colour: in a clean picture, and in the grainiest.
MOVING_PIXELS = 5
FAINT = 6  # No difference counts for more in lining up, so the table outvotes what is on it.
TREMBLE = 12  # Pixels. What seems to shift further is a hand or a die, not the camera.


class Thumbnail:
    """A small copy of a frame. Locations given to it are in the frame's own pixels."""

    def __init__(self, pixels: Pixels, scale: float) -> None:
        self.pixels, self.scale = pixels, scale
        self._shifts: WeakKeyDictionary[Thumbnail, tuple[float, float]] = WeakKeyDictionary()

    @classmethod
    def of(cls, frame: Pixels) -> "Thumbnail":
        scale = math.sqrt(AREA / (frame.shape[0] * frame.shape[1]))
        height, width = (max(round(side * scale), 8) for side in frame.shape[:2])
        return cls(shrink(frame, width, height), scale)

    @property
    def is_dark(self) -> bool:
        return bool(self.pixels.max() < 24)

    def differs_from(self, earlier: "Thumbnail") -> bool:
        return cv2.countNonZero(changes(earlier.pixels, self.pixels)) >= MOVING_PIXELS

    def shift_since(self, earlier: "Thumbnail") -> tuple[float, float]:
        """How far the camera has trembled. On a plain table this may follow a hand instead."""
        if earlier not in self._shifts:
            window = cv2.createHanningWindow(self._grey.shape[::-1], cv2.CV_32F)
            (x, y), _ = cv2.phaseCorrelate(earlier._grey * window, self._grey * window)
            unshifted, shifted = (
                np.minimum(np.abs(grey - self._grey), FAINT).sum()
                for grey in (earlier._grey, _slide(earlier._grey, x, y))
            )
            better = shifted < unshifted and math.hypot(x, y) < TREMBLE
            self._shifts[earlier] = (x / self.scale, y / self.scale) if better else (0, 0)
        return self._shifts[earlier]

    def line_up(self, earlier: "Thumbnail") -> Pixels:
        """The earlier picture, as if the camera had been where it is now."""
        x, y = self.shift_since(earlier)
        return _slide(earlier.pixels, x * self.scale, y * self.scale)

    def around(self, location: Location, edges: float) -> tuple[slice, slice]:
        """The rows and columns within so many edges of a die's centre."""
        reach = location.size * edges * self.scale + 0.5
        rows, columns = (
            slice(max(round(middle - reach), 0), max(round(middle + reach), 1))
            for middle in (location.y * self.scale, location.x * self.scale)
        )
        return rows, columns

    def mask(self, locations: list[Location], edges: float) -> Pixels:
        """True around each of these."""
        mask = np.zeros(self.pixels.shape[:2], bool)
        for location in locations:
            mask[self.around(location, edges)] = True
        return mask

    def edge_of(self, dice: list[Location]) -> float:
        """In this picture's pixels."""
        return float(np.median([die.size for die in dice])) * self.scale if dice else 6

    def contrast(self, location: Location) -> float:
        return _contrast(self.pixels[self.around(location, 0.8)])

    def looks_as_in(self, earlier: "Thumbnail", location: Location, least: float = 0.9) -> bool:
        """At this place, in whatever light, and give or take a pixel."""
        now = self.pixels[self.around(location, 0.7)]
        return any(
            min(_contrast(then), _contrast(now)) >= 1 and likeness(then, now) > least
            for pixels in (earlier.pixels, self.line_up(earlier))
            for then in [pixels[self.around(location, 0.9)]]
        )

    @cached_property
    def _grey(self) -> Numbers:
        grey: Numbers = self.pixels.mean(axis=2, dtype=np.float32)
        grey -= grey.mean()
        return grey


def changes(before: Pixels, after: Pixels) -> Pixels:
    """1 where the pictures differ by more than flicker or exposure explains."""
    gain = (sum(cv2.mean(before)) + 1) / (sum(cv2.mean(after)) + 1)
    difference = cv2.absdiff(before, cv2.convertScaleAbs(after, alpha=min(max(gain, 0.8), 1.25)))
    blue, green, red = cv2.split(difference)
    largest = np.maximum(np.maximum(blue, green), red)
    grain = np.median(largest[::4, ::4])
    changed: Pixels = largest > np.clip(4.5 * grain, *NOTICEABLE)
    return changed.astype(np.uint8)


def new_shapes(before: Pixels, after: Pixels) -> Pixels:
    """The changes, less the slivers that a trembling camera leaves along every edge."""
    return cv2.morphologyEx(changes(before, after), cv2.MORPH_OPEN, square(3))


def square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def likeness(whole: Pixels, part: Pixels) -> float:
    """Up to 1, where the part fits best."""
    return float(cv2.matchTemplate(whole, part, cv2.TM_CCOEFF_NORMED).max())


def moving_things(
    earlier: Thumbnail, now: Thumbnail, dice: list[Location], hands: Pixels
) -> tuple[bool, bool]:
    """Apart from these dice: whether anything moves, and whether it might be one more die.

    A tumbling die is often too blurred to be found. But it is small, sharp and wholly in view,
    which a hand or a shadow is not.
    """
    before, elsewhere = now.line_up(earlier), ~now.mask(dice, 0.85)
    edge = now.edge_of(dice)
    moved = new_shapes(before, now.pixels) * new_shapes(earlier.pixels, now.pixels) * elsewhere
    if not moved.any():
        return False, False
    gap = square(int(edge / 2) | 1)
    sharp = changes(_detail(before, edge), _detail(now.pixels, edge)) * moved
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.dilate(moved, gap))
    corners, sides = boxes[:, :2], boxes[:, 2:4]
    inside = ((corners > 0) & (corners + sides < labels.shape[::-1])).all(axis=1)
    width, length = (np.sort(sides, axis=1).T - len(gap) + 1) / edge
    die_sized = (width > 0.9) & (width < 2.7) & (length < 5.7)
    solid = np.bincount(labels[sharp > 0], minlength=count) > edge**2 / 5
    clear = np.bincount(labels[cv2.dilate(hands.astype(np.uint8), gap) > 0], minlength=count) == 0
    return bool(moved.sum() > edge**2 / 2), bool((inside & die_sized & solid & clear).any())


def _detail(pixels: Pixels, edge: float) -> Pixels:
    """Without anything that is much wider or softer than a die."""
    return cv2.addWeighted(pixels, 1, cv2.blur(pixels, (int(edge * 1.5) | 1,) * 2), -1, 128)


def _contrast(patch: Pixels) -> float:
    return float(patch.std(axis=(0, 1)).max()) if patch.size else 0


def _slide(picture: Numbers, x: float, y: float) -> Numbers:
    matrix = np.array([[1, 0, x], [0, 1, y]], float)
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
