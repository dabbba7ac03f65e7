"""`tablebox check`: validate settings, and show what they come to."""

from collections.abc import Iterator
from pathlib import Path

import click
import msgspec
from click.core import ParameterSource

from firmware_host.cli import printable
from firmware_host.cli.options import config_option, json_option
from firmware_host.errors import BadInput
from firmware_host.rules.game import counted
from firmware_host.rules.oddshot.board import Board
from firmware_host.rules.oddshot.winnable import can_be_won
from firmware_host.settings.boards import read_board
from firmware_host.settings.conflicts import device_pins
from firmware_host.settings.decks import MAX_BYTES, read_deck
from firmware_host.settings.load import load_settings
from firmware_host.settings.schema import DiceSettings, Settings
from firmware_host.settings.text import read_text
from firmware_host.settings.toml_file import read_toml


@click.command("check")
@click.argument("file", type=click.Path(path_type=Path), required=False)
@config_option
@json_option
@click.pass_context
def command(context: click.Context, file: Path | None, config: Path | None, as_json: bool) -> None:
    """Check a settings FILE, with its board and decks, or a board or deck by itself."""
    if file and context.get_parameter_source("config") is ParameterSource.COMMANDLINE:
        raise BadInput("Name the settings once: as FILE or with --config.")
    if file and not as_json and (summary := _board_or_deck(file)):
        click.echo(printable(f"{file} is fine: {summary}. To play it, name it in your settings."))
        return
    path = file or config
    settings = load_settings(path)
    _warn_about(settings.oddshot.board)
    if as_json:
        click.echo(msgspec.json.encode(settings))
        return
    click.echo(printable(f"{path} is fine." if path else "No file given. The defaults are:"))
    for topic, summary in _summaries(settings).items():
        click.echo(printable(f"  {topic:<9}{summary}"))


def _board_or_deck(file: Path) -> str | None:
    if file.suffix.lower() == ".txt" and "=" not in read_text(file, what="deck", limit=MAX_BYTES):
        return f"a deck of {counted(len(read_deck(file)), 'card')}"
    if "squares" not in map(str.lower, read_toml(file, what="settings file")):
        return None
    _warn_about(board := read_board(file))
    return f"a board of {len(board)} squares"


def _warn_about(board: Board) -> None:
    for warning in _warnings(board):
        click.echo(printable(f"Warning: {warning}"), err=True)


def _warnings(board: Board) -> Iterator[str]:
    if not can_be_won(board):
        yield f"Nobody can finish a lap of the board {board.name}. Shorten its backward cannons."
    kinds = {square.kind for square in board.squares}
    colours = {square.colour for square in board.squares}
    for colour in ("red", "black"):
        if f"{colour}_skull" in kinds and colour not in colours:
            yield f"The board {board.name} has a {colour} skull but nothing {colour}. Add colours."


def _summaries(settings: Settings) -> dict[str, str]:
    spot, oddshot, pointer, oled = settings.spot, settings.oddshot, settings.pointer, settings.oled
    pins = device_pins(settings.pins).items()
    board = f"{oddshot.board.name}, {len(oddshot.board)} squares"
    return {
        "Players": ", ".join(settings.players) or "no names given",
        "Spot": f"scoring {spot.scoring}, extra roll {spot.extra_roll}, rounds {spot.rounds}",
        "OddShot": f"played for {oddshot.forfeit}, "
        f"sip limit {oddshot.sip_limit or 'off'}"
        + (", hidden (family)" if settings.family else ""),
        "Board": "your own, on the table" if oddshot.own_board else board,
        "Cards": f"{len(oddshot.never_have_i_ever)} Never Have I Ever, "
        f"{len(oddshot.most_likely)} Most Likely To",
        "Timers": f"water break {_minutes(oddshot.water_break_minutes)}, "
        f"offer to finish {_minutes(oddshot.finish_offer_minutes)}",
        "Dice": _dice(settings.dice),
        "Pins": ", ".join(f"{device} GPIO{pin}" for device, pin in pins),
        "OLED": f"{oled.driver} at 0x{oled.address:02X} on I2C bus {oled.bus}",
        "Pointer": f"{pointer.layout} layout, {pointer.travel:g} degrees",
    }


def _minutes(minutes: float) -> str:
    return f"{minutes:g} min" if minutes else "off"


def _dice(dice: DiceSettings) -> str:
    if dice.source == "serial":
        return f"serial port {dice.port} at {dice.baud} baud"
    return f"camera {dice.camera}" if dice.source == "camera" else "rolled by the box"
