"""Random colours and noise. Pictures here are float32 BGR, 0 to 1."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Array = NDArray[np.float32]
LUMA = np.float32([0.114, 0.587, 0.299])


def floats(values: object) -> Array:
    return np.asarray(values, np.float32)


def chance(rng: Generator, probability: float) -> bool:
    return rng.random() < probability


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return low * (high / low) ** rng.random()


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
    return under + (over - under) * share[..., None]


def turn(angle: float) -> Array:
    return floats([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
