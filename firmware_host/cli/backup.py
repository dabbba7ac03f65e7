import time
from pathlib import Path

import click

from firmware_host.backup.making import back_up
from firmware_host.cli import printable
from firmware_host.cli.launching import existing_state_folder
from firmware_host.cli.options import config_option, state_option
from firmware_host.errors import BadInput


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@config_option
@state_option
def command(file: Path, config: Path | None, state: Path | None) -> None:
    """Write the whole box to one zip file. A game may be running."""
    folder = existing_state_folder(state)
    if file.exists():
        raise BadInput(f"{file} is there already. Give another name, or remove it first.")
    if not file.parent.is_dir():
        raise BadInput(f"There is no folder {file.parent}. Make it, or give another name.")
    try:
        damaged = back_up(file, folder, config, time.time())
    except OSError as error:
        raise BadInput(f"{error.filename or file}: {error.strerror}. No backup was made.") from None
    for name in damaged:
        click.echo(f"Warning: {name} is damaged. What cannot be read is left out.", err=True)
    click.echo(printable(f"Wrote {file}. It may hold passwords, so keep it to yourself."))
