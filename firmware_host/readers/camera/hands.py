"""Tells dice in a hand from dice on the table, by what lies around them.

A hand is anything large and sharp-edged that is not usually there, and that a shadow or a lamp
does not explain. Nothing here knows the colour of skin, so a glove or a cup counts too.
"""

from collections import deque

import cv2
import numpy as np

from firmware_host.readers.camera.motion import Thumbnail
from firmware_host.readers.camera.networks import Location, Numbers, Pixels

SNAPSHOTS = 7  # One a second. What stays for most of them has become part of the table.
SMALLEST_HAND = 6  # In dice faces.
HELD, TOUCHED = 0.5, 0.2  # Shares of hand around a die.
# Differences of logarithms, so 0.2 is about 20% in any light.
OTHER_HUE, BRIGHTER, SHARPER = 0.2, 0.3, 0.12


class UsualTable:
    """How the table has mostly looked of late."""

    def __init__(self) -> None:
        self._snapshots: deque[Pixels] = deque(maxlen=SNAPSHOTS)
        self._taken_at = -np.inf
        self._median: Thumbnail | None = None

    def start_afresh(self, picture: Thumbnail) -> None:
        self._snapshots.extend([picture.pixels] * SNAPSHOTS)
        self._median = picture

    def learn(self, picture: Thumbnail, now: float) -> None:
        if now - self._taken_at >= 1 and not picture.is_dark:
            self._snapshots.extend([picture.pixels] * (1 if self._snapshots else SNAPSHOTS))
            self._taken_at, self._median = now, None

    def hand_around(
        self, picture: Thumbnail, dice: list[Location], asked: list[Location]
    ) -> list[float]:
        """For each location asked about, the share that is hand of what lies between the dice."""
        if not asked or not self._snapshots:
            return [0] * len(asked)
        between = ~picture.mask(dice, 0.65)
        hands = self._hands(picture, between, asked[0].size * picture.scale)
        patches = [picture.around(location, 1.3) for location in asked]
        return [hands[patch].sum() / max(between[patch].sum(), 1) for patch in patches]

    def _hands(self, picture: Thumbnail, between: Pixels, edge: float) -> Pixels:
        if self._median is None:
            middle = np.sort(np.stack(self._snapshots), axis=0)[SNAPSHOTS // 2]
            self._median = Thumbnail(middle, picture.scale)
        usual, now = _logarithm(picture.line_up(self._median)), _logarithm(picture.pixels)
        change = cv2.blur(now - usual, (3, 3))
        rim = np.vstack([change[0], change[-1], change[:, 0], change[:, -1]])
        change -= np.median(rim, axis=0)  # The light's. A hand may fill the middle, but not this.
        least, most = _least_and_most(change)
        unusual = ((most - least > OTHER_HUE) | (least > BRIGHTER)).astype(np.uint8)
        smallest = min(SMALLEST_HAND * edge**2, between.size / 16)
        count, labels = cv2.connectedComponents(unusual)
        large = np.bincount(labels[between], minlength=count) > smallest
        hands = np.zeros_like(between)
        for label in np.flatnonzero(large[1:]) + 1:
            shape = labels == label
            outline = (_gradient(shape.astype(np.uint8), 3) > 0) & between
            # A hand that has left also leaves a shape, but its outline is in the old picture.
            if outline.any() and np.median((_edges(now) - _edges(usual))[outline]) > SHARPER:
                hands |= shape & between
        return hands


def _logarithm(pixels: Pixels) -> Numbers:
    return cv2.log(pixels.astype(np.float32) + 16)  # The darkest shades are mostly noise.


def _least_and_most(colours: Numbers) -> tuple[Numbers, Numbers]:
    planes = np.stack(cv2.split(colours))
    return planes.min(axis=0), planes.max(axis=0)


def _gradient(picture: Numbers, across: int) -> Numbers:
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((across, across), np.uint8))


def _edges(picture: Numbers) -> Numbers:
    return _least_and_most(_gradient(picture, 5))[1]
