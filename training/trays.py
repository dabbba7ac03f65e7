"""What dice lie on: surfaces, tray walls, and flat marks."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from firmware_host.readers.camera.networks import Pixels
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
    log_uniform,
    pale,
    turn,
    whole,
)

CHARACTERS = list(string.ascii_letters + string.digits + "#%&+@")


def surface(rng: Generator, side: int) -> Array:
    size = (side, side)
    base = any_colour(rng)
    base += (rng.uniform(0.3, 0.9) - base) * rng.random() ** 2  # Most tables are drab.
    other = base + (any_colour(rng) - base) * rng.uniform(0.15, 1)
    axis = np.arange(side, dtype=np.float32)
    along, across = (a * axis + b * axis[:, None] for a, b in turn(rng.uniform(0, 6.3)))
    pitch = log_uniform(rng, 6, 70)
    kind = rng.choice(8, p=(0.22, 0.21, 0.16, 0.07, 0.06, 0.06, 0.09, 0.13))
    share: Array
    if kind == 0:  # plain
        share = clouds(rng, size, 3) * 0.05
    elif kind == 1:  # wood
        base = hsv(rng.normal(0.08, 0.03), rng.uniform(0.1, 0.7), rng.uniform(0.3, 0.95))
        other = base * rng.uniform(0.3, 0.85)
        grain = rng.standard_normal((256, 32), np.float32)
        wavy = across * log_uniform(rng, 0.1, 0.8) + clouds(rng, size, 4) * rng.uniform(0, 2)
        stretched = along * log_uniform(rng, 0.005, 0.1)
        share = cv2.remap(grain, stretched, wavy, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
        share = np.maximum(share * 0.4 + clouds(rng, size, 6) * 0.2, rng.uniform(-1, 0.1))
    elif kind == 2:  # felt, stone, carpet
        share = np.sum([clouds(rng, size, int(log_uniform(rng, 4, side))) for _ in range(3)], 0)
        share = np.clip(share * log_uniform(rng, 0.05, 0.6) + 0.3, 0, 1)
    elif kind == 3:  # ruled lines, tartan
        line = rng.uniform(0.04, 0.5)
        share = floats(along / pitch % 1 < line) + floats(across / pitch % 1 < line * rng.random())
        share = cv2.blur(share / 2, (2, 2))
    elif kind == 4:  # checks
        share = np.clip(np.sin(along / pitch * 3) * np.sin(across / pitch * 3) * 9 + 0.5, 0, 1)
    elif kind == 5:  # polka dots
        distance = np.hypot(along % pitch - pitch / 2, across % pitch - pitch / 2)
        share = np.clip(pitch * rng.uniform(0.1, 0.35) - distance, 0, 1)
    elif kind == 6:  # a printed pattern
        share = np.clip(clouds(rng, size, whole(rng, 5, 30)) * 5 - rng.uniform(0, 6), 0, 1)
    else:
        share, other = _quilt(rng, side), base * rng.uniform(0.1, 0.6)
    picture: Array = cv2.merge([share * (o - b) + b for b, o in zip(base, other, strict=True)])
    return picture.clip(0, 1)


def _quilt(rng: Generator, side: int) -> Array:
    """The shade on padded cloth: creases, and seams that cross, with a dent at each stitch."""
    size, axis = (side, side), np.arange(side, dtype=np.float32)
    pitch, stitch = log_uniform(rng, 30, 220), log_uniform(rng, 4, 18)
    wobble = clouds(rng, size, 6) * rng.uniform(0, 2)
    shade = np.abs(clouds(rng, size, whole(rng, 3, 9), whole(rng, 3, 25))) * rng.uniform(0, 0.3)
    first, seams, dent = rng.uniform(0, 6.3), whole(rng, 2, 4), rng.uniform(0.12, 0.33) * stitch
    for seam in range(seams):
        along, across = (
            a * axis + b * axis[:, None] for a, b in turn(first + seam * np.pi / seams)
        )
        aside = (across + wobble + rng.uniform(0, pitch)) % pitch - pitch / 2
        puff = np.exp(-np.abs(aside) / rng.uniform(2, 16))
        shade += puff * (np.sign(aside) * rng.normal(0, 0.2) + rng.uniform(0, 0.3))
        dents = np.clip(dent + 0.5 - np.hypot(along % stitch - stitch / 2, aside), 0, 1)
        shade += dents * np.clip(clouds(rng, size, 10) * 0.3 + rng.uniform(0.2, 0.8), 0, 1)
    return floats(np.clip(shade, -0.3, 1))


def tray(rng: Generator, side: int) -> Array:
    picture = surface(rng, side)
    if chance(rng, 0.4):
        inside = np.zeros((side, side), np.uint8)
        centre, reach = rng.uniform(0.25, 0.75, 2) * side, rng.uniform(0.7, 1.4, 2) * side
        outline = (tuple(centre), tuple(reach), rng.uniform(0, 180))
        if chance(rng, 0.4):
            cv2.ellipse(inside, outline, 255, -1, cv2.LINE_AA)
        else:
            cv2.fillConvexPoly(inside, cv2.boxPoints(outline).astype(np.int32), 255, cv2.LINE_AA)
        wall = surface(rng, side) if chance(rng, 0.4) else picture * rng.uniform(0.1, 0.8)
        picture = blend(wall, picture, floats(inside) / 255)
    return picture


def lay(picture: Array, colour: Array, cover: Array, corner: tuple[int, int]) -> None:
    """Paint a sprite whose colour is already multiplied by its cover."""
    x, y = corner
    target = picture[max(y, 0) : max(y + len(cover), 0), max(x, 0) : max(x + cover.shape[1], 0)]
    left, top = max(-x, 0), max(-y, 0)
    part = np.s_[top : top + target.shape[0], left : left + target.shape[1]]
    target *= 1 - cover[part][..., None]
    target += colour[part]


def cast_shadow(
    picture: Array, cover: Array, corner: tuple[int, int], fall: Array, blur: float, depth: float
) -> None:
    margin = int(blur) + 1
    wide = cv2.copyMakeBorder(cover, margin, margin, margin, margin, cv2.BORDER_CONSTANT)
    shadow = cv2.blur(cv2.blur(wide, (margin, margin)), (margin, margin)) * depth
    at = (int(corner[0] + fall[0]) - margin, int(corner[1] + fall[1]) - margin)
    lay(picture, np.zeros((*shadow.shape, 1), np.float32), shadow, at)


def scribble(rng: Generator, picture: Array) -> Array:
    """Add flat marks: print, cables, specks and spots."""
    canvas = cv2.convertScaleAbs(picture, alpha=255)
    side = len(canvas)
    if chance(rng, 0.22):
        _keypad(rng, canvas)
    for _ in range(rng.choice([0, 2, 6, 30], p=(0.3, 0.35, 0.27, 0.08))):
        colour = ((dark if chance(rng, 0.3) else any_colour)(rng) * 255).tolist()
        at = rng.integers(0, side, 2)
        kind = rng.integers(5)
        if kind == 0:
            text = "".join(rng.choice(CHARACTERS, whole(rng, 1, 9)))
            font, scale, weight = whole(rng, 0, 5), rng.uniform(0.3, 1.5), whole(rng, 1, 4)
            cv2.putText(canvas, text, at.tolist(), font, scale, colour, weight, cv2.LINE_AA)
        elif kind == 1:
            steps = rng.normal(0, 10, 2) + rng.normal(0, 2, (20, 2)).cumsum(0)
            cable = (at + steps.cumsum(0)).astype(np.int32)
            cv2.polylines(canvas, [cable], False, colour, whole(rng, 1, 12), cv2.LINE_AA)
        elif kind == 2:
            corners = (at + rng.normal(0, log_uniform(rng, 6, 60), (4, 2))).astype(np.int32)
            cv2.fillPoly(canvas, [corners], colour, cv2.LINE_AA)
        else:
            radius = int(log_uniform(rng, 1, 18))
            for spot in at + rng.integers(-25, 25, (rng.choice([1, 1, 1, 2, 4]), 2)):
                cv2.circle(canvas, spot.tolist(), radius, colour, -1, cv2.LINE_AA)
    return floats(canvas) / 255


def _keypad(rng: Generator, canvas: Pixels) -> None:
    """Rows of lettered squares, as on a keyboard, a remote control or a game board."""
    pitch = rng.uniform(22, 60)
    key, ink = (dark(rng), pale(rng)) if chance(rng, 0.6) else (any_colour(rng), any_colour(rng))
    key, ink = key * rng.uniform(0.2, 1), ink * rng.uniform(0.5, 1, 3) ** rng.integers(2)
    plate, layer, letters = np.zeros((3, *canvas.shape[:2]), np.uint8)
    inset, stagger = pitch * rng.uniform(0.08, 0.18), rng.random() * pitch * rng.integers(2)
    for row, column in np.ndindex(*rng.integers(2, 6, 2)):
        corner = np.array([column * pitch + row % 2 * stagger, row * pitch])
        first, last = ((corner + n).astype(int).tolist() for n in (inset, pitch - inset))
        cv2.rectangle(plate, first, last, 255, int(pitch * 0.6))
        cv2.rectangle(layer, first, last, 255, -1)
        cv2.rectangle(layer, first, last, 255, int(pitch * 0.12), cv2.LINE_AA)
        for line in ((0.5,), (0.3, 0.7), (0.7,))[rng.choice(3, p=(0.45, 0.45, 0.1))]:
            text = "".join(rng.choice([*CHARACTERS, *"^-<>=*"], rng.choice([1, 1, 1, 2, 4, 6])))
            legend = lettering(rng, text, int(pitch * 0.7), rng.uniform(0.15, 0.45))
            x, y = corner + pitch * (rng.normal((0.5, line), (0.08, 0.03)) - 0.35)
            ink_here = (legend * 255).astype(np.uint8)
            placed = cv2.warpAffine(ink_here, floats([[1, 0, x], [0, 1, y]]), letters.shape)
            np.maximum(letters, placed, out=letters)
    centre = rng.uniform(0.3, 0.6, 2) * len(canvas)
    placing = cv2.getRotationMatrix2D(tuple(centre), rng.uniform(0, 360), 1)
    between = key + (any_colour(rng) - key) * rng.uniform(0.1, 1)
    for shape, colour in ((plate * chance(rng, 0.7), between), (layer, key), (letters, ink)):
        share = floats(cv2.warpAffine(shape, placing, shape.shape)) / 255
        canvas[:] = blend(floats(canvas), colour * 255, share)
