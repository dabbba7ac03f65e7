"""What a board or a house rule will do to an evening, worked out by the real rules."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

from msgspec import Struct

from firmware_host.rules.answers import FACES, Picked, Read, Reply, Timed
from firmware_host.rules.around_the_spot import DICE, SpotOptions, Turn
from firmware_host.rules.game import Game
from firmware_host.rules.oddshot.race import PUSHES, OddShot
from firmware_host.rules.prompts import Card, Coin, Draw, Over, Pick, Roll, Spin, Timer
from firmware_host.table.luck import lucky_reply

ROLLS = tuple(product(FACES, repeat=DICE))
LONGEST_GAME = 5000  # turns

# Guesses, not measurements: how long a table takes over each prompt, and how well it times 5 s.
SECONDS = {Roll: 15, Coin: 10, Spin: 12, Card: 25, Pick: 12, Timer: 15, Draw: 0}
TIMING_ERROR = 0.4


class Spread(Struct, frozen=True):
    """The exact chance of each score in a Spot turn."""

    chances: dict[int, Fraction]
    mean: Fraction


def spot_turn(options: SpotOptions) -> Spread:
    """Each roll moves (rolls left, doubled) on, and adds points that do not affect what follows.

    Only an even triple can leave the rolls unspent, and it scores nothing and flips the doubling.
    So two in a row return to the same state, and that loop is summed as a geometric series.
    """

    @cache
    def outcomes(turn: Turn) -> dict[Turn, Fraction]:
        """The finished turns that can follow one with no points yet."""
        if turn.finished:
            return {turn: Fraction(1)}
        exits: dict[Turn, Fraction] = defaultdict(Fraction)
        for step, chance in _steps(turn, options).items():
            if step.rolls_left < turn.rolls_left:
                exits[step] += chance
            else:
                for second, also in _steps(step, options).items():
                    exits[second] += chance * also
        leaves = 1 - exits.pop(turn, Fraction(0))
        ends: dict[Turn, Fraction] = defaultdict(Fraction)
        for step, chance in exits.items():
            for end, also in outcomes(Turn(0, step.rolls_left, step.doubled)).items():
                ends[Turn(step.points + end.points, 0, end.doubled)] += chance * also / leaves
        return ends

    chances: dict[int, Fraction] = defaultdict(Fraction)
    for end, chance in outcomes(Turn()).items():
        chances[end.score] += chance
    mean = sum((score * chance for score, chance in chances.items()), Fraction(0))
    return Spread(dict(sorted(chances.items())), mean)


def _steps(turn: Turn, options: SpotOptions) -> dict[Turn, Fraction]:
    counts = Counter(turn.after(roll, options) for roll in ROLLS)
    return {step: Fraction(count, len(ROLLS)) for step, count in counts.items()}


class Trial(Struct, frozen=True):
    turns: int
    minutes: float
    sips: tuple[int, ...]
    finished: bool


def play_oddshot(game: OddShot, luck: Random) -> Trial:
    turns, seconds = 0, 0
    while not isinstance(prompt := game.prompt(), Over) and turns < LONGEST_GAME:
        turns += isinstance(prompt, Roll)
        seconds += SECONDS[type(prompt)]
        game = game.apply(random_reply(game, luck))
    return Trial(turns, seconds / 60, game.sips, finished=isinstance(prompt, Over))


def random_reply(game: Game, luck: Random) -> Reply:
    """Plays as rivals do: pushing the leader back and the last one forward."""
    match prompt := game.prompt():
        case Pick(among=among) if isinstance(game, OddShot) and game.stage == "pick":
            choose = min if PUSHES[game.square] > 0 else max
            return Picked(choose(luck.sample(among, len(among)), key=game.figure))
        case Pick(among=among):
            return Picked(luck.choice(among))
        case Card():
            return Read()
        case Timer(seconds=seconds, ends=ends):
            pressed_at = luck.gauss(seconds, TIMING_ERROR)
            return Timed(pressed_at if pressed_at < ends else None)
    return lucky_reply(prompt, luck)
