"""Cuts scenes into examples for each network, turned, mirrored and recoloured at random."""

import math

import cv2
import numpy as np
from numpy.random import Generator

from firmware_host.readers.camera.networks import (
    CELL,
    CLOSE_UP,
    LARGEST,
    SMALLEST,
    SPAN,
    USUAL,
    CloseUp,
    DieFinder,
    Location,
    Pixels,
    shrink,
)
from training.paint import LUMA, Array, chance, floats, log_uniform
from training.scenes import SIDE, LabelledDie, TrainingScene

TILE = 96
MOST_STRETCH = 1.75
GREY = np.tile(LUMA, (3, 1))


def recolour(
    rng: Generator, picture: Pixels, *, may_be_grey: bool = True, burnt_out: bool = False
) -> Pixels:
    mix: Array = np.eye(3)[rng.permutation(3)] if chance(rng, 0.3) else np.eye(3)
    if may_be_grey and chance(rng, 0.15):
        mix = GREY
    else:
        mix = (mix + (GREY - mix) * rng.uniform(-0.15, 0.25)) * rng.uniform(0.87, 1.13, (3, 1))
    # A camera that exposes for the table burns out white dice, which then show no shading.
    mix = mix * (log_uniform(rng, 1.25, 1.9) if burnt_out else log_uniform(rng, 0.7, 1.25))
    return cv2.transform(picture, np.column_stack([mix, [rng.uniform(-10, 25)] * 3]))


def random_stretch(rng: Generator) -> float:
    """How much wider than tall a camera's pixels make things."""
    return log_uniform(rng, 1 / MOST_STRETCH, MOST_STRETCH) if chance(rng, 0.45) else 1


def is_legible(die: LabelledDie) -> bool:
    return die.size > 15 and 2 * len(die.pips) > die.face


def framed_tightly(rng: Generator, picture: Pixels, die: LabelledDie) -> Pixels:
    """As if the picture ended just beyond this die."""
    first = np.maximum(die.centre - die.size * rng.uniform(0.5, 0.85, 2), 0).astype(int)
    last = np.minimum(die.centre + die.size * rng.uniform(0.5, 0.85, 2), SIDE - 1).astype(int)
    (left, top), (right, bottom) = first.tolist(), last.tolist()
    part = picture[top : bottom + 1, left : right + 1]
    rims = (top, SIDE - 1 - bottom, left, SIDE - 1 - right)
    return cv2.copyMakeBorder(part, *rims, cv2.BORDER_REPLICATE)


def finder_example(rng: Generator, scene: TrainingScene) -> tuple[Pixels, Array]:
    """A tile, and maps of where dice are, how large they are, and which cells count."""
    picture, dice = scene.picture, scene.dice
    if dice and chance(rng, 0.07):
        dice = [dice[rng.integers(len(dice))]]
        picture = framed_tightly(rng, picture, dice[0])
    side = int(SIDE * (log_uniform(rng, 0.4, 0.62) if chance(rng, 0.7) else rng.uniform(0.6, 1.1)))
    sides = (side * random_stretch(rng) ** np.array([0.5, -0.5])).astype(int)
    corner = rng.integers(np.minimum(-4, sides - TILE), np.maximum(4, sides - TILE + 4))
    tile = cv2.warpAffine(
        shrink(picture, *sides.tolist()),
        floats([[1, 0, -corner[0]], [0, 1, -corner[1]]]),
        (TILE, TILE),
        flags=cv2.INTER_NEAREST,
        borderMode=cv2.BORDER_REPLICATE,
    )
    maps = np.zeros((3, TILE // CELL, TILE // CELL), np.float32)
    heat, sizes, counted = maps
    counted += 1
    cells = (np.arange(TILE // CELL, dtype=np.float32) + 0.5) * CELL
    for die in dice:
        (x, y), size = (die.centre + 0.5) * sides / SIDE - corner, die.size * side / SIDE
        squared = (cells - x) ** 2 + (cells[:, None] - y) ** 2
        if SMALLEST <= size <= LARGEST and 0 < x < TILE and 0 < y < TILE:
            bump = np.minimum(np.exp(-squared / (2 * (1.3 + size * 0.12) ** 2)) * 1.15, 1)
            sizes[bump > heat] = math.log(size / USUAL)
            np.maximum(heat, bump, out=heat)
        elif size < LARGEST * 1.4:
            counted[squared < (size * 0.45) ** 2] = 0
    if chance(rng, 0.5):
        tile, maps = cv2.flip(tile, 1), maps[:, :, ::-1]
    if not scene.upright and chance(rng, 0.5):
        tile, maps = cv2.transpose(tile), maps.transpose(0, 2, 1)
    return recolour(rng, tile), maps


def is_no_die(location: Location, scene: TrainingScene) -> bool:
    return all(
        location.distance(die.location) > 0.5 or not 0.5 < location.size / die.size < 2
        for die in scene.dice
    )


def false_alarms(
    finder: DieFinder, scenes: list[TrainingScene]
) -> list[tuple[TrainingScene, Location]]:
    """What the finder mistakes for dice, or might, which the counter must learn to refuse."""
    return [
        (scene, location)
        for number, scene in enumerate(scenes)
        for marks in [finder.marks(scene.picture, (0.7, 0.45, 0.55, 0.2)[number % 4], 0.05)]
        for location in [mark for _, mark in marks] + scene.decoys
        if is_no_die(location, scene)
    ]


def counter_example(
    rng: Generator,
    dice: list[tuple[TrainingScene, LabelledDie]],
    alarms: list[tuple[TrainingScene, Location]],
) -> tuple[Pixels, int, Array, Array]:
    """A close-up, its face (0 for no die), its offset, growth and stretch, and its pips' map."""
    scene, die = dice[rng.integers(len(dice))]
    kind = rng.random()
    if kind < 0.2:
        scene, location = alarms[rng.integers(len(alarms))]
        location = _jog(rng, location, 0.05, 0.1)
    else:
        location = _jog(rng, die.location, *((0.8, 0.6) if kind < 0.24 else (0.08, 0.12)))
    stretch, angle = random_stretch(rng), rng.normal(0, 0.12)
    if not scene.upright:  # Pixels are stretched along a picture's rows or columns.
        any_way = abs(math.log(stretch)) < 0.25  # A wide lens skews a little in any direction.
        angle += rng.uniform(0, 6.3) if any_way else rng.integers(4) * math.pi / 2
    view = CloseUp(location, angle, chance(rng, 0.5), 1 / stretch)
    pip_map = np.zeros((CLOSE_UP, CLOSE_UP), np.float32)
    if kind < 0.24:
        if not is_no_die(location, scene):
            return counter_example(rng, dice, alarms)
        return recolour(rng, view.cut(scene.picture)), 0, floats([0, 0, 0, 0]), pip_map

    picture = framed_tightly(rng, scene.picture, die) if chance(rng, 0.05) else scene.picture
    offsets = (np.vstack([die.centre, die.pips]) - (location.x, location.y)) @ np.linalg.inv(
        view.to_picture()
    ).T
    if len(die.pips):
        pixels = (np.arange(CLOSE_UP) + 0.5 - CLOSE_UP / 2) - offsets[1:, :, None] * CLOSE_UP / SPAN
        bumps = np.exp(-(pixels**2) / (2 * 1.2**2))
        pip_map = floats(np.minimum(bumps[:, 1].T @ bumps[:, 0] * 1.1, 1))
    widening = math.log(stretch) * math.cos(2 * angle)
    fit = floats([*offsets[0], math.log(die.size / location.size), widening])
    close_up = view.cut(picture)
    burnt_out = chance(rng, 0.3) and die.reads_in_grey and _has_dark_middle(close_up)
    close_up = recolour(rng, close_up, may_be_grey=die.reads_in_grey, burnt_out=burnt_out)
    return close_up, die.face, fit, pip_map


def _has_dark_middle(close_up: Pixels) -> bool:
    """Then a longer exposure leaves something to read."""
    return bool(close_up[12:-12, 12:-12].min() < 90)


def _jog(rng: Generator, location: Location, shift: float, growth: float) -> Location:
    x, y = np.clip(rng.normal((location.x, location.y), shift * location.size), 0, SIDE)
    return Location(x, y, location.size * math.exp(rng.normal(0, growth)))
