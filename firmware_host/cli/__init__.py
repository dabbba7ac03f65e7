"""The `tablebox` command. Each subcommand is a module here, imported only when it is run."""

import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from firmware_host.errors import BadInput, GameFault, WorkerDied
from firmware_host.settings.printable import printable as printable

COMMANDS: tuple[str, ...] = (
    "sim",
    "run",
    "check",
    "history",
    "odds",
    "print",
    "doctor",
    "calibrate",
    "read-dice",
)
COMMANDS += ("backup", "restore", "forget")


class Refusal(click.ClickException):
    exit_code = 2


class LazyGroup(click.Group):
    def main(self, *args: Any, **kwargs: Any) -> Any:
        # A letter that the terminal lacks is spelled out, as it already is on standard error.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        with _importing():
            module = import_module(f"{__name__}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (BadInput, GameFault) as error:
            raise Refusal(printable(str(error))) from None
        except WorkerDied as death:
            raise click.ClickException(printable(str(death))) from None
        except click.UsageError as error:
            raise click.UsageError(printable(error.format_message()), error.ctx) from None


@contextmanager
def _importing() -> Iterator[None]:
    """Modules live for ever, so searching them for garbage only slows start-up and frames."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def echo_json(value: object) -> None:
    """Print one line of ASCII, which any terminal shows harmlessly and any program reads back."""
    import json

    import msgspec

    click.echo(json.dumps(msgspec.to_builtins(value)))


@click.group("tablebox", cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tablebox")
def main() -> None:
    """A one-button box that referees dice games. Start with: tablebox sim"""
