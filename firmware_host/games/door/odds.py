"""What a board or a house rule will do to an evening, worked out by the real rules.

By default a game is played many times over: by its player at its best, or else at random.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from math import ceil, floor
from random import Random
from typing import Any

from msgspec import Struct

from firmware_host.games.door.entry import GamePart
from firmware_host.rules.answers import Read, Reply, Timed, legal_replies
from firmware_host.rules.game import Game, counted
from firmware_host.rules.player import Player
from firmware_host.rules.prompts import (
    Card,
    Choose,
    Coin,
    Decision,
    Draw,
    Keep,
    Over,
    Pick,
    Prompt,
    Roll,
    Spin,
    Timer,
)
from firmware_host.rules.seats import fill_names
from firmware_host.table.match.luck import lucky_reply
from firmware_host.table.match.throws import is_same_turn

LONGEST_GAME = 5000  # turns
MOST_ANSWERS = 20 * LONGEST_GAME  # since a turn need not end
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
    player: Player | None = None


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


class GameOdds(GamePart):
    field = "odds"
    takes: tuple[str, ...] = ("players", "games", "seed")  # the command's options that apply

    def report(self, request: OddsRequest) -> OddsReport:
        start = request.rules.start(
            request.rules.seating(fill_names((), request.players)), request.options
        )
        trials = list(self._trials(start, request))
        unfinished = sum(not trial.finished for trial in trials)
        heading = (
            self.heading(start)
            or f"{start.title}, {'played at its best' if request.player else 'choosing at random'}"
        )
        lines = [f"{heading}, {counted(request.players, 'player')}, {counted(len(trials), 'game')}"]
        if unfinished:
            lines += [
                f"{unfinished} had no winner after {LONGEST_GAME} turns, and count as that long."
            ]
        figures: dict[str, Any] = {"players": request.players, "games": len(trials)}
        figures["unfinished"] = unfinished
        for key, title, values in self._samples(start, trials):
            median, high = (percentile(Counter(values), share) for share in (0.5, 0.95))
            figures[key] = {
                "mean": (mean := sum(values) / len(values)),
                "median": median,
                "p95": high,
            }
            lines += ["", f"{title}: mean {mean:.5g}, median {median}, 95th percentile {high}"]
            lines += bars(_histogram(values))
        return OddsReport(figures, lines)

    def heading(self, game: Any) -> str:
        return ""

    def tallies(self, game: Any, seat: int) -> dict[str, int]:
        """A player's figures at the end of a game. One that they lack is left out of the count."""
        figures: dict[str, int] = game.standing(seat)
        return figures

    def title(self, game: Any, tally: str) -> str:
        return f"{tally.capitalize()} each"

    def ends_a_turn(self, before: Any, after: Any) -> bool:
        return not is_same_turn(before, after)

    def choice(self, game: Any, luck: Random) -> Reply:
        """For a game that has no player."""
        return luck.choice(legal_replies(game.prompt()))

    def _trials(self, start: Game, request: OddsRequest) -> Iterator[Trial]:
        unfinished = 0
        for _ in request.games:
            yield (trial := self._play(start, request))
            unfinished += not trial.finished
            if unfinished == HOPELESS:
                return

    def _play(self, game: Game, request: OddsRequest) -> Trial:
        turns, seconds, luck, player = 0, 0, request.luck, request.player
        for _ in range(MOST_ANSWERS):
            if isinstance(prompt := game.prompt(), Over) or turns == LONGEST_GAME:
                break
            if isinstance(prompt, Decision):
                reply = player.best(game) if player else self.choice(game, luck)
            else:
                reply = idle_reply(prompt, luck)
            before, game = game, game.apply(reply)
            turns += self.ends_a_turn(before, game)
            seconds += SECONDS[type(prompt)]
        return Trial(turns, seconds / 60, game)

    def _samples(self, start: Game, trials: list[Trial]) -> Iterator[tuple[str, str, list[int]]]:
        yield "turns", "Turns", [trial.turns for trial in trials]
        yield "minutes", "Minutes (estimated)", [round(trial.minutes) for trial in trials]
        ends = [self.tallies(it.end, seat) for it in trials for seat in range(len(start.seats))]
        for key in dict.fromkeys(key for end in ends for key in end):
            yield key, self.title(start, key), [end[key] for end in ends if key in end]


def idle_reply(prompt: Prompt, luck: Random) -> Reply:
    """To a prompt that leaves nothing to decide."""
    if isinstance(prompt, Timer):
        pressed_at = luck.gauss(prompt.seconds, TIMING_ERROR)
        return Timed(pressed_at if pressed_at < prompt.ends else None)
    return Read() if isinstance(prompt, Card) else lucky_reply(prompt, luck)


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
    low = floor(min(0, *values))
    width = max(ceil((percentile(Counter(values), 0.98) - low) / BARS), 1)
    counts = Counter(min((value - low) // width, BARS) for value in values)
    spans = (range(low + bar * width, low + (bar + 1) * width) for bar in range(BARS))
    labels = [f"{span[0]}-{span[-1]}" if width > 1 else str(span[0]) for span in spans]
    labels.append(f"{low + BARS * width}+")
    return {label: counts[bar] / len(values) for bar, label in enumerate(labels)}
