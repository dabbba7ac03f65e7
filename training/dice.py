"""Ray-casts one die: a cube from -1 to 1 with its corners cut off by a sphere."""

import math

import cv2
import numpy as np
from msgspec import Struct
from numpy.random import Generator

from training.paint import (
    Array,
    any_colour,
    blend,
    chance,
    clouds,
    floats,
    hsv,
    lettering,
    log_uniform,
    turn,
    whole,
)
from training.styles import LAYOUTS, DieStyle

REACH = 1.8  # How far a sprite extends from the die's centre, in half edges.


class Light(Struct, frozen=True):
    """Directions are unit vectors in the camera's frame: right, down, towards the lens."""

    lamps: Array
    ambient: float
    softness: float


class Sprite(Struct, frozen=True):
    colour: Array  # Already multiplied by the cover.
    cover: Array
    pips: Array  # Of the top face, in pixels from the die's centre.


def unit(vectors: Array) -> Array:
    return floats(vectors / (np.sqrt((vectors * vectors).sum(0)) + 1e-9))


def random_light(rng: Generator) -> Light:
    lamps = rng.normal(0, rng.uniform(0.15, 1), (3, whole(rng, 1, 4)))
    lamps[2] = rng.uniform(0.4, 1)
    if chance(rng, 0.2):  # One low lamp at the side.
        lamps = np.vstack([unit(lamps[:2, :1]), [rng.uniform(0.25, 0.7)]])
    ambient = rng.uniform(0.2, 0.9) if chance(rng, 0.88) else rng.uniform(0.02, 0.2)
    return Light(unit(floats(lamps)).T, ambient, log_uniform(rng, 0.01, 0.15))


def pose(lean: Array, yaw: float) -> Array:
    """From the die's frame to the camera's. `lean` is where its top points, in radians."""
    tilt = cv2.Rodrigues(np.array([-lean[1], lean[0], 0.0]))[0]
    return floats(tilt @ cv2.Rodrigues(np.array([0, 0, yaw]))[0])


def render_die(
    rng: Generator, style: DieStyle, light: Light, face: int, rotation: Array, edge: float
) -> Sprite:
    """`edge` is the die's size in pixels."""
    side = 2 * math.ceil(edge * REACH / 2) + 1
    fine = 2 if edge < 60 else 1
    right = down = floats((np.arange(side * fine) - (side * fine - 1) / 2) / fine / (edge / 2))
    view = rotation[2] + np.float32(1e-5)
    start = rotation[0][:, None, None] * right + rotation[1][:, None, None] * down[:, None]
    middle, half = -start / view[:, None, None], 1 / np.abs(view)[:, None, None]
    cube_in, cube_out = (middle + half).min(0), (middle - half).max(0)
    ball = np.sqrt(np.maximum(style.sphere**2 - right**2 - down[:, None] ** 2, 0))
    depth = np.minimum(cube_in, ball)
    hit = depth > np.maximum(cube_out, -ball)
    point = start[:, hit] + view[:, None] * depth[hit]

    flat = unit(np.sign(point) * np.maximum(np.abs(point) - (1 - style.bevel), 0))
    rounded = np.clip((np.sqrt((point**2).sum(0)) - style.sphere) / 0.05 + 1, 0, 1)
    normal = flat + (point / style.sphere - flat) * rounded
    swirl = clouds(rng, hit.shape[::-1], whole(rng, 3, 12), whole(rng, 3, 12))[hit]
    colour = _body(rng, style, face, point, view, swirl)
    if not style.spotless and chance(rng, 0.11 * style.paint):
        colour = _stain(rng, point, swirl, colour)
    if style.numerals:
        colour = blend(colour, style.ink, _numerals(rng, point))
    else:
        _paint_pips(rng, style, face, point, normal, colour)
    ripple = clouds(rng, hit.shape[::-1], whole(rng, 3, 8))[hit]
    colour = _shade(rng, style, light, rotation @ unit(normal), colour, ripple)
    if (
        style.paint == 1
        and not style.spotless
        and chance(rng, 0.2 + 0.35 * (style.body.min() < 0.3))
    ):
        colour = blend(colour, floats([1, 1, 1]), _glare(rng, style, face, point, ripple))

    sprite = np.zeros((*hit.shape, 4), np.float32)
    sprite[hit] = np.column_stack([colour, np.ones_like(ripple)])
    sprite = cv2.resize(sprite, (side, side), interpolation=cv2.INTER_AREA)
    pips = (style.pips.places(face) @ rotation[:2, :2].T + rotation[:2, 2]) * edge / 2
    return Sprite(sprite[..., :3], sprite[..., 3], pips)


def _nearest_pip(places: Array, on_face: Array) -> tuple[Array, Array]:
    apart = on_face[:, None] - places.T[:, :, None]
    offset = on_face - places.T[:, (apart[0] ** 2 + apart[1] ** 2).argmin(0)]
    return offset, np.hypot(*offset)


def _body(
    rng: Generator, style: DieStyle, face: int, point: Array, view: Array, swirl: Array
) -> Array:
    colour = np.tile(style.body, (len(swirl), 1))
    if style.veins is not None:
        pattern = (swirl, np.sin(swirl * 3), rng.standard_normal(len(swirl), np.float32) - 0.5)
        share = pattern[rng.choice(3, p=(0.55, 0.3, 0.15))] * rng.uniform(0.3, 1) + 0.4
        colour = blend(colour, style.veins, np.clip(share, 0, 1))
    if style.clearness:
        # The bottom face shows through, smaller and shifted by refraction.
        beneath = (point[:2] - view[:2, None] * (point[2] + 1) * 0.7) * rng.uniform(1, 1.3)
        _, distance = _nearest_pip(style.pips.places(7 - face), beneath)
        ghost = np.clip((style.pips.radius - distance) / 0.12 + 0.5, 0, 1) * style.clearness
        walls = (np.abs(beneath).max(0) > 0.95) * np.float32(rng.uniform(-0.5, 0.3))
        colour *= (1 + (walls + swirl * 0.15) * style.clearness)[:, None]
        # So do a side's pips, mirrored in the wall: a faint, squashed row near one edge.
        along, across = turn(rng.integers(4) * np.pi / 2) @ point[:2]
        squashed = np.stack([along, (across - rng.uniform(0.5, 0.8)) * rng.uniform(1, 3)])
        _, distance = _nearest_pip(style.pips.places(whole(rng, 1, 7)), squashed)
        ghost = np.maximum(ghost, (distance < style.pips.radius) * rng.uniform(-0.6, 0.7))
        colour = blend(colour, (style.ink + style.body) / 2 * rng.uniform(0.4, 1), ghost * 0.55)
    return colour


def _stain(rng: Generator, point: Array, swirl: Array, colour: Array) -> Array:
    """Dirt, a chip or a pen's mark. It is less round than a pip, or not of a pip's size."""
    for _ in range(rng.choice([1, 1, 2, 4])):
        offset = floats(rng.normal(0, 0.8, (2, 2)) + np.eye(2)) @ (
            point[:2] - floats(rng.uniform(-0.8, 0.8, (2, 1)))
        )
        distance = np.hypot(*offset) / log_uniform(rng, 0.06, 0.4) + swirl * rng.uniform(0.1, 0.5)
        share = np.clip((1 - distance) / rng.uniform(0.1, 1) + 0.4, 0, 1) * rng.uniform(0.2, 0.85)
        dirt = hsv(rng.normal(0.08, 0.04), rng.uniform(0, 0.8), rng.uniform(0.1, 0.6))
        colour = blend(colour, dirt if chance(rng, 0.7) else any_colour(rng), share)
    return colour


def _numerals(rng: Generator, point: Array) -> Array:
    """How much ink there is at each point."""
    ink, facing = np.zeros(point.shape[1], np.float32), np.abs(point).argmax(0)
    height = rng.uniform(0.4, 0.72)
    for axis in range(3):
        text = str(rng.choice(list("123456" * 5 + "789AKQJEX")))
        across, down = np.delete(point, axis, 0)[:, facing == axis].clip(-1, 1) * 23.9 + 24
        ink[facing == axis] = lettering(rng, text, 48, height)[down.astype(int), across.astype(int)]
    return ink


def _paint_pips(
    rng: Generator, style: DieStyle, face: int, point: Array, normal: Array, colour: Array
) -> None:
    others = [n for n in LAYOUTS if n not in (face, 7 - face)]
    first = rng.choice(others)
    second = rng.choice([n for n in others if n not in (first, 7 - first)])
    facing = np.abs(point).argmax(0)
    for axis, value in enumerate((first, second, face)):
        here = np.flatnonzero(facing == axis)
        plane = [a for a in range(3) if a != axis]
        if axis < 2 and chance(rng, 0.5):
            plane.reverse()
        on_face = point[plane][:, here]
        colour[here], slope = _carve(rng, style, value, on_face, colour[here])
        normal[np.ix_(np.array(plane), here)] -= slope
        radius = style.pips.one_radius if value == 1 else style.pips.radius
        offset, distance = _nearest_pip(style.pips.places(value), on_face)
        inside = distance < radius
        ink = hsv(0, 0.85, rng.uniform(0.5, 0.9)) if value in style.red_faces else style.ink
        wear = style.paint * (rng.uniform(0.65, 1) if style.paint == 1 and chance(rng, 0.1) else 1)
        if not style.paint:  # Little light gets into a hollow.
            ink, wear = style.body * 0.2, rng.uniform(0.12, 0.45)
        colour[here[inside]] += (ink - colour[here[inside]]) * wear
        normal[np.ix_(np.array(plane), here[inside])] -= offset[:, inside] / radius * style.dimple
        if style.glint:
            spot = np.hypot(*(offset / radius - floats(rng.normal(0, 0.2, (2, 1))))) < style.glint
            colour[here[spot]] += (1 - colour[here[spot]]) * rng.uniform(0.3, 1)


def _carve(
    rng: Generator, style: DieStyle, value: int, on_face: Array, colour: Array
) -> tuple[Array, Array]:
    """A face's colour and slope, with any disc, dish or ring around its pips."""
    away, slope = np.hypot(*on_face) + 1e-6, np.zeros(len(colour), np.float32)
    if style.inlay is not None:
        colour[away < style.pips.reach] = style.inlay
    if style.recess:
        wall = np.exp(-(((away - style.pips.reach) / 0.06) ** 2))
        slope += style.recess * (wall + (away < style.pips.reach) * away * rng.uniform(0, 0.5))
        colour *= (1 - wall * style.recess * 0.5)[:, None]
    if style.ring and value == 1:
        across = (away - style.ring) / rng.uniform(0.03, 0.1)
        groove = np.exp(-(across**2))
        slope -= groove * across * rng.uniform(0, 2)
        line = (style.ink, style.body * 0.4, any_colour(rng))[rng.integers(3)]
        colour = blend(colour, line, groove * rng.uniform(0.3, 1))
    return colour, on_face / away * slope


def _shade(
    rng: Generator, style: DieStyle, light: Light, normal: Array, colour: Array, ripple: Array
) -> Array:
    diffuse = np.maximum(light.lamps @ normal, 0).mean(0) / light.lamps[:, 2].mean()
    ambient = light.ambient if style.paint else min(light.ambient, 0.6)
    lit = ambient + (1 - ambient) * np.minimum(diffuse, rng.uniform(1.2, 1.5))
    colour = colour * (lit * rng.uniform(0.85, 1.1))[:, None]
    mirrored = 2 * normal[2] * normal
    mirrored[2] -= 1
    mirrored[:2] += ripple * 0.05
    shine = np.exp((light.lamps @ mirrored - 1).max(0) / light.softness)
    # A flat face mirrors a lamp all over, which would leave nothing to read.
    shine = np.minimum(shine * style.gloss, 0.8) * min(1, 0.2 / (shine.mean() + 1e-6))
    if style.paint == 1 and chance(rng, 0.15):
        shine = np.maximum(shine, np.clip(ripple * 0.25 + rng.uniform(-0.2, 0.2), 0, 0.55))
    return blend(colour, floats([1, 1, 1]), shine)


def _glare(rng: Generator, style: DieStyle, face: int, point: Array, ripple: Array) -> Array:
    """A strip light in a moulded face, which sags: arcs that wind around the pips."""
    _, distance = _nearest_pip(style.pips.places(face), point[:2])
    off_centre = (point[:2] - floats(rng.normal(0, 0.3, (2, 1)))) * floats(
        rng.uniform(0.7, 1.4, (2, 1))
    )
    sag = np.hypot(*off_centre) + ripple * rng.uniform(0, 0.25)
    sag += np.exp((style.pips.radius - distance) / 0.12).clip(0, 1) * rng.normal(0, 0.25)
    arcs = np.exp(-(((sag - rng.uniform(0.2, 0.95)) / rng.uniform(0.025, 0.11)) ** 2))
    if chance(rng, 0.4):  # It also runs along the pips' rims, and joins them up.
        rims = np.exp(-(((distance - style.pips.radius * 1.15) / 0.06) ** 2))
        arcs = np.maximum(arcs, rims * arcs**0.1)
    arcs *= np.clip(rng.uniform(0.3, 1.2) + floats(rng.normal(0, 0.7, 2)) @ point[:2], 0, 1)
    return floats(
        arcs * (distance > style.pips.radius * 0.9) * (point[2] > 0.9) * rng.uniform(0.2, 1)
    )
