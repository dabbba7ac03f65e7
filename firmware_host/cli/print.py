from pathlib import Path

import click

from firmware_host.cli import launching, printable
from firmware_host.cli.options import config_option, state_option
from firmware_host.daemon.launch import dial_for
from firmware_host.drawing.sheet import PAPERS
from firmware_host.games.door.entry import Entry
from firmware_host.games.door.paper import GamePaper
from firmware_host.games.registry import offered_games
from firmware_host.language import speak
from firmware_host.printing.kit import make_kit, save_kit
from firmware_host.rules.game import Game
from firmware_host.rules.seats import MAX_PLAYERS, MIN_PLAYERS, fill_names
from firmware_host.settings.schema import Settings


@click.command("print")
@config_option
@state_option
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of your paper.",
)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="tablebox-kit",
    show_default=True,
    metavar="DIR",
    help="The folder to write the sheets in.",
)
@click.option("--players", metavar="NAMES|N", help="Seats to print for: Ann,Ben or a number.")
def command(
    config: Path | None, state: Path | None, paper: str, out: Path, players: str | None
) -> None:
    """Write the board, the pointer's dial, coasters, cards and rules as true-to-size SVG."""
    settings = launching.current_settings(config, state)
    seated = _seated(settings, players)
    games = [
        (_unplayed(entry, settings), entry.part(GamePaper)) for entry in offered_games(settings)
    ]
    nameless = fill_names((), len(seated))
    names = ["" if name in nameless else name for name in seated]
    speak(settings.language)  # only now, so that errors in the options are in English
    for path in save_kit(make_kit(PAPERS[paper], games, dial_for(settings), names), out):
        click.echo(printable(str(path)))
    click.echo('Print them at 100%, not "fit to page", and check the ruler on each.', err=True)


def _unplayed(entry: Entry, settings: Settings) -> Game:
    seats = entry.rules.seating(fill_names((), entry.rules.min_players))
    return entry.rules.start(seats, entry.options(settings))


def _seated(settings: Settings, players: str | None) -> tuple[str, ...]:
    """Those given; or those whom the pointer is set up for; or else every seat."""
    if players is not None:
        given = launching.read_players(players)
        return fill_names((), given, settings.players) if isinstance(given, int) else given
    pointer = settings.pointer
    known = len(pointer.seat_angles) or (len(settings.players) if pointer.layout == "table" else 0)
    return fill_names((), known if known >= MIN_PLAYERS else MAX_PLAYERS, settings.players)
