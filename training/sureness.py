"""Sets how likely a die and its face must be for the reader to be sure, by how often it errs."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from msgspec import json

from firmware_host.readers.camera.recogniser import SURENESS, DiceRecogniser, SeenDie, Sureness
from training.lessons import is_legible
from training.scenes import render_scene

WRONG_ANSWER = 19  # Is as bad as so many needless questions. So 1 in 20 is wrong at the very bar.
UNSEEN_SEED = 1000
MOST_DICE, MOST_CLUTTER = 6, 1  # A tray in play is emptier than a training scene.
Trial = tuple[float, bool]  # The odds, and whether the reader was right.


def sightings(recogniser: DiceRecogniser, throws: int) -> Iterator[tuple[SeenDie, int | None]]:
    """Each thing taken for a die, and its true face if it is one.

    Only where as many were seen as were thrown, since the box asks otherwise.
    """
    rng = np.random.default_rng(UNSEEN_SEED)
    for throw in range(throws):
        scene = render_scene(rng, most_dice=throw % MOST_DICE + 1, most_clutter=MOST_CLUTTER)
        found = recogniser.look(scene.picture, len(scene.dice)).dice
        if len(found) == len(scene.dice) and all(map(is_legible, scene.dice)):
            for seen in found:
                there = (die for die in scene.dice if die.location.distance(seen.location) < 0.5)
                yield seen, next((die.face for die in there), None)


def least_odds(name: str, tried: list[Trial]) -> float:
    """The bar that costs least in questions and wrong answers together."""
    tried = sorted(tried, reverse=True)
    passed = int(np.cumsum([0] + [1 if right else -WRONG_ANSWER for _, right in tried]).argmax())
    bar, wrong = tried[passed - 1][0] if passed else 1, sum(not it for _, it in tried[:passed])
    print(f"{name} over {bar:.4f}: {passed} of {len(tried)}, {wrong} wrong")
    return round(bar, 4)


def set_sureness(throws: int, weights: Path) -> None:
    seen = list(sightings(DiceRecogniser(weights), throws))

    def faces(pips_agree: bool) -> list[Trial]:
        return [(d.odds, d.face == face) for d, face in seen if face and d.pips_agree == pips_agree]

    sureness = Sureness(
        least_odds("a die", [(die.presence, face is not None) for die, face in seen]),
        least_odds("a face whose pips agree", faces(pips_agree=True)),
        least_odds("any other face", faces(pips_agree=False)),
    )
    (weights / SURENESS).write_bytes(json.encode(sureness) + b"\n")
