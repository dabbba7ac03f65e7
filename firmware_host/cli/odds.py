import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click
from click.core import ParameterSource

from firmware_host.cli import echo_json, printable
from firmware_host.cli.launching import current_settings
from firmware_host.cli.options import config_option, json_option, state_option
from firmware_host.errors import BadInput
from firmware_host.games.door.odds import GameOdds, OddsRequest
from firmware_host.games.registry import game_for_odds, game_named
from firmware_host.rules.seats import MAX_PLAYERS, check_player_count

USUAL_PLAYERS = 6


@click.command("odds")
@config_option
@state_option
@click.option("--game", metavar="NAME", help="Which game, if not the party game.")
@click.option("--board", metavar="NAME|FILE", help="A board other than the settings'.")
@click.option("--players", type=click.IntRange(1, MAX_PLAYERS), help="How many play.")
@click.option(
    "--games", type=click.IntRange(1, 100_000), default=1000, help="How many to simulate."
)
@click.option("--seed", type=int, help="Make the simulation repeatable.")
@json_option
@click.pass_context
def command(
    context: click.Context,
    config: Path | None,
    state: Path | None,
    game: str | None,
    board: str | None,
    players: int | None,
    games: int,
    seed: int | None,
    as_json: bool,
) -> None:
    """See how long a game will last, or what a turn will score."""
    settings = current_settings(config, state)
    entry = game_for_odds(settings) if game is None else game_named(settings, game)
    rules, odds = entry.rules, entry.part(GameOdds)
    for option in ("board", "players", "games", "seed"):
        is_given = context.get_parameter_source(option) is ParameterSource.COMMANDLINE
        if is_given and option not in odds.takes:
            raise BadInput(f"--{option} does not apply to the odds of {rules.title}. Leave it out.")
    if players is None:
        named = len(settings.players) if len(settings.players) > 1 else USUAL_PLAYERS
        players = min(max(named, rules.min_players), rules.max_players)
    check_player_count(players, rules.min_players, rules.max_players)
    options = entry.options(settings)
    report = odds.report(
        OddsRequest(
            rules, options, players, _counted_off(games), Random(seed), board, entry.player()
        )
    )
    if as_json:
        echo_json({"game": rules.name} | report.figures)
    else:
        click.echo(printable("\n".join(report.lines)))


def _counted_off(games: int) -> Iterator[int]:
    with click.progressbar(range(games), label="Playing", file=sys.stderr) as progress:
        yield from progress
