"""Works out the tables that the box's best play needs, from the games' own rules.

`python -m tools.best_play` rewrites the two .values files in firmware_host/games/.
"""

import json
from collections import Counter
from functools import cache
from itertools import combinations, product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from firmware_host.games import ten_thousand, yacht
from firmware_host.games.yacht import BONUS, BONUS_AT, DICE, FACES, KEEPS, LOWER, UPPER, ScoreCard
from firmware_host.rules import Faces

Floats = NDArray[np.float64]

FOLDER = Path(yacht.__file__).parent
SURELY_BANKED = 40_000  # points at stake in Ten Thousand, far past where rolling stops paying
SUMS = np.arange(BONUS_AT + 1)
ROLLS = [keep for keep in KEEPS if len(keep) == DICE]


def yacht_means() -> dict[tuple[frozenset[str], int | None], Floats]:
    """What is to come, by the filled boxes and what the Yacht box holds, for each upper sum."""
    chances = np.zeros((len(KEEPS), len(ROLLS)))
    for row, keep in enumerate(KEEPS):
        for rest in product(FACES, repeat=DICE - len(keep)):
            chances[row, ROLLS.index(tuple(sorted(keep + rest)))] += 6.0 ** -len(rest)
    by_size = [[keep for keep in KEEPS if len(keep) == size] for size in range(1, DICE + 1)]
    rows = [[KEEPS.index(keep) for keep in keeps] for keeps in by_size]
    one_fewer = [
        np.array([[KEEPS.index(k) for k in combinations(keep, len(keep) - 1)] for keep in keeps])
        for keeps in by_size
    ]
    means: dict[tuple[frozenset[str], int | None], Floats] = {}
    for filled in (some for n in range(13, -1, -1) for some in combinations(UPPER + LOWER, n)):
        for holds in (0, 50) if "yacht" in filled else (None,):
            card = ScoreCard({box: holds if box == "yacht" and holds else 0 for box in filled})
            best = _scoring(card, means) if card.open else np.zeros((len(ROLLS), len(SUMS)))
            for _ in range(yacht.ROLLS - 1):
                worth = chances @ best  # of each keep, and then of the best part of it
                for these, parts in zip(rows, one_fewer, strict=True):
                    worth[these] = np.maximum(worth[these], worth[parts].max(axis=1))
                best = worth[rows[-1]]
            means[frozenset(filled), holds] = chances[0] @ best
    return means


def _scoring(card: ScoreCard, means: dict[tuple[frozenset[str], int | None], Floats]) -> Floats:
    """For each roll and upper sum, the best that a box can make of it."""

    def outcome(box: str, roll: Faces) -> Floats:
        after = card.filling(box, roll)
        sums = np.minimum(SUMS + after.upper, BONUS_AT)
        bonus = BONUS * ((SUMS < BONUS_AT) & (sums == BONUS_AT))
        to_come = means[frozenset(after.boxes), after.boxes.get("yacht")][sums]
        total: Floats = after.score - card.score + bonus + to_come
        return total

    best = np.zeros((len(ROLLS), len(SUMS)))
    for box in card.open:
        examples, which = _alike_in(box)
        np.maximum(best, np.array([outcome(box, roll) for roll in examples])[which], out=best)
    for roll in ((face,) * DICE for face in FACES):  # the card decides where a yacht may go
        best[ROLLS.index(roll)] = np.max([outcome(box, roll) for box in card.offers(roll)], axis=0)
    return best


@cache
def _alike_in(box: str) -> tuple[list[Faces], NDArray[np.intp]]:
    """A roll for each figure that the box can get without a yacht, and each roll's place there."""
    blank = ScoreCard()
    examples = {blank.offers(roll)[box]: roll for roll in ROLLS if len(set(roll)) > 1}
    places = {points: place for place, points in enumerate(examples)}
    return [*examples.values()], np.array([places.get(blank.offers(r)[box], 0) for r in ROLLS])


def yacht_values() -> bytes:
    """In the order of `yacht.place_of`."""
    means, plain = yacht_means(), [box for box in LOWER if box != "yacht"]
    values = []
    for filled, upper in yacht.upper_states():
        for lower, holds in product(product((False, True), repeat=len(plain)), (None, 0, 50)):
            boxes = {
                box for box, fills in zip((*UPPER, *plain), filled + lower, strict=True) if fills
            }
            values.append(
                means[frozenset(boxes if holds is None else {*boxes, "yacht"}), holds][upper]
            )
    return b"".join(round(v / yacht.VALUE_STEP).to_bytes(yacht.VALUE_BYTES) for v in values)


def ten_thousand_values() -> bytes:
    """For each number of dice: the kinds of roll that score, and the mean of rolling them."""
    rolls = []
    for dice in range(1, ten_thousand.DICE + 1):
        keeps = (ten_thousand.best_keeps(tuple(sorted(it))) for it in product(FACES, repeat=dice))
        kinds = Counter(tuple((dice - len(k), points) for k, points in it.items()) for it in keeps)
        rolls.append([(ways / 6**dice, kind) for kind, ways in kinds.items() if kind])
    means: dict[tuple[int, int], float] = {}
    for at_stake, dice in product(range(SURELY_BANKED, -1, -50), range(len(rolls))):
        means[at_stake, dice] = sum(
            chance
            * max(
                max(at_stake + n, means.get((at_stake + n, (left - 1) % 6), 0)) for left, n in kind
            )
            for chance, kind in rolls[dice]
        )
    worth_it = [
        [round(means[n, dice], 6) for n in range(0, SURELY_BANKED, 50) if means[n, dice] > n]
        for dice in range(len(rolls))
    ]
    return json.dumps({"rolls": rolls, "means": worth_it}, separators=(",", ":")).encode()


if __name__ == "__main__":
    (FOLDER / "ten_thousand.values").write_bytes(ten_thousand_values())
    (FOLDER / "yacht.values").write_bytes(yacht_values())
