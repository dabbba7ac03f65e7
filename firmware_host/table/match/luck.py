"""The box's dice, coin, spin and lots: each outcome is equally likely."""

from collections.abc import Sequence
from random import Random

from firmware_host.rules.answers import FACES, Drawn, Flipped, Reply, Rolled, Spun
from firmware_host.rules.prompts import Coin, Draw, Prompt, Roll, Spin


def lucky_reply(prompt: Prompt, luck: Random) -> Reply:
    def among(lots: Sequence[int]) -> int:
        # random() is the one method whose results Python promises to keep.
        return lots[int(luck.random() * len(lots))]

    match prompt:
        case Roll(dice=dice):
            return Rolled(tuple(among(FACES) for _ in range(dice)))
        case Coin():
            return Flipped(heads=among((0, 1)) == 1)
        case Spin(among=seats):
            return Spun(among(seats))
        case Draw(among=lots):
            return Drawn(among(lots))
    raise TypeError(f"{prompt} is not a matter of luck")
