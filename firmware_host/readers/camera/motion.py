"""Cheap comparisons of thumbnails, which are all that a still table costs."""

import cv2
import numpy as np

from firmware_host.readers.camera.networks import Picture, Spot, shrink

WIDTH = 160
NOTICEABLE = (18, 45)  # Of 255, in any colour: in a clean picture, and in the grainiest.
MOVING_PIXELS = 5


def thumbnail(frame: Picture) -> Picture:
    return shrink(frame, WIDTH, max(WIDTH * frame.shape[0] // frame.shape[1], 1))


def is_dark(small: Picture) -> bool:
    return bool(small.max() < 24)


def moved(before: Picture, after: Picture) -> bool:
    return cv2.countNonZero(_changes(before, after)) >= MOVING_PIXELS


def lifted(before: Picture, after: Picture, spots: list[Spot], frame_width: int) -> list[Spot]:
    """The spots that are now bare, if nothing else changed: a hand would cover more than dice."""
    changes = _changes(before, after)
    for spot in spots:
        changes[_patch(spot, frame_width, 1.5)] = 0
    if cv2.countNonZero(changes) >= MOVING_PIXELS or is_dark(after):
        return []

    def bare(spot: Spot) -> bool:
        patch = _patch(spot, frame_width, 0.8)
        faded = _contrast(after[patch]) < _contrast(before[patch]) / 2
        return faded and not was_there(before, after, spot, frame_width)

    return [spot for spot in spots if bare(spot)]


def was_there(before: Picture, after: Picture, spot: Spot, frame_width: int) -> bool:
    """Whether this spot looked the same before, in whatever light."""
    patch = _patch(spot, frame_width, 0.7)
    then, now = before[patch], after[patch]
    if min(_contrast(then), _contrast(now)) < 1:
        return False
    return bool(cv2.matchTemplate(then, now, cv2.TM_CCOEFF_NORMED)[0, 0] > 0.9)


def _contrast(patch: Picture) -> float:
    return float(patch.std(axis=(0, 1)).max()) if patch.size else 0


def _changes(before: Picture, after: Picture) -> Picture:
    """1 where the pictures differ by more than flicker or the camera's exposure explains."""
    gain = (sum(cv2.mean(before)) + 1) / (sum(cv2.mean(after)) + 1)
    difference = cv2.absdiff(before, cv2.convertScaleAbs(after, alpha=min(max(gain, 0.8), 1.25)))
    blue, green, red = cv2.split(difference)
    largest = np.maximum(np.maximum(blue, green), red)
    grain = np.median(largest[::4, ::4])
    changes: Picture = largest > np.clip(4.5 * grain, *NOTICEABLE)
    return changes.astype(np.uint8)


def _patch(spot: Spot, frame_width: int, edges: float) -> tuple[slice, slice]:
    scale = WIDTH / frame_width
    reach = spot.size * edges * scale + 0.5
    rows, columns = (
        slice(max(round(middle - reach), 0), max(round(middle + reach), 1))
        for middle in (spot.y * scale, spot.x * scale)
    )
    return rows, columns
