"""The `tablebox` command. Each subcommand is a module here, imported only when it is run."""

import gc
from importlib import import_module

import click

from firmware_host.errors import BadInput, WorkerDied

COMMANDS = ("sim", "run", "check", "history", "odds", "print", "doctor", "calibrate", "read-dice")


class Refusal(click.ClickException):
    exit_code = 2


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        # Modules live for ever, so searching them for garbage only slows start-up and frames.
        gc.disable()
        try:
            module = import_module(f"{__name__}.{cmd_name.replace('-', '_')}")
        finally:
            gc.freeze()
            gc.enable()
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BadInput as error:
            raise Refusal(printable(str(error))) from None
        except WorkerDied as death:
            raise click.ClickException(str(death)) from None


def printable(text: str) -> str:
    """Spell out control characters, so that text from a file cannot steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


@click.group("tablebox", cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tablebox")
def main() -> None:
    """A one-button box that referees dice games. Start with: tablebox sim"""
