import json
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil
from pathlib import Path
from random import Random

import click
from msgspec.structs import replace

from firmware_host.cli import printable
from firmware_host.cli.options import config_option, json_option
from firmware_host.errors import BadInput
from firmware_host.games import oddshot_options, spot_options
from firmware_host.odds import LONGEST_GAME, Trial, play_oddshot, spot_turn
from firmware_host.rules.around_the_spot import SpotOptions
from firmware_host.rules.oddshot.race import OddShot, OddShotOptions
from firmware_host.rules.oddshot.winnable import can_be_won
from firmware_host.rules.seats import MAX_PLAYERS, MIN_PLAYERS, fill_names, seat_players
from firmware_host.settings.load import load_board, load_settings

BAR, BARS = 40, 10
USUAL_PLAYERS = 6
HOPELESS = 20  # unfinished games, after which a board is not worth more waiting


@click.command("odds")
@config_option
@click.option(
    "--game",
    type=click.Choice(["oddshot", "spot"], case_sensitive=False),
    default="oddshot",
    show_default=True,
)
@click.option("--board", metavar="NAME|FILE", help="An OddShot board other than the settings'.")
@click.option("--players", type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS), help="For OddShot.")
@click.option(
    "--games", type=click.IntRange(1, 100_000), default=1000, help="How many to simulate."
)
@click.option("--seed", type=int, help="Make the simulation repeatable.")
@json_option
def command(
    config: Path | None,
    game: str,
    board: str | None,
    players: int | None,
    games: int,
    seed: int | None,
    as_json: bool,
) -> None:
    """See how long OddShot will last, or what a Spot turn will score."""
    settings = load_settings(config)
    if game == "spot":
        _report_spot(spot_options(settings), as_json=as_json)
        return
    options = oddshot_options(settings)
    if board is not None:
        options = replace(options, board=load_board(board, Path()))
    if not can_be_won(options.board):
        raise BadInput(f"Nobody can finish the board {options.board.name}. Weaken its cannons.")
    named = len(settings.players)
    players = players or (named if named >= MIN_PLAYERS else USUAL_PLAYERS)
    trials = _simulate(options, players, games, Random(seed))
    _report_oddshot(options, players, trials, as_json=as_json)


def _report_spot(options: SpotOptions, *, as_json: bool) -> None:
    spread = spot_turn(options)
    if as_json:
        chances = {score: str(chance) for score, chance in spread.chances.items()}
        mean = {"mean": float(spread.mean), "exact_mean": str(spread.mean)}
        click.echo(json.dumps({"game": "spot", **mean, "chances": chances}))
        return
    click.echo(
        f'A turn of Around the Spot, scoring "{options.scoring}", extra_roll "{options.extra_roll}"'
    )
    click.echo(f"Mean score {float(spread.mean):.5f}, exactly {spread.mean}")
    shares = {score: float(chance) for score, chance in spread.chances.items()}
    median, high = (_percentile(shares, share) for share in (0.5, 0.95))
    click.echo(f"Median {median}, 95th percentile {high}, at most {max(shares)}\n")
    last = _percentile(shares, 0.995)
    bars = {str(score): shares.get(score, 0) for score in range(last + 1)}
    _print_bars(bars | {f"{last + 1}+": 1 - sum(bars.values())})


def _simulate(options: OddShotOptions, players: int, games: int, luck: Random) -> list[Trial]:
    start = OddShot.start(seat_players(fill_names((), players)), options)
    trials, unfinished = [], 0
    with click.progressbar(range(games), label="Playing", file=sys.stderr) as progress:
        for _ in progress:
            trials.append(play_oddshot(start, luck))
            unfinished += not trials[-1].finished
            if unfinished == HOPELESS:
                break
    return trials


def _report_oddshot(
    options: OddShotOptions, players: int, trials: list[Trial], *, as_json: bool
) -> None:
    samples = {
        "turns": [trial.turns for trial in trials],
        "minutes": [round(trial.minutes) for trial in trials],
        "sips": [sips for trial in trials for sips in trial.sips],
    }
    figures = {
        key: {
            "median": _percentile(Counter(values), 0.5),
            "p95": _percentile(Counter(values), 0.95),
        }
        for key, values in samples.items()
    }
    board, unfinished = options.board, sum(not trial.finished for trial in trials)
    if as_json:
        about = {"game": "oddshot", "board": board.name, "players": players, "games": len(trials)}
        click.echo(json.dumps(about | {"unfinished": unfinished} | figures))
        return
    about_game = f"{board.name} ({len(board)} squares), {players} players, {len(trials)} games"
    click.echo(printable(f"OddShot on {about_game}"))
    if unfinished:
        click.echo(
            f"{unfinished} had no winner after {LONGEST_GAME} turns, and count as that long."
        )
    titles = ("Turns", "Minutes (estimated)", f"{options.forfeit.capitalize()} each")
    for title, (key, values) in zip(titles, samples.items(), strict=True):
        median, high = figures[key].values()
        click.echo(f"\n{title}: median {median}, 95th percentile {high}")
        _print_bars(_histogram(values))


def _percentile(weights: Mapping[int, float], share: float) -> int:
    values = sorted(weights)
    totals = list(accumulate(weights[value] for value in values))
    return next(v for v, total in zip(values, totals, strict=True) if total >= share * totals[-1])


def _histogram(values: Sequence[int]) -> dict[str, float]:
    """The long tail shares the last bar."""
    width = max(ceil(_percentile(Counter(values), 0.98) / BARS), 1)
    counts = Counter(min(value // width, BARS) for value in values)
    spans = (range(bar * width, (bar + 1) * width) for bar in range(BARS))
    labels = [f"{span[0]}-{span[-1]}" if width > 1 else str(span[0]) for span in spans]
    return {
        label: counts[bar] / len(values) for bar, label in enumerate([*labels, f"{BARS * width}+"])
    }


def _print_bars(shares: Mapping[str, float]) -> None:
    for label, share in shares.items():
        bar = "#" * round(BAR * share / max(shares.values()))
        click.echo(f"{label:>9} {share:6.1%} {bar}".rstrip())
