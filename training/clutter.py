"""Things that are no dice, as sprites: a colour already multiplied by a cover, and that cover."""

import cv2
import numpy as np
from numpy.random import Generator

from training.paint import (
    Array,
    any_colour,
    blend,
    chance,
    clouds,
    dark,
    floats,
    hsv,
    lettering,
    pale,
    turn,
    whole,
)
from training.trays import CHARACTERS


def any_clutter(rng: Generator, size: float) -> tuple[Array, Array]:
    return (trinket, plug, button, polyhedron)[rng.choice(4, p=(0.67, 0.17, 0.08, 0.08))](rng, size)


def _axes(rng: Generator, size: float, reach: float) -> tuple[Array, Array]:
    """Each pixel's place in a sprite turned at random, in units of half this size."""
    axis = np.linspace(-reach, reach, int(size * reach) | 1, dtype=np.float32)
    along, across = (a * axis + b * axis[:, None] for a, b in turn(rng.uniform(0, 6.3)))
    return along, across


def plug(rng: Generator, size: float) -> tuple[Array, Array]:
    """A USB plug: a metal shell with square holes, then a grip and a cable."""
    along, across = _axes(rng, size, 6)

    def oblong(middle: float, length: float, aside: float, width: float) -> Array:
        inside = np.minimum(length - np.abs(along - middle), width - np.abs(np.abs(across) - aside))
        return floats(np.clip(inside * size / 2 + 0.5, 0, 1))

    length, grip = rng.uniform(0.85, 1.25), rng.uniform(1, 1.9)
    shell = oblong(0, length, 0, 1)
    body = np.maximum(oblong(length + grip, grip, 0, rng.uniform(1.05, 1.5)), oblong(4, 3, 0, 0.3))
    metal = hsv(rng.normal(0.12, 0.1), rng.uniform(0, 0.35), rng.uniform(0.4, 1))
    colour = metal * (1 + clouds(rng, shell.shape[::-1], 12) * rng.uniform(0, 0.15))[..., None]
    ink = dark(rng) if chance(rng, 0.75) else any_colour(rng)
    hole, apart = rng.uniform(0.14, 0.23, 2), rng.uniform(0.38, 0.55)
    colour = blend(colour, ink, oblong(rng.uniform(-0.4, 0.2), hole[0], apart, hole[1]))
    colour = blend(colour, ink, oblong(0, length, 0, 0.01) * rng.integers(2) * rng.random())
    colour = blend(colour, (dark, dark, pale, any_colour)[rng.integers(4)](rng), body * (1 - shell))
    cover = np.minimum(shell + body, 1)
    return floats(colour * cover[..., None]), cover


def button(rng: Generator, size: float) -> tuple[Array, Array]:
    """From a shirt. Its two or four holes are smaller and closer than pips."""
    along, across = _axes(rng, size, 1.2)
    radius, apart = np.hypot(along, across), rng.uniform(0.14, 0.24)
    to_hole = np.hypot(np.abs(along) - apart, np.abs(across) - apart * rng.integers(2))
    holes = np.clip((apart * rng.uniform(0.4, 0.65) - to_hole) * size / 2 + 0.5, 0, 1)
    rim = np.exp(-(((radius - rng.uniform(0.6, 0.85)) / 0.07) ** 2)) * rng.uniform(0, 0.5)
    colour = blend(any_colour(rng) * (1 - rim)[..., None], any_colour(rng) * 0.6, holes)
    cover = floats(np.clip((1 - radius) * size / 2 + 0.5, 0, 1))
    return floats(colour * cover[..., None]), cover


def polyhedron(rng: Generator, size: float) -> tuple[Array, Array]:
    """A role player's die: facets around a top face, each with a number."""
    along, across = _axes(rng, size, 1.7)
    sides, top, side = int(rng.choice([3, 3, 4, 5])), rng.uniform(0.45, 0.7), len(along)
    angles = np.arange(2 * sides, dtype=np.float32)[:, None, None] * np.pi / sides
    outwards = np.cos(angles) * along + np.sin(angles) * across
    shades = rng.uniform(0.5, 1.1, 2 * sides)[outwards.argmax(0)]
    colour = any_colour(rng) * np.where(outwards[::2].max(0) < top, 1, shades)[..., None]
    ink = (pale, dark, any_colour)[rng.integers(3)](rng)
    for angle, away in [(0, 0), *((n * 6.28 / sides, 0.28 * side) for n in range(sides))]:
        number = lettering(rng, str(whole(rng, 1, 21)), side, 0.11 if away else top * 0.35)
        placing = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
        placing[:, 2] += turn(angle)[0] * away
        colour = blend(colour, ink, cv2.warpAffine(number, placing, (side, side)))
    cover = floats(np.clip((1.15 - outwards.max(0)) * size / 2 + 0.5, 0, 1))
    return floats(colour * cover[..., None]), cover


def trinket(rng: Generator, size: float) -> tuple[Array, Array]:
    """Something of a die's size that is no die: a coin, washer, key cap, label or crumple."""
    along, across = _axes(rng, size, 2.4)
    side = len(along)
    kind = rng.integers(5)
    power = 2 if kind < 2 else rng.uniform(2, 8)
    length = rng.uniform(1.4, 2.1) if kind == 3 else rng.uniform(0.9, 1.15)
    radius = (np.abs(along / length) ** power + np.abs(across) ** power) ** (1 / power)
    if kind == 4:
        radius = radius + clouds(rng, (side, side), 6) * 0.25
    cover = np.clip((1 - radius) * size / 2 + 0.5, 0, 1)
    colour = np.tile((dark if chance(rng, 0.25) else any_colour)(rng), (side, side, 1))
    if kind == 1:
        colour[radius > rng.uniform(0.55, 0.85)] = any_colour(rng)
    if kind in (2, 3) and chance(rng, 0.5):
        letters = np.zeros((side, side), np.uint8)
        text = "".join(rng.choice(CHARACTERS, 1 if kind == 2 else 3))
        at = (int(side / 2 - size * 0.22 * len(text)), int(side / 2 + size * 0.22))
        cv2.putText(letters, text, at, 0, size / 50, 255, whole(rng, 1, 3), cv2.LINE_AA)
        colour = blend(colour, any_colour(rng), floats(letters) / 255)
    elif chance(rng, 0.5):
        mottle = clouds(rng, (side, side), whole(rng, 5, 25), whole(rng, 5, 25))
        colour = blend(colour, any_colour(rng), np.clip(mottle * rng.uniform(0.1, 0.7), 0, 1))
    relief = 1 + (along * rng.normal(0, 0.2) - rng.uniform(0, 0.5)) * np.minimum(radius, 1) ** 3
    if chance(rng, 0.4):
        glints = np.clip(1 - np.abs(clouds(rng, (side, side), whole(rng, 3, 9))) * 6, 0, 1)
        colour = blend(colour, pale(rng), glints * rng.uniform(0.1, 0.6))
    return floats(colour * (relief * cover)[..., None]), floats(cover)


def hand(rng: Generator, size: float, heading: float) -> tuple[Array, Array]:
    """A hand in proportion to dice of this size, in the middle of its sprite."""
    side = int(size * 14)
    outline = np.zeros((side, side), np.uint8)
    spin = turn(heading) * size

    def limb(start: tuple[float, float], end: tuple[float, float], width: float) -> None:
        a, b = ((spin @ point + side / 2).astype(int).tolist() for point in (start, end))
        cv2.line(outline, a, b, 255, int(width * size), cv2.LINE_AA)

    limb((0, 1), (0, 2), 4.2)
    limb((0, 2), (0, 9), 3)
    for finger in (-1.6, -0.55, 0.55, 1.6):
        limb((finger, 0), (finger * rng.uniform(1, 1.7), -rng.uniform(2, 5)), 0.95)
    limb((2, 2), (4, rng.uniform(-1, 1)), 1.1)
    cover = floats(outline) / 255
    skin = hsv(rng.normal(0.05, 0.015), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95))
    relief = cv2.blur(cover, (int(size * 0.7), int(size * 0.7))) * 0.7 + 0.3
    return skin * (relief * cover)[..., None], cover
