"""A random scene of dice, as a cheap camera would see it."""

import cv2
import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.random import Generator

from firmware_host.readers.camera.networks import Location, Pixels
from training import clutter, trays
from training.dice import pose, random_light, render_die
from training.paint import Array, chance, clouds, floats, log_uniform, turn, whole
from training.styles import random_pips, random_style

SIDE = 208
# Ones are the most easily missed; sixes vary most.
FACES = (1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 6)
# Huge dice teach that a pip is not a die, and tiny ones that a group of dice is not a face.
SIZES = ((17, 50), (17, 26), (60, 150), (7, 14))
# Beyond this lean a side face rivals the top one, and only "up" in the picture tells them apart.
ANY_WAY_UP = np.radians(30)


class LabelledDie(Struct, frozen=True):
    face: int
    centre: Array
    size: float
    pips: Array  # Those of the top face that can be seen.
    reads_in_grey: bool

    @property
    def location(self) -> Location:
        return Location(float(self.centre[0]), float(self.centre[1]), self.size)


class TrainingScene(Struct, frozen=True):
    picture: Pixels
    dice: list[LabelledDie]
    decoys: list[Location]  # Things that might pass for dice.
    upright: bool


def render_scene(
    rng: Generator, side: int = SIDE, most_dice: int = 16, most_clutter: int = 5
) -> TrainingScene:
    style, mixed = random_style(rng), chance(rng, 0.7)
    if not mixed and chance(rng, 0.5 if style.body.min() > 0.6 else 0.2):
        # As with white dice on paper, only shading outlines them.
        picture = np.tile(style.body * rng.uniform(0.75, 1.1), (side, side, 1))
    else:
        picture = trays.scribble(rng, trays.tray(rng, side))
    size = log_uniform(rng, *SIZES[rng.choice(4, p=(0.7, 0.235, 0.035, 0.03))])
    upright = chance(rng, 0.2)
    lean = turn(rng.normal(0, 0.2) if upright else rng.uniform(0, 6.3)) @ floats([0, -1])
    lean *= rng.uniform(0.45, 0.92) if upright else ANY_WAY_UP * rng.random() ** 1.3
    light = random_light(rng)
    fall = -light.lamps[0, :2] * rng.uniform(0.1, 0.6) - lean * 0.3
    blur, depth = log_uniform(rng, 0.04, 0.6), rng.uniform(0.03, 0.9)

    def corner_of(cover: Array, centre: Array) -> tuple[int, int]:
        return int(centre[0]) - cover.shape[1] // 2, int(centre[1]) - len(cover) // 2

    def drop(colour: Array, cover: Array, centre: Array) -> None:
        trays.cast_shadow(picture, cover, corner_of(cover, centre), fall * size, blur * size, depth)
        trays.lay(picture, colour, cover, corner_of(cover, centre))

    decoys = []
    for _ in range(rng.integers(most_clutter + 1)):
        centre, edge = rng.uniform(0, side, 2), log_uniform(rng, 14, 60)
        drop(*clutter.any_clutter(rng, edge), centre)
        decoys.append(Location(float(centre[0]), float(centre[1]), edge))

    placed, sprites = [], []
    for centre, edge, yaw in _scatter(rng, side, size, mixed, lean, most_dice):
        style = random_style(rng) if mixed else replace(style, pips=random_pips(rng))
        face = int(rng.choice(FACES))
        rotation = pose(lean + (centre / side - 0.5) * 0.15, yaw)
        numerals = chance(rng, 0.045)
        sprite = render_die(rng, replace(style, numerals=numerals), light, face, rotation, edge)
        corner = corner_of(sprite.cover, centre)
        trays.cast_shadow(picture, sprite.cover, corner, fall * edge, blur * edge, depth)
        die = LabelledDie(face, centre, edge, sprite.pips + centre, style.reads_in_grey)
        sprites.append((sprite, corner))
        if numerals:
            decoys.append(die.location)
        else:
            placed.append(die)
    for sprite, corner in sprites:
        trays.lay(picture, sprite.colour, sprite.cover, corner)

    hidden = np.zeros((side, side, 1), np.float32)
    if size < 35 and chance(rng, 0.08):
        colour, cover = clutter.hand(rng, size, rng.uniform(0, 6.3))
        centre = rng.uniform(-0.2, 1.2, 2) * side
        drop(colour, cover, centre)
        trays.lay(hidden, cover[..., None], cover, corner_of(cover, centre))

    def seen(point: Array) -> bool:
        x, y = point
        return bool(0 <= x < side and 0 <= y < side and hidden[int(y), int(x), 0] < 0.5)

    dice = [
        replace(die, pips=die.pips[[seen(pip) for pip in die.pips]])
        for die in placed
        if seen(die.centre) or all(seen(pip) for pip in die.pips)
    ]
    return TrainingScene(photograph(rng, picture, size), dice, decoys, upright)


def _scatter(
    rng: Generator, side: int, size: float, mixed: bool, lean: Array, most: int
) -> list[tuple[Array, float, float]]:
    """Centres, sizes and yaws, furthest first. Many dice touch, some squarely."""
    dice: list[tuple[Array, float, float]] = []
    for _ in range(rng.integers(min(6, most), most + 1)):
        edge = size * (log_uniform(rng, 0.82, 1.22) if mixed else 1)
        centre, yaw = rng.uniform(0.5 * edge, side - 0.5 * edge, 2), rng.uniform(0, 6.3)
        if dice and chance(rng, 0.35):
            beside, its_edge, its_yaw = dice[rng.integers(len(dice))]
            square = chance(rng, 0.5)
            step = turn(its_yaw + rng.integers(4) * np.pi / 2) @ [1, rng.normal(0, 0.15)]
            centre = beside + step * (edge + its_edge) / 2 * (1.02 if square else 1.2)
            yaw = its_yaw + rng.integers(4) * np.pi / 2 if square else yaw
        gap = 0.5 + 0.08 * float(np.hypot(*lean) > ANY_WAY_UP)
        clear = all(np.hypot(*(centre - c)) >= (edge + e) * gap for c, e, _ in dice)
        if clear and centre.min() > 0.3 * edge and centre.max() < side - 0.3 * edge:
            dice.append((floats(centre.round()), edge, yaw))
    return sorted(dice, key=lambda die: -die[0] @ lean)


def photograph(rng: Generator, picture: Array, size: float) -> Pixels:
    """Uneven light, blur that dice of this size can survive, noise, sharpening and JPEG."""
    shape = picture.shape[1::-1]
    light = 1 + clouds(rng, shape, 3) * rng.uniform(0, 0.2)
    if chance(rng, 0.15):
        edge = np.clip(clouds(rng, shape, 3) * log_uniform(rng, 2, 30), 0, 1)
        light *= 1 - edge * rng.uniform(0.2, 0.6)
    picture = picture * (light * log_uniform(rng, 0.72, 1.25))[..., None]
    picture *= max(0.55 / (picture[::4, ::4].max() + 0.01), 1)  # A camera exposes for the dark.
    if chance(rng, 0.2):  # A tinted lamp, and perhaps a dim one.
        picture *= floats(rng.uniform(0.7, 1.1, 3) * rng.uniform(0.45, 1))
    # Light spreads before the sensor clips it, so bright parts swell. Ink spreads the other way.
    spreading = (1, 2.2, 0.6)[rng.choice(3, p=(0.5, 0.3, 0.2))]
    picture = cv2.pow(floats(np.maximum(picture, 1e-3)), spreading)
    picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + size * 0.045 * rng.random() ** 2.3)
    picture = cv2.pow(picture, 1 / spreading)
    if chance(rng, 0.2):  # Harsh contrast, as under a flash.
        picture = (picture - rng.uniform(0, 0.08)) * rng.uniform(1.1, 1.55)
    if chance(rng, 0.1):
        picture = cv2.blur(picture, rng.permutation([1, int(size * 0.06) * 2 + 1]).tolist())
    if chance(rng, 0.15):  # Pixels that are not square are coarser one way.
        coarse = cv2.resize(picture, None, fx=rng.uniform(0.6, 0.9), fy=1)
        picture = cv2.resize(coarse, shape)
    grain = clouds(rng, shape, int(shape[0] * rng.uniform(0.5, 1))) * rng.random() ** 3 / 30
    picture = floats(picture + grain[..., None])
    if chance(rng, 0.35):
        soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2))
        sharpening = rng.uniform(0.3, 1.6)
        picture = cv2.addWeighted(picture, 1 + sharpening, soft, -sharpening, 0)
    photo = cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255)
    if chance(rng, 0.75):
        _, jpeg = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, whole(rng, 55, 96)])
        return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return photo
