"""Random colours and noise. Pictures here are float32 BGR, 0 to 1."""

import colorsys
import math
from typing import Any

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[Any]
LUMA = np.array([0.114, 0.587, 0.299], np.float32)


def floats(values: object) -> Array:
    return np.asarray(values, np.float32)


def chance(rng: Generator, probability: float) -> bool:
    return rng.random() < probability


def whole(rng: Generator, low: int, high: int) -> int:
    """Below `high`."""
    return int(rng.integers(low, high))


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return low * math.pow(high / low, rng.random())


def hsv(hue: float, saturation: float, value: float) -> Array:
    return floats(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1])


def pale(rng: Generator) -> Array:
    return hsv(rng.normal(0.12, 0.15), rng.uniform(0, 0.2), rng.uniform(0.75, 1))


def dark(rng: Generator) -> Array:
    return hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.04, 0.27))


def vivid(rng: Generator) -> Array:
    hue = rng.normal(0, 0.02) if chance(rng, 0.25) else rng.random()
    return hsv(hue, rng.uniform(0.5, 1), rng.uniform(0.35, 1))


def any_colour(rng: Generator) -> Array:
    kind = rng.integers(5)
    if kind < 3:
        return (pale, dark, vivid)[kind](rng)
    return hsv(rng.random(), rng.uniform(0, 0.5) ** 1.5, rng.uniform(0.2, 0.9))


def clouds(rng: Generator, size: tuple[int, int], across: int, down: int | None = None) -> Array:
    """Smooth noise of about unit spread, with so many bumps across and down."""
    bumps = rng.standard_normal((down or across, across), np.float32)
    return cv2.resize(bumps, size, interpolation=cv2.INTER_CUBIC)


def blend(under: Array, over: Array, share: Array) -> Array:
    blended: Array = under + (over - under) * share[..., None]
    return blended


def turn(angle: float) -> Array:
    return floats([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def lettering(rng: Generator, text: str, side: int, height: float) -> Array:
    """A square mask with the text in its middle, in any type. `height` is a share of its side."""
    font, weight = int(rng.choice([0, 2, 3, 4, 6])), whole(rng, 2, 9)
    large = np.zeros((96, 96 * len(text)), np.uint8)
    cv2.putText(large, text, (10, 70), font, 2, 255, weight, cv2.LINE_AA)
    left, top, wide, tall = cv2.boundingRect(large)
    scale = side * min(height / max(tall, 35), 0.8 / wide)
    small = cv2.resize(large, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    x, y = side / 2 - (left + wide / 2) * scale, side / 2 - (top + tall / 2) * scale
    return floats(cv2.warpAffine(small, floats([[1, 0, x], [0, 1, y]]), (side, side))) / 255
