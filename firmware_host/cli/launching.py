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
from firmware_host.errors import BadInput
from firmware_host.games.registry import GAMES, game_named, load_settings, offered_games
from firmware_host.outputs.lines import LogLines, line_outlet
from firmware_host.outputs.outlet import Outlet
from firmware_host.rules.game import Game
from firmware_host.rules.seats import (
    check_player_count,
    split_names,
)
from firmware_host.settings.reading.values import either
from firmware_host.settings.schema import Settings
from firmware_host.table.inputs import NewGame

Command = TypeVar("Command", bound=Callable[..., Any])


def box_options(command: Command) -> Command:
    names = list(dict.fromkeys(entry.rules.name for entry in GAMES))
    options = [
        config_option,
        state_option,
        click.option("--seed", type=int, help="Make the box's luck repeatable."),
        click.option("--game", metavar="NAME", help=f"Start a game at once: {either(names)}."),
        click.option("--players", metavar="NAMES|N", help="With --game: Ann,Ben or a number."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def new_game(settings: Settings, game: str | None, players: str | None) -> NewGame | None:
    if game is None:
        if players is not None:
            games = either([f"--game {entry.rules.name}" for entry in offered_games(settings)])
            raise BadInput(f"--players needs a game. Add {games}.")
        return None
    rules = game_named(settings, game, unlocked=True).rules  # the button may yet be held
    return NewGame(rules.name, None if players is None else read_players(players, rules))


def read_players(typed: str, rules: type[Game] = Game) -> tuple[str, ...] | int:
    """What --players comes to: names, or how many."""
    try:
        if re.fullmatch(r"\s*[-+]?\d{1,9}\s*", typed):
            check_player_count(int(typed), rules.min_players, rules.max_players)
            return int(typed)
        return rules.seating(split_names(typed)).names
    except BadInput as error:
        raise BadInput(f"--players: {error} For example: --players Ann,Ben") from None


def state_folder(state: Path | None) -> Path:
    from firmware_host.journal.folder import default_folder

    return (state or default_folder()).absolute()


def current_settings(config: Path | None, state: Path | None) -> Settings:
    """The file's, with any changes that were made on the box."""
    return settings_in_force(load_settings(config), state_folder(state))[0]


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
