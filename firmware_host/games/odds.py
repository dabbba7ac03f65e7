"""What a board or a house rule will do to an evening, worked out by the real rules.

By default a game is played many times over, by players who choose at random.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from math import ceil
from random import Random
from typing import Any

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.rules.answers import Chose, Kept, Picked, Read, Reply, Timed
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import (
    Card,
    Choose,
    Coin,
    Draw,
    Keep,
    Over,
    Pick,
    Roll,
    Spin,
    Timer,
)
from firmware_host.rules.seats import fill_names
from firmware_host.table.match.luck import lucky_reply

LONGEST_GAME = 5000  # rolls
MOST_TRIES = 20 * LONGEST_GAME  # answers of any kind, since a game need not roll at all
HOPELESS = 20  # unfinished games, after which more are not worth waiting for
BAR, BARS = 40, 10

# Guesses, not measurements: how long a table takes over each prompt, and how well it times 5 s.
SECONDS = {Roll: 15, Coin: 10, Spin: 12, Card: 25, Pick: 12, Timer: 15, Draw: 0, Choose: 3, Keep: 8}
TIMING_ERROR = 0.4


class OddsRequest(Struct, frozen=True):
    rules: type[Game]
    options: Any
    players: int
    games: Iterable[object]  # one item for each game to play, so that it can show progress
    luck: Random
    board: str | None = None


class OddsReport(Struct, frozen=True):
    figures: dict[str, Any]  # for --json
    lines: list[str]


class Trial(Struct, frozen=True):
    turns: int
    minutes: float
    end: Game

    @property
    def finished(self) -> bool:
        return isinstance(self.end.prompt(), Over)


class GameOdds:
    takes: tuple[str, ...] = ("players", "games", "seed")  # the command's options that apply

    def report(self, request: OddsRequest) -> OddsReport:
        start = request.rules.start(
            request.rules.seating(fill_names((), request.players)), request.options
        )
        trials = list(self.trials(start, request.games, request.luck))
        unfinished = sum(not trial.finished for trial in trials)
        lines = [f"{self.heading(start)}, {request.players} players, {len(trials)} games"]
        if unfinished:
            lines += [
                f"{unfinished} had no winner after {LONGEST_GAME} turns, and count as that long."
            ]
        figures: dict[str, Any] = {"players": request.players, "games": len(trials)}
        figures["unfinished"] = unfinished
        for key, title, values in self._samples(start, trials):
            median, high = (percentile(Counter(values), share) for share in (0.5, 0.95))
            figures[key] = {"median": median, "p95": high}
            lines += ["", f"{title}: median {median}, 95th percentile {high}"]
            lines += bars(_histogram(values))
        return OddsReport(figures, lines)

    def heading(self, game: Any) -> str:
        return f"{game.title}, choosing at random"

    def tallies(self, game: Any) -> dict[str, str]:
        """Which of the players' final figures to report, and under what title."""
        return {key: f"{key.capitalize()} each" for key in game.standing(0)}

    def trials(self, start: Game, games: Iterable[object], luck: Random) -> Iterator[Trial]:
        unfinished = 0
        for _ in games:
            yield (trial := self.play(start, luck))
            unfinished += not trial.finished
            if unfinished == HOPELESS:
                return

    def play(self, game: Game, luck: Random) -> Trial:
        turns, seconds = 0, 0
        for _ in range(MOST_TRIES):
            if isinstance(prompt := game.prompt(), Over) or turns == LONGEST_GAME:
                break
            with suppress(BadInput):  # a game may object to a choice
                game = game.apply(self.reply(game, luck))
                turns += isinstance(prompt, Roll)
                seconds += SECONDS[type(prompt)]
        return Trial(turns, seconds / 60, game)

    def reply(self, game: Any, luck: Random) -> Reply:
        match prompt := game.prompt():
            case Pick(among=among):
                return Picked(luck.choice(among))
            case Choose(labels=labels):
                return Chose(luck.choice(list(labels)))
            case Keep(_, faces, at_least):
                dice = luck.sample(range(len(faces)), luck.randint(at_least, len(faces)))
                return Kept(tuple(sorted(dice)))
            case Card():
                return Read()
            case Timer(seconds=seconds, ends=ends):
                pressed_at = luck.gauss(seconds, TIMING_ERROR)
                return Timed(pressed_at if pressed_at < ends else None)
        return lucky_reply(prompt, luck)

    def _samples(self, start: Game, trials: list[Trial]) -> Iterator[tuple[str, str, list[int]]]:
        yield "turns", "Turns", [trial.turns for trial in trials]
        yield "minutes", "Minutes (estimated)", [round(trial.minutes) for trial in trials]
        seats = range(len(start.seats))
        for key, title in self.tallies(start).items():
            yield key, title, [trial.end.standing(seat)[key] for trial in trials for seat in seats]


def percentile(weights: Mapping[int, float], share: float) -> int:
    values = sorted(weights)
    totals = list(accumulate(weights[value] for value in values))
    return next(v for v, total in zip(values, totals, strict=True) if total >= share * totals[-1])


def bars(shares: Mapping[str, float]) -> list[str]:
    most = max(shares.values())
    return [
        f"{label:>9} {share:6.1%} {'#' * round(BAR * share / most)}".rstrip()
        for label, share in shares.items()
    ]


def _histogram(values: Sequence[int]) -> dict[str, float]:
    """The long tail shares the last bar."""
    low = min(0, *values)
    width = max(ceil((percentile(Counter(values), 0.98) - low) / BARS), 1)
    counts = Counter(min((value - low) // width, BARS) for value in values)
    spans = (range(low + bar * width, low + (bar + 1) * width) for bar in range(BARS))
    labels = [f"{span[0]}-{span[-1]}" if width > 1 else str(span[0]) for span in spans]
    labels.append(f"{low + BARS * width}+")
    return {label: counts[bar] / len(values) for bar, label in enumerate(labels)}
