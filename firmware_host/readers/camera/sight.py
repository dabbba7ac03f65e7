"""Reads the dice in one picture, and decides whether to be sure of them."""

import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from msgspec import Struct

from firmware_host.readers.camera.networks import (
    WEIGHTS,
    Counter,
    Finder,
    Picture,
    Spot,
    Verdict,
    View,
)
from firmware_host.readers.camera.pips import agreed_pips, shows_face

FINDER_PIXELS = 90_000  # The first search is of a copy this large,
ZOOM = 3  # and each further one, for larger dice, is this many times narrower.
FAINTEST_MARK, FIRM_MARK = 0.2, 0.65
MOST_MARKS = 40  # So that a polka-dot cloth cannot stall the reader.
SIZE_RANGE = 2.2  # Between the dice of one throw.
# Each look's angle, whether it is mirrored, and the odds of a face at which to stop there.
LOOKS = (
    (0, False, 0.99),
    (0, True, 0.95),
    (0.25, False, 0.9),
    (-0.25, True, 0.9),
    (-0.12, False, 0),
)

# Chances that there is a die at all.
POSSIBLE, LIKELY, PLAIN = 0.25, 0.65, 0.85
SURE_OF_FACE = 0.75  # Given that there is one, and that its pips agree.


class Die(Struct, frozen=True):
    spot: Spot
    face: int
    presence: float
    sure: bool
    pips: tuple[tuple[float, float], ...] = ()


def faces_of(dice: Iterable[Die]) -> tuple[int, ...]:
    return tuple(sorted(die.face for die in dice))


class Sight(Struct, frozen=True):
    dice: tuple[Die, ...]
    sure: bool

    @property
    def faces(self) -> tuple[int, ...]:
        return faces_of(self.dice)


class Eye:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._finder, self._counter = Finder(weights), Counter(weights)

    def look(self, picture: Picture, count: int | None = None) -> Sight:
        """`count` settles doubtful marks. It never hides a plain die or invents a missing one."""
        height, width = picture.shape[:2]
        finest = min(math.sqrt(FINDER_PIXELS / (width * height)), 0.7)
        scales = [finest / ZOOM**level for level in range(3)]
        marks = self._marks(picture, [s for s in scales if s * min(width, height) >= 14])
        firm = [mark for mark in marks if mark[0] > LIKELY * FIRM_MARK]
        found = self._examine_all(picture, firm, [])
        if sum(die.presence > LIKELY for die in found) < (count or 0):
            between = [min(finest * math.sqrt(ZOOM), 1), finest / math.sqrt(ZOOM)]
            found = self._examine_all(
                picture, marks[len(firm) :] + self._marks(picture, between), found
            )
        return choose(found, count)

    def _marks(self, picture: Picture, scales: list[float]) -> list[tuple[float, Spot]]:
        marks = [m for scale in scales for m in self._finder.marks(picture, scale, FAINTEST_MARK)]
        return sorted(marks, key=lambda mark: -mark[0])[:MOST_MARKS]

    def _examine_all(
        self, picture: Picture, marks: list[tuple[float, Spot]], found: list[Die]
    ) -> list[Die]:
        for strength, spot in marks:
            if not any(die.presence > LIKELY and _same_place(spot, die.spot) for die in found):
                found = [*found, self._examine(picture, spot, strength)]
        return _distinct([die for die in found if die.presence > POSSIBLE])

    def _examine(self, picture: Picture, spot: Spot, strength: float) -> Die:
        """Look again, from other angles, for as long as there is doubt."""
        verdicts: list[Verdict] = []
        for angle, mirrored, enough in LOOKS:
            verdicts.append(self._counter.judge(picture, View(spot, angle, mirrored)))
            die, odds = _weigh(verdicts, strength)
            if die.presence < POSSIBLE / 2 or (die.sure and odds > enough):
                break
            spot = die.spot
        return die


def choose(found: list[Die], count: int | None) -> Sight:
    """Decide which of the candidates, likeliest first, are the dice."""
    taken = sum(die.presence > LIKELY for die in found)
    if count is not None:
        at_least = sum(die.sure and die.presence > PLAIN for die in found)
        at_most = sum(die.presence > POSSIBLE for die in found)
        taken = count if at_least <= count <= at_most else taken
    dice, rest = found[:taken], found[taken:]
    sure = all(die.sure for die in dice) and all(die.presence < PLAIN for die in rest)
    return Sight(tuple(dice), sure)


def _weigh(verdicts: list[Verdict], strength: float) -> tuple[Die, float]:
    """What the looks add up to, and the odds of its face."""
    odds = np.mean([verdict.odds for verdict in verdicts], axis=0)
    face = int(odds[1:].argmax()) + 1
    spot = verdicts[-1].spot
    layout = agreed_pips([verdict.pips / spot.size for verdict in verdicts])
    pips_agree = shows_face(layout, face)
    presence = float(1 - odds[0]) * min(strength / FIRM_MARK, 1)
    presence *= 1 if pips_agree else PLAIN  # Without a face's pips it is never plainly a die.
    sure = pips_agree and presence > LIKELY and odds[face] > SURE_OF_FACE * (1 - odds[0])
    pips = tuple((x, y) for x, y in (layout * spot.size).tolist())
    return Die(spot, face, presence, bool(sure), pips), float(odds[face])


def _same_place(one: Spot, other: Spot) -> bool:
    return one.distance(other) < 0.6 and 0.5 < one.size / other.size < 2


def _distinct(dice: list[Die]) -> list[Die]:
    """One candidate for each place, and all of a similar size. The likeliest come first.

    A pip can pass for a one and a cluster of dice for a face, so the size that counts is the one
    with the most pips behind it.
    """
    kept: list[Die] = []
    for die in sorted(dice, key=lambda die: (not die.sure, -die.presence)):
        if not any(_same_place(die.spot, other.spot) for other in kept):
            kept.append(die)
    sure = [die for die in kept if die.sure]

    def like(die: Die, others: list[Die]) -> list[Die]:
        return [o for o in others if 1 / SIZE_RANGE < o.spot.size / die.spot.size < SIZE_RANGE]

    def support(die: Die) -> tuple[int, float]:
        return sum(other.face for other in like(die, sure)), die.spot.size

    kept = like(max(sure, key=support), kept) if sure else kept
    return sorted(kept, key=lambda die: -die.presence)
