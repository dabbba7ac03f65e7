"""What a turn of Around the Spot will score, exactly."""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import product

from msgspec import Struct

from firmware_host.games.door.odds import GameOdds, OddsReport, OddsRequest, bars, percentile
from firmware_host.rules.answers import FACES
from firmware_host.rules.around_the_spot import DICE, SpotOptions, Turn

ROLLS = tuple(product(FACES, repeat=DICE))


class SpotOdds(GameOdds):
    takes = ()

    def report(self, request: OddsRequest) -> OddsReport:
        options, spread = request.options, spot_turn(request.options)
        shares = {score: float(chance) for score, chance in spread.chances.items()}
        median, high, last = (percentile(shares, share) for share in (0.5, 0.95, 0.995))
        listed = {str(score): shares.get(score, 0) for score in range(last + 1)}
        rules = f'scoring "{options.scoring}", extra_roll "{options.extra_roll}"'
        lines = [
            f"A turn of Around the Spot, {rules}",
            f"Mean score {float(spread.mean):.5f}, exactly {spread.mean}",
            f"Median {median}, 95th percentile {high}, at most {max(shares)}",
            "",
            *bars(listed | {f"{last + 1}+": 1 - sum(listed.values())}),
        ]
        chances = {score: str(chance) for score, chance in spread.chances.items()}
        mean = {"mean": float(spread.mean), "exact_mean": str(spread.mean)}
        return OddsReport(mean | {"chances": chances}, lines)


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
