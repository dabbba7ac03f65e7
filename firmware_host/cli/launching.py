"""What `run`, `sim` and `calibrate` share: their options, and turning those into a Launch."""

import json
import logging
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TextIO, TypeVar

import click

from firmware_host.cli import printable
from firmware_host.cli.options import config_option, state_option
from firmware_host.daemon.preferences import settings_in_force
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.devices.hardware import OpenHardware, PiHardware
from firmware_host.errors import BadInput, GameFault
from firmware_host.games.registry import (
    MORE_GAMES,
    OUR_TWO,
    faults,
    game_named,
    load_settings,
    offered_games,
)
from firmware_host.journal.folder import default_folder
from firmware_host.journal.swap import settle_if_free
from firmware_host.outputs.lines import LogLines, line_outlet
from firmware_host.outputs.outlet import Outlet
from firmware_host.rules.game import Game
from firmware_host.rules.seats import (
    MAX_PLAYERS,
    check_player_count,
    clean_names,
    split_names,
)
from firmware_host.settings.reading.values import either
from firmware_host.settings.schema import Settings
from firmware_host.table.inputs import NewGame

Command = TypeVar("Command", bound=Callable[..., Any])


def box_options(command: Command) -> Command:
    names = [*dict.fromkeys(entry.rules.name for entry in OUR_TWO), *MORE_GAMES]
    options = [
        config_option,
        state_option,
        click.option("--seed", type=int, help="Make the box's luck repeatable."),
        click.option("--game", metavar="NAME", help=f"Start a game at once: {either(names)}."),
        click.option("--players", metavar="NAMES|N", help="With --game: Ann,Ben or a number."),
        click.option(
            "--box-players",
            type=click.IntRange(0, MAX_PLAYERS),
            default=0,
            metavar="N",
            help="With --game: the box takes so many more seats.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def new_game(
    settings: Settings, game: str | None, players: str | None, boxes: int = 0
) -> NewGame | None:
    """None also if that game's file did not load, which the box will say."""
    if game is None:
        if players is not None or boxes:
            games = either([f"--game {entry.rules.name}" for entry in offered_games(settings)])
            raise BadInput(
                f"{'--box-players' if boxes else '--players'} needs a game. Add {games}."
            )
        return None
    try:
        entry = game_named(settings, game, unlocked=True)  # the button may yet be held
    except GameFault:
        return None
    rules = entry.rules
    if boxes and entry.description.player is None:
        raise BadInput(f"--box-players: the box cannot take a seat in {rules.title}. Leave it out.")
    if boxes >= rules.max_players:
        raise BadInput(
            f"--box-players: {rules.title} has {rules.max_players} seats, and one is for a person."
        )
    return NewGame(
        rules.name, None if players is None else read_players(players, rules, boxes), boxes
    )


def read_players(typed: str, rules: type[Game] = Game, boxes: int = 0) -> tuple[str, ...] | int:
    """What --players comes to: names, or how many."""
    try:
        is_a_number = re.fullmatch(r"\s*[-+]?\d{1,9}\s*", typed)
        players = int(typed) if is_a_number else clean_names(split_names(typed))
        people = players if isinstance(players, int) else len(players)
        check_player_count(people + boxes, rules.min_players, rules.max_players)
        check_player_count(people, 1)
        return players
    except BadInput as error:
        raise BadInput(f"--players: {error} For example: --players Ann,Ben") from None


def state_folder(state: Path | None) -> Path:
    settle_if_free(folder := (state or default_folder()).absolute())
    return folder


def existing_state_folder(state: Path | None) -> Path:
    if not (folder := state_folder(state)).is_dir():
        raise BadInput(f"There is no folder {folder}. Give --state the one that the box saves in.")
    return folder


def current_settings(config: Path | None, state: Path | None) -> Settings:
    """The file's, with any changes that were made on the box."""
    settings = load_settings(config, MORE_GAMES)
    for fault in faults(settings):
        click.echo(printable(f"Warning: {fault}. That game is left out."), err=True)
    return settings_in_force(settings, state_folder(state))[0]


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def hardware_opener(*, mock: bool) -> OpenHardware:
    if not mock:
        return PiHardware
    from firmware_host.simulator.bench import MockHardware

    return MockHardware


def lines_to(name: str, stream: TextIO | None) -> Outlet[str]:
    """An outlet that lasts as long as the command."""
    lines = line_outlet(name, stream)
    click.get_current_context().call_on_close(lines.close)
    return lines


class _Harmless(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))


def start_logging(*, scripted: bool = False) -> None:
    """A script's clock can wait for the log, which keeps it in order. A real game cannot."""
    handler = logging.StreamHandler() if scripted else LogLines(lines_to("log", sys.stderr))
    handler.setFormatter(_Harmless("tablebox: %(message)s"))
    logging.basicConfig(handlers=[handler])
    logging.captureWarnings(True)
    logging.getLogger("firmware_host").setLevel(logging.INFO)


def print_changes(lines: Outlet[str]) -> Callable[[Snapshot], None]:
    """A watcher that prints the status whenever it differs."""
    printed = None

    def watch(snapshot: Snapshot) -> None:
        nonlocal printed
        if (status := snapshot.status()) != printed:
            printed = status
            lines.put(json.dumps(status))

    return watch
