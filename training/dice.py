"""Ray-casts one die: a cube from -1 to 1 with its corners cut off by a sphere."""

import math

import cv2
import numpy as np
from msgspec import Struct
from numpy.random import Generator

from training.paint import (
    LUMA,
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
    vivid,
    whole,
)

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
LAYOUTS = {
    1: [(0, 0)],
    2: CORNERS[:2],
    3: [*CORNERS[:2], (0, 0)],
    4: CORNERS,
    5: [*CORNERS, (0, 0)],
    6: [*CORNERS, (-1, 0), (1, 0)],
}
REACH = 1.8  # How far a sprite extends from the die's centre, in half edges.


class DieStyle(Struct, frozen=True):
    """What the dice of one set share. Lengths are in half edges."""

    body: Array
    veins: Array | None
    inlay: Array | None
    ink: Array
    red_faces: tuple[int, ...]
    sphere: float
    bevel: float
    pip: float
    one_pip: float
    spread: float
    six: tuple[float, float]
    upright_two: bool
    dimple: float
    gloss: float
    clearness: float
    paint: float = 1  # How much of the ink shows. With none, the pips are bare hollows.
    spotless: bool = False  # Never stained, nor in a lamp's glare.
    numerals: bool = False  # In place of pips, which makes it no die to the reader.

    @property
    def reads_in_grey(self) -> bool:
        ground = self.body if self.inlay is None else self.inlay
        return not self.paint or abs(float((self.ink - ground) @ LUMA)) * self.paint > 0.12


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
    return Light(unit(floats(lamps)).T, rng.uniform(0.2, 0.85), log_uniform(rng, 0.01, 0.15))


def random_style(rng: Generator) -> DieStyle:
    body = (pale, pale, dark, vivid, vivid, any_colour)[rng.integers(6)](rng)
    veins = (any_colour(rng) + body * rng.random()) / 1.6 if chance(rng, 0.2) else None
    if chance(rng, 0.06):  # Wood.
        body = hsv(rng.normal(0.09, 0.02), rng.uniform(0.25, 0.7), rng.uniform(0.45, 1))
        veins = body * rng.uniform(0.65, 0.95)
    inlay = any_colour(rng) if chance(rng, 0.08) else None
    stencilled = inlay is not None and body.min() > 0.6  # Its pips are holes in a painted disc.
    if stencilled:
        inlay = body * rng.uniform(0.4, 0.87)
    grounds = [body if inlay is None else inlay] + ([] if veins is None else [veins])
    spread = rng.uniform(0.36, 0.6)
    pip = min(rng.uniform(0.13, 0.27), spread * 0.54)
    rows = min(max(spread * rng.uniform(1, 1.15), pip * 2.05), 0.62)
    eastern = body.min() > 0.6 and chance(rng, 0.25)
    faded = veins is None and inlay is None and chance(rng, 0.2)
    paint = (0 if body.max() > 0.3 and chance(rng, 0.55) else rng.uniform(0.3, 0.7)) if faded else 1
    return DieStyle(
        body=body,
        veins=veins,
        inlay=inlay,
        ink=body if stencilled else _ink(rng, grounds),
        red_faces=((1,), (1, 4))[rng.integers(2)] if eastern else (),
        sphere=rng.uniform(1.33, 1.5) if chance(rng, 0.5) else rng.uniform(1.5, 1.75),
        bevel=rng.uniform(0.04, 0.3),
        pip=pip,
        one_pip=rng.uniform(0.25, 0.52) if eastern or chance(rng, 0.08) else pip,
        spread=spread,
        six=(max(spread * rng.uniform(0.75, 1.03), pip * 1.2), rows),
        upright_two=chance(rng, 0.25 if eastern else 0.02),
        dimple=rng.uniform(0 if paint else 0.6, 1.1),
        gloss=rng.uniform(0, 1.1),
        clearness=rng.uniform(0.2, 1)
        if body.min() < 0.5 and not faded and chance(rng, 0.25)
        else 0,
        paint=paint,
    )


def _ink(rng: Generator, grounds: list[Array]) -> Array:
    if grounds[0].max() < 0.35 and chance(rng, 0.4):
        # Dull paint on a dark die differs in hue alone, which cameras record coarsely.
        hue = rng.normal(0, 0.02) if chance(rng, 0.6) else rng.random()
        return hsv(hue, rng.uniform(0.7, 0.95), grounds[0].max() + rng.uniform(0.17, 0.4))
    for _ in range(20):
        ink = (pale, pale, dark, dark, vivid, any_colour)[rng.integers(6)](rng)
        if all(np.abs(ink - ground).max() > 0.35 for ground in grounds):
            break
    return ink


def pip_places(style: DieStyle, face: int) -> Array:
    if face == 2 and style.upright_two:
        return floats([(0, -style.spread), (0, style.spread)])
    return floats(LAYOUTS[face]) * floats(style.six if face == 6 else style.spread)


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
    if not style.spotless and chance(rng, 0.14 * style.paint):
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
    pips = (pip_places(style, face) @ rotation[:2, :2].T + rotation[:2, 2]) * edge / 2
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
        _, distance = _nearest_pip(pip_places(style, 7 - face), beneath)
        ghost = np.clip((style.pip - distance) / 0.12 + 0.5, 0, 1) * style.clearness
        walls = (np.abs(beneath).max(0) > 0.95) * np.float32(rng.uniform(-0.5, 0.3))
        colour *= (1 + (walls + swirl * 0.15) * style.clearness)[:, None]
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
        if style.inlay is not None:
            radius = min(style.spread * 1.42 + style.pip * 1.2, 0.92)
            colour[here[np.hypot(*on_face) < radius]] = style.inlay
        radius = style.one_pip if value == 1 else style.pip
        offset, distance = _nearest_pip(pip_places(style, value), on_face)
        inside = distance < radius
        ink = hsv(0, 0.85, rng.uniform(0.5, 0.9)) if value in style.red_faces else style.ink
        wear = style.paint * (rng.uniform(0.65, 1) if style.paint == 1 and chance(rng, 0.1) else 1)
        if not style.paint:  # Little light gets into a hollow.
            ink, wear = style.body * 0.2, rng.uniform(0.12, 0.45)
        colour[here[inside]] += (ink - colour[here[inside]]) * wear
        normal[np.ix_(np.array(plane), here[inside])] -= offset[:, inside] / radius * style.dimple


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
    _, distance = _nearest_pip(pip_places(style, face), point[:2])
    off_centre = (point[:2] - floats(rng.normal(0, 0.3, (2, 1)))) * floats(
        rng.uniform(0.7, 1.4, (2, 1))
    )
    sag = np.hypot(*off_centre) + ripple * rng.uniform(0, 0.25)
    sag += np.exp((style.pip - distance) / 0.12).clip(0, 1) * rng.normal(0, 0.25)
    arcs = np.exp(-(((sag - rng.uniform(0.2, 0.95)) / rng.uniform(0.025, 0.11)) ** 2))
    if chance(rng, 0.4):  # It also runs along the pips' rims, and joins them up.
        rims = np.exp(-(((distance - style.pip * 1.15) / 0.06) ** 2))
        arcs = np.maximum(arcs, rims * arcs**0.1)
    arcs *= np.clip(rng.uniform(0.3, 1.2) + floats(rng.normal(0, 0.7, 2)) @ point[:2], 0, 1)
    return floats(arcs * (distance > style.pip * 0.9) * (point[2] > 0.9) * rng.uniform(0.2, 1))
