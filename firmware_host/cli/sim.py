import codecs
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click
from msgspec.structs import replace

from firmware_host.cli import launching, printable
from firmware_host.cli.options import json_option
from firmware_host.daemon.launch import Launch
from firmware_host.daemon.service import Service
from firmware_host.errors import BadInput
from firmware_host.settings.load import load_settings
from firmware_host.settings.text import decode_text, read_text
from firmware_host.simulator.script import LONGEST_LINE, play_script
from firmware_host.simulator.virtual import VirtualBox

LARGEST_SCRIPT = 16_000_000
NO_TERMINAL = (
    "There is no terminal to draw in. Play from lines with --script FILE (or - for standard "
    "input), as in: echo tap | tablebox sim --game spot --players 2 --script -"
)


@click.command("sim")
@launching.box_options
@click.option("--script", metavar="FILE", help="Play these lines (- for standard input).")
@json_option
@click.option("--web", is_flag=True, help="Show the box in a browser.")
@click.option("--port", type=click.IntRange(0, 65535), help="With --web: the port to serve on.")
@click.option("--no-browser", is_flag=True, help="With --web: only print the address.")
@click.option("--held", is_flag=True, help="Hold the button at power-on, to unlock family mode.")
def command(
    config: Path | None,
    state: Path | None,
    seed: int | None,
    game: str | None,
    players: str | None,
    script: str | None,
    as_json: bool,
    web: bool,
    port: int | None,
    no_browser: bool,
    held: bool,
) -> None:
    """Play the box on this computer: in the terminal, in a browser or from a script."""
    if script is not None and web:
        raise BadInput("--script and --web are two ways to press the button. Choose one.")
    if as_json and script is None:
        raise BadInput("--json reports on a script. Add --script FILE, or use: tablebox run --json")
    if (port is not None or no_browser) and not web:
        raise BadInput("--port and --no-browser are for the browser's view. Add --web.")
    launching.start_logging()
    settings = load_settings(config)
    new_game = launching.new_game(settings, game, players)
    launch = Launch(settings=settings, state=state, seed=seed, new_game=new_game, button_held=held)
    if script is not None:
        _play(launch, script, as_json=as_json)
        return
    launch = replace(launch, state=launching.state_folder(state))
    if web:
        from firmware_host.simulator.web.serving import simulate

        simulate(launch, port=port, open_browser=not no_browser)
    elif launching.has_terminal():
        from firmware_host.simulator.terminal import TerminalBox

        TerminalBox(Service(launch)).run()
    else:
        raise BadInput(NO_TERMINAL)


def _play(launch: Launch, script: str, *, as_json: bool) -> None:
    if script == "-":
        name, lines = "standard input", _typed_lines()
    else:
        text = read_text(Path(script), what="script", limit=LARGEST_SCRIPT)
        name, lines = script, iter(text.split("\n"))
    virtual = VirtualBox(launch)
    told = virtual.box.snapshot.recent[-1:]

    def narrate(line: str) -> None:
        nonlocal told
        snapshot = virtual.box.snapshot
        is_new = snapshot.game is not None and snapshot.recent[-1:] != told
        story = snapshot.game.story() if snapshot.game and is_new else []
        told = snapshot.recent[-1:]
        screen = [f"  | {words}" for words in snapshot.frame.words]
        click.echo(printable("\n".join([f"> {line}", *(f"  {s}" for s in story), *screen])))

    def complain(number: int, problem: str) -> None:
        click.echo(printable(f"Error: {name}, line {number}: {problem}"), err=True)

    report = (lambda line: launching.print_status(virtual.box.snapshot)) if as_json else narrate
    with closing(virtual.box):
        report("power on")
        if play_script(virtual, lines, after_line=report, on_mistake=complain):
            sys.exit(2)


def _typed_lines() -> Iterator[str]:
    """Line by line, so that a program can read each status before it writes the next line."""
    source = sys.stdin.buffer
    while data := source.readline(LONGEST_LINE * 8):
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # a file, not a typist
            data += source.read(LARGEST_SCRIPT)
        yield from decode_text(data, name="standard input").removesuffix("\n").split("\n")
