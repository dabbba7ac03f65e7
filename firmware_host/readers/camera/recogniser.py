"""Reads the dice in one picture, and decides whether to be sure of them."""

import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from msgspec import Struct, json
from msgspec.structs import replace

from firmware_host.readers.camera.networks import (
    WEIGHTS,
    CloseUp,
    DieFinder,
    FaceGuess,
    Location,
    PipCounter,
    Pixels,
)
from firmware_host.readers.camera.pips import agreed_pips, shows_face

FINDER_PIXELS = 90_000  # The first search is of a copy this large,
ZOOM = 3  # and each further one, for larger dice, is this many times narrower.
FAINTEST_MARK, FIRM_MARK = 0.2, 0.65
MOST_MARKS = 40  # So that a polka-dot cloth cannot stall the reader.
SIZE_RANGE = 2.2  # Between the dice of one throw.
# The odds of a face that make each one needless, its angle, and whether it is mirrored.
FURTHER_LOOKS = (
    (0.99, 0, True),
    (0.95, 0.25, False),
    (0.9, -0.25, True),
    (0.9, -0.12, False),
    (0, 0.12, True),
    (0, -0.35, False),
)

# Chances that there is a die at all.
POSSIBLE, LIKELY, PLAIN = 0.25, 0.65, 0.85
SURENESS = "sureness.json"


class Sureness(Struct, frozen=True):
    """The odds that a die must beat. `training/sureness.py` measures them for the weights."""

    presence: float
    face_if_pips_agree: float
    face_if_they_do_not: float


class SeenDie(Struct, frozen=True):
    location: Location
    face: int
    presence: float
    sure: bool
    pips: tuple[tuple[float, float], ...] = ()
    odds: float = 1  # Of that face, if it is a die.
    pips_agree: bool = True


def faces_of(dice: Iterable[SeenDie]) -> tuple[int, ...]:
    return tuple(sorted(die.face for die in dice))


class Sighting(Struct, frozen=True):
    dice: tuple[SeenDie, ...]
    die_left_out: bool = False  # To make up the count, though it was plainly a die.
    mark_in_doubt: bool = False  # It was left out, and with no count nothing settles it.

    @property
    def sure(self) -> bool:
        return all(die.sure for die in self.dice) and not (self.die_left_out or self.mark_in_doubt)

    @property
    def faces(self) -> tuple[int, ...]:
        return faces_of(self.dice)

    def is_sure_of(self, count: int | None) -> bool:
        """Whether the box would score it without asking."""
        return self.sure and count in (None, len(self.dice))


class DiceRecogniser:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._finder, self._counter = DieFinder(weights), PipCounter(weights)
        self._sureness = json.decode((weights / SURENESS).read_bytes(), type=Sureness)

    def look(self, picture: Pixels, count: int | None = None) -> Sighting:
        """`count` settles doubtful marks. It never hides a plain die or invents a missing one."""
        height, width = picture.shape[:2]
        finest = min(math.sqrt(FINDER_PIXELS / (width * height)), 0.7)
        scales = [finest / ZOOM**level for level in range(3)]
        marks = self._marks(picture, [s for s in scales if s * min(width, height) >= 14])
        firm = [mark for mark in marks if mark[0] > LIKELY * FIRM_MARK]
        found = self._examine_all(picture, marks if count is None else firm, [])
        if sum(die.presence > LIKELY for die in found) < (count or 0):
            between = [min(finest * math.sqrt(ZOOM), 1), finest / math.sqrt(ZOOM)]
            found = self._examine_all(
                picture, marks[len(firm) :] + self._marks(picture, between), found
            )
        if not any(die.pips_agree and die.presence > LIKELY for die in found):
            found = self._as_one_die(picture) or found
        return choose(found, count)

    def _as_one_die(self, picture: Pixels) -> list[SeenDie]:
        """A square crop has no table to tell a die from. A coin on a tray looks the same as a 1."""
        height, width = picture.shape[:2]
        if not 0.8 < width / height < 1.25:
            return []
        whole = Location(width / 2, height / 2, 0.7 * min(width, height))
        die = self._examine(picture, whole, FIRM_MARK)
        return [replace(die, sure=False)] if die.sure else []

    def _marks(self, picture: Pixels, scales: list[float]) -> list[tuple[float, Location]]:
        marks = [m for scale in scales for m in self._finder.marks(picture, scale, FAINTEST_MARK)]
        return sorted(marks, key=lambda mark: -mark[0])[:MOST_MARKS]

    def _examine_all(
        self, picture: Pixels, marks: list[tuple[float, Location]], found: list[SeenDie]
    ) -> list[SeenDie]:
        for strength, location in marks:
            if not any(
                die.presence > LIKELY and _same_place(location, die.location) for die in found
            ):
                found = [*found, self._examine(picture, location, strength)]
        return _distinct([die for die in found if die.presence > POSSIBLE])

    def _examine(self, picture: Pixels, location: Location, strength: float) -> SeenDie:
        """Look again, from other angles, for as long as there is doubt."""
        guesses = [self._counter.judge(picture, CloseUp(location))]
        aim = guesses[0]
        if aim.odds[0] < 1 - POSSIBLE / 2 and _badly_framed(location, aim):
            guesses = [self._counter.judge(picture, CloseUp(aim.location, stretch=aim.stretch))]
        die = _weigh(guesses, strength, self._sureness)
        for enough, angle, mirrored in FURTHER_LOOKS:
            is_plain = die.sure and die.pips_agree and die.presence * die.odds > enough
            if die.presence < POSSIBLE / 2 or is_plain:
                break
            close_up = CloseUp(die.location, angle, mirrored, guesses[-1].stretch)
            guesses.append(self._counter.judge(picture, close_up))
            die = _weigh(guesses, strength, self._sureness)
        return die


def choose(found: list[SeenDie], count: int | None) -> Sighting:
    """Decide which of the candidates, likeliest first, are the dice."""
    taken = sum(die.presence > LIKELY for die in found)
    if count is not None:
        at_least = sum(die.sure and die.presence > PLAIN for die in found)
        at_most = sum(die.presence > POSSIBLE for die in found)
        taken = count if at_least <= count <= at_most else taken
    left_out = found[taken:]
    return Sighting(
        tuple(found[:taken]),
        die_left_out=any(die.presence >= PLAIN for die in left_out),
        mark_in_doubt=count is None and any(die.pips_agree for die in left_out),
    )


def _weigh(guesses: list[FaceGuess], strength: float, sureness: Sureness) -> SeenDie:
    """What the looks add up to."""
    odds = np.mean([guess.odds for guess in guesses], axis=0)
    face = int(odds[1:].argmax()) + 1
    location, stretch = guesses[-1].location, guesses[-1].stretch
    edge = location.size * np.array([stretch**0.5, stretch**-0.5])
    layouts = [guess.pips / edge for guess in guesses]
    layout = agreed_pips(layouts)
    pips_agree = shows_face(layout, face)
    if not pips_agree:  # Pips that are close together get muddled between looks.
        whole = [pips for pips in layouts if shows_face(pips, face)]
        if len(whole) >= max(len(guesses) / 2, 2):
            layout, pips_agree = whole[-1], True
    presence = float(1 - odds[0]) * min(strength / FIRM_MARK, 1)
    presence *= 1 if pips_agree else PLAIN  # Without a face's pips it is never plainly a die.
    of_face = float(odds[face] / max(odds[1:].sum(), 1e-9))
    bar = sureness.face_if_pips_agree if pips_agree else sureness.face_if_they_do_not
    sure = presence > sureness.presence and of_face > bar
    pips = tuple((x, y) for x, y in (layout * edge).tolist())
    return SeenDie(location, face, presence, sure, pips, of_face, pips_agree)


def _badly_framed(location: Location, guess: FaceGuess) -> bool:
    growth = guess.location.size / location.size
    return max(growth, 1 / growth, guess.stretch, 1 / guess.stretch) > 1.2


def _same_place(one: Location, other: Location) -> bool:
    return one.distance(other) < 0.6 and 0.5 < one.size / other.size < 2


def _distinct(dice: list[SeenDie]) -> list[SeenDie]:
    """One candidate for each place, and all of a similar size. The likeliest come first.

    A pip can pass for a one and a cluster of dice for a face, so the size that counts is the one
    with the most pips behind it.
    """
    kept: list[SeenDie] = []
    for die in sorted(dice, key=lambda die: (not die.sure, -die.presence)):
        if not any(_same_place(die.location, other.location) for other in kept):
            kept.append(die)
    sure = [die for die in kept if die.sure]

    def like(die: SeenDie, others: list[SeenDie]) -> list[SeenDie]:
        return [
            o for o in others if 1 / SIZE_RANGE < o.location.size / die.location.size < SIZE_RANGE
        ]

    def support(die: SeenDie) -> tuple[int, float]:
        return sum(other.face for other in like(die, sure)), die.location.size

    kept = like(max(sure, key=support), kept) if sure else kept
    return sorted(kept, key=lambda die: -die.presence)
