"""What a set of dice may look like: its shape, its colours, and how its pips are laid out."""

import numpy as np
from msgspec import Struct
from numpy.random import Generator

from training.paint import LUMA, Array, any_colour, chance, dark, floats, hsv, pale, vivid

CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
LAYOUTS = {
    1: [(0, 0)],
    2: CORNERS[:2],
    3: [*CORNERS[:2], (0, 0)],
    4: CORNERS,
    5: [*CORNERS, (0, 0)],
    6: [*CORNERS, (-1, 0), (1, 0)],
}


class Pips(Struct, frozen=True):
    """Lengths are in half edges. A pair is how far across and down a face's corner pip lies."""

    radius: float = 0.19
    one_radius: float = 0.19
    spread: float = 0.5
    two: tuple[float, float] = (0.5, 0.5)
    six: tuple[float, float] = (0.5, 0.5)

    def places(self, face: int) -> Array:
        return floats(LAYOUTS[face]) * floats({2: self.two, 6: self.six}.get(face, self.spread))

    @property
    def reach(self) -> float:
        """Of a disc that holds them all."""
        return min(self.spread * 1.42 + self.radius * 1.2, 0.92)


class DieStyle(Struct, frozen=True):
    """What the dice of one set share. Left at its defaults, it is a plain shop die."""

    body: Array
    ink: Array
    pips: Pips = Pips()
    veins: Array | None = None
    inlay: Array | None = None  # A disc of another colour, behind the pips.
    recess: float = 0  # How deep a dish the pips lie in.
    ring: float = 0  # The radius of a groove or a painted line around the 1.
    red_faces: tuple[int, ...] = ()
    sphere: float = 1.6
    bevel: float = 0.15
    dimple: float = 0.4
    glint: float = 0  # The size of a lamp's image in each pip, as a share of the pip.
    gloss: float = 0.2
    clearness: float = 0
    paint: float = 1  # How much of the ink shows. With none, the pips are bare hollows.
    spotless: bool = True  # Never stained, nor in a lamp's glare.
    numerals: bool = False  # In place of pips, which makes it no die to the reader.

    @property
    def reads_in_grey(self) -> bool:
        ground = self.body if self.inlay is None else self.inlay
        return not self.paint or abs(float((self.ink - ground) @ LUMA)) * self.paint > 0.12


def random_style(rng: Generator) -> DieStyle:
    body = (pale, pale, pale, dark, dark, vivid, vivid, any_colour)[rng.integers(8)](rng)
    veins = (any_colour(rng) + body * rng.random()) / 1.6 if chance(rng, 0.14) else None
    if chance(rng, 0.06):  # Wood.
        body = hsv(rng.normal(0.09, 0.02), rng.uniform(0.25, 0.7), rng.uniform(0.45, 1))
        veins = body * rng.uniform(0.65, 0.95)
    white = body.min() > 0.6
    inlay = any_colour(rng) if chance(rng, 0.17 if white else 0.07) else None
    stencilled = inlay is not None and white  # Its pips are holes in a painted disc.
    if stencilled:
        inlay = body * rng.uniform(0.15, 0.87)
    grounds = [body if inlay is None else inlay] + ([] if veins is None else [veins])
    eastern = white and inlay is None and chance(rng, 0.3)
    faded = veins is None and inlay is None and chance(rng, 0.14)
    paint = (0 if body.max() > 0.3 and chance(rng, 0.55) else rng.uniform(0.3, 0.7)) if faded else 1
    pips = random_pips(rng, eastern)
    clear = body.min() < 0.5 and not faded and chance(rng, 0.27)
    return DieStyle(
        body=body,
        ink=body if stencilled else _ink(rng, grounds),
        pips=pips,
        veins=veins,
        inlay=inlay,
        recess=rng.uniform(0.2, 1) if paint and chance(rng, 0.04 if inlay is None else 0.6) else 0,
        ring=rng.uniform(pips.one_radius + 0.12, 0.8) if paint and chance(rng, 0.25) else 0,
        red_faces=((1,), (1, 4))[rng.integers(2)] if eastern else (),
        sphere=rng.uniform(1.33, 1.5) if chance(rng, 0.45) else rng.uniform(1.5, 1.75),
        bevel=rng.uniform(0.04, 0.35),
        dimple=rng.uniform(0 if paint else 0.6, 1.1),
        glint=rng.uniform(0.15, 0.5) if paint == 1 and chance(rng, 0.25) else 0,
        gloss=rng.uniform(0, 1.1),
        clearness=rng.uniform(0.2, 1) if clear else 0,
        paint=paint,
        spotless=False,
    )


def random_pips(rng: Generator, eastern: bool = False) -> Pips:
    """Eastern dice have large pips, huddled together, a huge 1 and often a 2 set side by side."""
    spread = rng.uniform(0.3, 0.46) if eastern or chance(rng, 0.15) else rng.uniform(0.4, 0.6)
    radius = min(rng.uniform(0.13, 0.27), spread * 0.62)
    rows = min(max(spread * rng.uniform(1, 1.25), radius * rng.uniform(1.85, 2.3)), 0.62)
    # Some makers space a six's columns as its rows, which leaves it a narrow block.
    columns = rows * (rng.uniform(0.48, 0.75) if chance(rng, 0.45) else rng.uniform(0.75, 1.05))
    apart = max(spread * rng.uniform(0.55, 1), radius * 1.2)
    two = (spread, spread)
    if chance(rng, 0.65 if eastern else 0.2):
        two = (0, apart) if chance(rng, 0.65) else (apart * 0.85, apart * 0.85)
    one_radius = rng.uniform(0.25, 0.52) if eastern or chance(rng, 0.08) else radius
    return Pips(radius, one_radius, spread, two, (min(max(columns, radius * 1.15), 0.6), rows))


def _ink(rng: Generator, grounds: list[Array]) -> Array:
    # Dull paint on a dark or deep die differs in hue alone, which cameras record coarsely.
    blue, green, red = grounds[0]
    if grounds[0].max() < 0.35 and chance(rng, 0.55):
        hue = rng.normal(0, 0.02) if chance(rng, 0.75) else rng.random()
        return hsv(hue, rng.uniform(0.65, 0.95), grounds[0].max() + rng.uniform(0.13, 0.42))
    if red < 0.25 and max(blue, green) < 0.7 and chance(rng, 0.25):
        return hsv(rng.normal(0, 0.02), rng.uniform(0.7, 0.95), rng.uniform(0.45, 0.7))
    for _ in range(20):
        ink = (pale, pale, dark, dark, dark, vivid, any_colour)[rng.integers(7)](rng)
        if all(np.abs(ink - ground).max() > 0.35 for ground in grounds):
            break
    return ink
