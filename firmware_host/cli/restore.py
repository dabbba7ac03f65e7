from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from firmware_host.backup.restoring import Restoring
from firmware_host.backup.unpacking import Unpacked, unpack
from firmware_host.cli import printable
from firmware_host.cli.launching import state_folder
from firmware_host.cli.options import config_option, state_option, yes_option
from firmware_host.errors import BadInput
from firmware_host.journal.history import read_history
from firmware_host.journal.swap import claimed


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@config_option
@state_option
@yes_option
def command(file: Path, config: Path | None, state: Path | None, yes: bool) -> None:
    """Make this box the one in a backup. What it replaces is set aside."""
    folder = state_folder(state)
    try:
        with TemporaryDirectory() as scratch:
            backup = unpack(file, Path(scratch))
            restoring = Restoring(backup, folder, config and config.absolute(), Path(scratch))
            click.echo(printable("\n".join(_what_changes(backup, restoring, folder))))
            if not yes:
                click.confirm("Restore it?", abort=True)
            with claimed(folder):
                restoring.carry_out()
    except OSError as error:
        raise BadInput(
            f"{error.filename or file}: {error.strerror}. Nothing was restored."
        ) from None
    click.echo("Restored.")


def _what_changes(backup: Unpacked, restoring: Restoring, folder: Path) -> Iterator[str]:
    games = "the games"
    with suppress(BadInput):
        games += f" ({len(read_history(folder).standings)})"
    yield f"The backup was made at {backup.made[:16]} UTC. Games in it: {backup.games}."
    yield f"It replaces {games}, names, settings, boards, decks and calibration in {folder}."
    if config := restoring.config:
        yield f"It {'replaces' if config.exists() else 'writes'} {config}."
        for place in restoring.added:
            code = ", a program that the box will run" if place.suffix == ".py" else ""
            yield f"It brings {config.parent / place}{code}."
    yield f"What it replaces is kept in that folder, as {restoring.aside}."
