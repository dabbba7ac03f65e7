"""The two networks, and the shapes that they take and give. `training/` makes their weights.

The finder marks whatever looks like a die in a small copy of the picture. The counter then takes
a close-up of each mark and says which face is on top, if any, and where that face's pips are.
"""

import math
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Pixels = NDArray[Any]  # Rows of 8-bit BGR pixels.
Numbers = NDArray[Any]

CELL = 4  # Pixels to a cell of the finder's map.
SMALLEST, USUAL, LARGEST = 8, 20, 46  # The dice that the finder knows, in pixels along an edge.
CLOSE_UP = 40  # Pixels across a close-up,
SPAN = 1.8  # which is this many edges of its die.
FAINTEST_PIP = 0.4
WEIGHTS = Path(__file__).parent


class Location(Struct, frozen=True):
    """A die's centre and the length of its edge, in pixels."""

    x: float
    y: float
    size: float

    def distance(self, other: "Location") -> float:
        """How far off the other is, in edges."""
        return 2 * math.hypot(self.x - other.x, self.y - other.y) / (self.size + other.size)


class FaceGuess(Struct, frozen=True):
    odds: Numbers  # Of no die, then of each face.
    location: Location  # Where the die really is.
    stretch: float  # How much wider than tall it is.
    pips: Numbers  # Their x and y in the picture.


class CloseUp(Struct, frozen=True):
    """A close-up's place in the picture."""

    location: Location
    angle: float = 0
    mirrored: bool = False
    stretch: float = 1  # How much wider than tall the picture's pixels make things. It is undone.

    def to_picture(self) -> Numbers:
        """The matrix that takes an offset in edges to one in the picture's pixels."""
        cos, sin, flip = math.cos(self.angle), math.sin(self.angle), -1 if self.mirrored else 1
        turned = np.multiply([[cos * flip, -sin], [sin * flip, cos]], self.location.size)
        return np.multiply(turned, [[self.stretch**0.5], [self.stretch**-0.5]])

    def cut(self, picture: Pixels) -> Pixels:
        fine = min(math.ceil(self.location.size * SPAN / CLOSE_UP / 1.25), 4)  # Against aliasing.
        side = CLOSE_UP * fine
        linear = self.to_picture() * SPAN / side
        shift = (self.location.x, self.location.y) - linear.sum(1) * (side - 1) / 2
        close_up = cv2.warpAffine(
            picture,
            np.column_stack([linear, shift]),
            (side, side),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return cv2.resize(close_up, (CLOSE_UP, CLOSE_UP), interpolation=cv2.INTER_AREA)


def finder_input(pictures: Pixels) -> Numbers:
    return (pictures.astype(np.float32) / 64 - 2).transpose(0, 3, 1, 2)


def counter_input(close_ups: Pixels) -> Numbers:
    planes: Numbers = np.ascontiguousarray(close_ups.transpose(0, 3, 1, 2), np.float32)
    planes -= planes.mean((2, 3), keepdims=True)
    planes /= planes.std((1, 2, 3), keepdims=True) + 4
    return planes


class DieFinder:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._net = cv2.dnn.readNetFromONNX(str(weights / "finder.onnx"))

    def marks(self, picture: Pixels, scale: float, least: float) -> list[tuple[float, Location]]:
        """Likely dice, each with its strength from 0 to 1, in a copy shrunk to this scale."""
        height, width = (max(round(side * scale), 1) for side in picture.shape[:2])
        small = shrink(picture, width, height)
        small = cv2.convertScaleAbs(small, alpha=max(200 / max(int(small.max()), 40), 1))
        rim = 2 * CELL
        small = cv2.copyMakeBorder(
            small, rim, rim + -height % rim, rim, rim + -width % rim, cv2.BORDER_REPLICATE
        )
        self._net.setInput(finder_input(small[None]))
        logits, sizes = (_unfold(planes) for planes in np.split(self._net.forward()[0], 2))
        across, down = picture.shape[1] / width, picture.shape[0] / height
        marks = []
        for strength, x, y in _peaks(logits, least):
            size = USUAL * math.exp(sizes[round(y), round(x)]) / scale
            x, y = (x + 0.5) * CELL - rim, (y + 0.5) * CELL - rim
            if 0 <= x <= width and 0 <= y <= height:
                marks.append((strength, Location(x * across - 0.5, y * down - 0.5, size)))
        return marks


class PipCounter:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._net = cv2.dnn.readNetFromONNX(str(weights / "counter.onnx"))

    def judge(self, picture: Pixels, close_up: CloseUp) -> FaceGuess:
        self._net.setInput(counter_input(close_up.cut(picture)[None]))
        answer, pip_map = self._net.forward(["answer", "pips"])
        logits, offset, shape = np.split(answer.ravel(), [7, 9])
        growth, stretch = np.exp(np.clip(shape, -0.5, 0.5)).tolist()
        odds = np.exp(logits - logits.max())
        centre, matrix = np.array([close_up.location.x, close_up.location.y]), close_up.to_picture()
        x, y = centre + matrix @ offset
        peaks = _peaks(_unfold(pip_map[0]), FAINTEST_PIP)
        pips = np.array([peak[1:] for peak in peaks]).reshape(-1, 2)
        return FaceGuess(
            odds / odds.sum(),
            Location(float(x), float(y), close_up.location.size * growth),
            close_up.stretch * stretch,
            centre + ((pips + 0.5) / CLOSE_UP - 0.5) * SPAN @ matrix.T,
        )


def shrink(picture: Pixels, width: int, height: int) -> Pixels:
    """Nearly as smooth as OpenCV's area filter, which is only quick when it halves."""
    halvings = sum(picture.shape[1] > width * times for times in (1.3, 2.6))
    picture = cv2.resize(picture, (width << halvings, height << halvings))
    for left in reversed(range(halvings)):
        picture = cv2.resize(picture, (width << left, height << left), interpolation=cv2.INTER_AREA)
    return picture


def _unfold(planes: Numbers) -> Numbers:
    """A network gives an n by n block of its map at each place, as n * n planes."""
    count, rows, columns = planes.shape
    n = math.isqrt(count)
    return planes.reshape(n, n, rows, columns).transpose(2, 0, 3, 1).reshape(rows * n, columns * n)


def _peaks(logits: Numbers, least: float) -> list[tuple[float, float, float]]:
    """The height, x and y of each summit of a map, placed more finely than its cells."""
    heat = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
    summits = (logits >= cv2.dilate(logits, np.ones((3, 3), np.uint8))) & (heat > least)
    peaks = []
    for y, x in (np.argwhere(summits[1:-1, 1:-1]) + 1).tolist():
        near = heat[y - 1 : y + 2, x - 1 : x + 2] ** 2
        right, down = near[:, 2].sum() - near[:, 0].sum(), near[2].sum() - near[0].sum()
        peaks.append(
            (float(heat[y, x]), x + float(right / near.sum()), y + float(down / near.sum()))
        )
    return peaks
