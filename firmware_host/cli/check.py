"""`tablebox check`: validate settings, and show what they come to."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import click
from click.core import ParameterSource
from msgspec import to_builtins

from firmware_host.cli import echo_json, printable
from firmware_host.cli.launching import state_folder
from firmware_host.cli.options import config_option, json_option, state_option
from firmware_host.daemon.preferences import settings_in_force
from firmware_host.errors import BadInput
from firmware_host.games.door.checks import GameChecks
from firmware_host.games.registry import (
    MORE_GAMES,
    OUR_TWO,
    load_settings,
    offered_games,
    settings_with_game,
)
from firmware_host.language import ENGLISH
from firmware_host.screen.font import undrawable, without_emoji
from firmware_host.settings.conflicts import device_pins
from firmware_host.settings.reading.text import WINDOWS, read_text_file
from firmware_host.settings.reading.values import fold, shown
from firmware_host.settings.schema import DiceSettings, Settings

MOST_LISTED = 10
LARGEST_FILE = 1024 * 1024
AROUND_A_DOUBT = 80  # characters


@click.command("check")
@click.argument("file", type=click.Path(path_type=Path), required=False)
@config_option
@state_option
@json_option
@click.pass_context
def command(
    context: click.Context,
    file: Path | None,
    config: Path | None,
    state: Path | None,
    as_json: bool,
) -> None:
    """Check a settings FILE, with the files that it names, or a board, deck or game by itself."""
    folder = state_folder(state)
    if file and (file.suffix == ".py" or (file / "__init__.py").is_file()):
        _check_a_game(file, as_json=as_json)
        return
    if file and _check_a_games_own(file, _language(config, folder), as_json=as_json):
        return
    if file and context.get_parameter_source("config") is ParameterSource.COMMANDLINE:
        raise BadInput("Name the settings once: as FILE or with --config.")
    _check_settings(file or config, folder, as_json=as_json)


def _check_a_game(file: Path, *, as_json: bool) -> None:
    settings = settings_with_game(file.absolute())
    verdict, rules = _warn([*_tried_out(settings)]), settings.guests[0].entries[0].rules
    if as_json:
        echo_json({"game": rules.name, "title": rules.title})
    else:
        click.echo(
            printable(f"{file} {verdict}: the game {rules.title}. To play it, name it in games.")
        )


def _tried_out(settings: Settings) -> Iterator[str]:
    for guest in settings.guests:
        from firmware_host.simulator.trial import try_out

        yield from try_out(guest, settings)


def _language(config: Path | None, state: Path) -> str:
    """The box's. A file can be checked even while the settings are at fault."""
    for path in (config, None):
        with suppress(BadInput):
            return settings_in_force(load_settings(path), state)[0].language
    return ENGLISH


def _check_a_games_own(file: Path, language: str, *, as_json: bool) -> bool:
    found = next(filter(None, (it.part(GameChecks).file(file, language) for it in OUR_TWO)), None)
    if found is None:
        return False
    verdict = _warn([*found.warnings, *_guesses([file]), *_undrawable_texts(found.texts)])
    if as_json:
        echo_json(found.content)
    else:
        advice = "To play it, name it in your settings."
        click.echo(printable(f"{file} {verdict}: {found.summary}. {advice}"))
    return True


def _check_settings(path: Path | None, state: Path, *, as_json: bool) -> None:
    settings, changes = settings_in_force(load_settings(path, MORE_GAMES), state)
    warnings = [*_tried_out(settings), *_guesses([settings.file.path, *settings.file.named])]
    warnings += _undrawable_names(settings.players)
    for checks in (entry.part(GameChecks) for entry in offered_games(settings, unlocked=True)):
        warnings += [*checks.warnings(settings), *_undrawable_texts(checks.texts(settings))]
    verdict = _warn(warnings)
    from_box = {key: change.value for key, change in changes.items()}
    if as_json:
        resolved = to_builtins(settings.by_key(), enc_hook=lambda on_demand: on_demand.get())
        echo_json(resolved | {"from_box": from_box})
        return
    click.echo(printable(f"{path} {verdict}." if path else "No file given. The defaults are:"))
    for topic, summary in _summaries(settings).items():
        click.echo(printable(f"  {topic:<12} {summary}"))
    if from_box:
        click.echo("Changed on the box, and used in place of the file's values:")
    for key, value in from_box.items():
        click.echo(printable(f"  {key} = {json.dumps(value, ensure_ascii=False)}"))


def _guesses(files: Iterable[Path]) -> Iterator[str]:
    """Only a person can tell Windows-1250 from 1252, so show the line that is most in doubt."""
    for path in dict.fromkeys(files):
        file = read_text_file(path, what="file", limit=LARGEST_FILE)
        if file.encoding == WINDOWS and not file.text.isascii():
            line = max(file.text.split("\n"), key=lambda line: len(line.encode()) - len(line))
            doubt = next(at for at, letter in enumerate(line) if not letter.isascii())
            sample = line[max(0, doubt - AROUND_A_DOUBT) : doubt + AROUND_A_DOUBT].strip()
            sample = "(the password's line)" if "password" in fold(line) else sample
            yield (
                f"{path.name} was read as Windows-1252: {sample}\n"
                "If that looks wrong, save it as UTF-8 with BOM."
            )


def _undrawable_names(names: Iterable[str]) -> Iterator[str]:
    for name in names:
        if letters := undrawable(name):
            yield f"The OLED cannot draw {letters} in {name}, who gets a seat number. Respell it."


def _undrawable_texts(texts: Iterable[str]) -> Iterator[str]:
    lacking = ((text, undrawable(without_emoji(text))) for text in texts)
    for text, letters in islice((pair for pair in lacking if pair[1]), MOST_LISTED):
        yield f"The OLED cannot draw {letters} in {shown(text)}. Reword it."


def _warn(warnings: Sequence[str]) -> str:
    """Gives the verdict on the file."""
    for warning in warnings:
        click.echo(printable(f"Warning: {warning}"), err=True)
    return "can be used, with a warning" if warnings else "is fine"


def _summaries(settings: Settings) -> dict[str, str]:
    pointer, oled, pins = settings.pointer, settings.oled, device_pins(settings.pins).items()
    summaries = {"Players": ", ".join(settings.players) or "no names given"}
    for entry in offered_games(settings, unlocked=True):
        summaries |= entry.part(GameChecks).summaries(entry.rules, settings)
    return summaries | {
        "Language": settings.language,
        "Dice": _dice(settings.dice),
        "Pins": ", ".join(f"{device} GPIO{pin}" for device, pin in pins),
        "OLED": f"{oled.driver} at 0x{oled.address:02X} on I2C bus {oled.bus}",
        "Pointer": f"{pointer.layout} layout, {pointer.travel:g} degrees",
    }


def _dice(dice: DiceSettings) -> str:
    if dice.source == "serial":
        return f"serial port {dice.port} at {dice.baud} baud"
    return f"camera {dice.camera}" if dice.source == "camera" else "rolled by the box"
