from collections.abc import Sequence
from pathlib import Path

import click
import msgspec

from firmware_host.cli import printable
from firmware_host.cli.launching import state_folder
from firmware_host.cli.options import config_option, json_option, state_option
from firmware_host.daemon.launch import allowed_games
from firmware_host.errors import BadInput
from firmware_host.journal.history import ENOUGH_THROWS, History, RealDice, read_history
from firmware_host.settings.load import load_settings

GAMES_LISTED = 20
BAR = 30
SUSPICIOUS = 0.01


@click.command("history")
@config_option
@state_option
@json_option
def command(config: Path | None, state: Path | None, as_json: bool) -> None:
    """Show past games, records, and how evenly the real dice have fallen."""
    if state is not None and not state.is_dir():
        raise BadInput(f"There is no folder {state}. Give --state the one that the box saves in.")
    games = allowed_games(load_settings(config))
    history = read_history(state_folder(state), {e.rules.kind: e.rules.name for e in games})
    click.echo(msgspec.json.encode(history) if as_json else printable("\n".join(_report(history))))


def _report(history: History) -> list[str]:
    if not history.games:
        return ["No games have been played yet."]
    games = [
        (
            game.began[:16],
            game.title,
            ", ".join(game.winners) or "unfinished",
            ", ".join(game.players),
        )
        for game in history.games[-GAMES_LISTED:]
    ]
    lines = _table([("Began (UTC)", "Game", "Winner", "Players"), *games])
    if len(history.games) > GAMES_LISTED:
        lines.append(f"The last {GAMES_LISTED} of {len(history.games)}; --json lists them all.")
    if history.records:
        records = [(r.record, str(r.value), r.holder, r.began[:10]) for r in history.records]
        lines += ["", *_table([("Record", "Points", "Holder", "Date"), *records])]
    return [*lines, "", *_dice(history.real_dice)]


def _dice(dice: RealDice) -> list[str]:
    total, most = sum(dice.faces.values()), max(dice.faces.values())
    if not total:
        return ["No real dice have been thrown."]
    rows = [
        (str(face), str(times), f"{times / total:.1%}", "#" * round(BAR * times / most))
        for face, times in dice.faces.items()
    ]
    if dice.chance is None:
        verdict = f"Too few to judge: that takes {ENOUGH_THROWS}."
    else:
        looks = "uneven" if dice.chance < SUSPICIOUS else "fair"
        verdict = f"They look {looks}: fair dice stray this far {dice.chance:.1%} of the time."
    return [*_table([("Real dice", "Times", "Share", ""), *rows]), verdict]


def _table(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
