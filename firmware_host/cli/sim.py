import sys
from contextlib import closing
from io import StringIO
from pathlib import Path

import click
from msgspec.structs import replace

from firmware_host.cli import echo_json, launching, printable
from firmware_host.cli.options import json_option
from firmware_host.cli.run import refuse_two_reports
from firmware_host.daemon.box import Box
from firmware_host.daemon.launch import Launch
from firmware_host.daemon.service import Service
from firmware_host.errors import BadInput
from firmware_host.games.registry import load_settings
from firmware_host.settings.reading.text import read_text
from firmware_host.simulator.bench import MockHardware
from firmware_host.simulator.script import LARGEST_SCRIPT, play_script, whole_lines
from firmware_host.simulator.virtual import VirtualBox

NO_TERMINAL = (
    "There is no terminal to draw in. Play from lines with --script FILE (or - for standard "
    "input), as in: echo tap | tablebox sim --game spot --players 2 --script -"
)
NO_PIXELS = (
    "This terminal is set to {encoding}, which has no characters to draw the screen with. "
    "Use a UTF-8 one (as with LANG=C.UTF-8), or play in a browser with --web."
)


@click.command("sim")
@launching.box_options
@click.option("--script", metavar="FILE", help="Play these lines (- for standard input).")
@json_option
@click.option("--events", is_flag=True, help="With --script: print only the events.")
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
    box_players: int,
    script: str | None,
    as_json: bool,
    events: bool,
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
    if events and script is None:
        raise BadInput(
            "--events reports on a script. Add --script FILE, or use: tablebox run --events"
        )
    refuse_two_reports(as_json=as_json, events=events)
    if (port is not None or no_browser) and not web:
        raise BadInput("--port and --no-browser are for the browser's view. Add --web.")
    launching.start_logging(scripted=script is not None)
    settings = load_settings(config)
    new_game = launching.new_game(settings, game, players, box_players)
    launch = Launch(
        settings=settings,
        state=state,
        seed=seed,
        new_game=new_game,
        button_held=held,
        open_hardware=MockHardware,
    )
    if script is not None:
        _play(launch, script, as_json=as_json, events=events)
        if game and not new_game:
            sys.exit(2)
        return
    launch = replace(launch, state=launching.state_folder(state))
    if web:
        from firmware_host.simulator.browser import simulate

        simulate(launch, port=port, open_browser=not no_browser)
    elif not launching.has_terminal():
        raise BadInput(NO_TERMINAL)
    elif not "⣿".encode(sys.stdout.encoding, "ignore"):
        raise BadInput(NO_PIXELS.format(encoding=sys.stdout.encoding))
    else:
        from firmware_host.simulator.terminal import TerminalBox

        TerminalBox(Service(launch)).run()


def _play(launch: Launch, script: str, *, as_json: bool, events: bool) -> None:
    if script == "-":
        name, text = "standard input", click.open_file("-", encoding="utf-8-sig", errors="replace")
    else:
        name, text = script, StringIO(read_text(Path(script), what="script", limit=LARGEST_SCRIPT))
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

    def report(line: str, error: str | None = None) -> None:
        if as_json:
            echo_json(virtual.box.snapshot.status() | ({"error": error} if error else {}))
        elif not events:
            narrate(line)

    with closing(virtual.box):
        if events:
            _print_events(virtual.box)
        report("power on")
        if play_script(virtual, whole_lines(text), after_line=report, on_mistake=complain):
            sys.exit(2)


def _print_events(box: Box) -> None:
    from firmware_host.daemon.announce.feed import EventFeed

    feed = EventFeed(box)
    feed.listeners.append(lambda event: print(event.as_json(), flush=True))
    feed.watch(box.snapshot)
