from collections.abc import Callable, Sequence
from pathlib import Path

import click
from msgspec import Struct
from wcwidth import wcswidth

from firmware_host.cli import echo_json, printable
from firmware_host.cli.launching import current_settings, state_folder
from firmware_host.cli.options import config_option, json_option, state_option
from firmware_host.errors import BadInput
from firmware_host.games.registry import allowed_games
from firmware_host.journal.history import ENOUGH_THROWS, RealDice, read_history, real_dice
from firmware_host.journal.state_files import KnownPlayers, StateFiles
from firmware_host.table.champions import Champions, champions_of, spelling
from firmware_host.table.match.past import Played
from firmware_host.table.roster import Roster, Seat

GAMES_LISTED = 20
BAR = 30
SUSPICIOUS = 0.01


class Listed(Struct, frozen=True):
    id: str
    game: str
    title: str
    began: str
    players: list[str]
    winners: list[str]
    finished: bool


@click.command("history")
@config_option
@state_option
@json_option
def command(config: Path | None, state: Path | None, as_json: bool) -> None:
    """Show past games, wins, records, and how evenly the real dice have fallen."""
    if state is not None and not state.is_dir():
        raise BadInput(f"There is no folder {state}. Give --state the one that the box saves in.")
    rules = {
        entry.rules.kind: entry.rules for entry in allowed_games(current_settings(config, state))
    }
    found = read_history(folder := state_folder(state))
    seen = (it for it in found.standings if it.kind in rules)
    played = [Played(it.stamp.id, rules[it.kind], it.began, it.summary) for it in seen]
    known = StateFiles(folder).peek(KnownPlayers)
    roster = known.roster.merged() if known else Roster()
    name_of = spelling(played, roster)
    games = [_listed(game, name_of) for game in played]
    champions, dice = champions_of(played, roster), real_dice(s.summary for s in found.standings)
    if as_json:
        echo_json(_as_data(games, champions, dice))
    else:
        click.echo("\n".join(_report(games, champions, dice)))
    if not found.is_whole:
        warning = f"The journal in {folder} is damaged. Games that cannot be read are left out."
        click.echo(printable(warning), err=True)


def _listed(game: Played, name_of: Callable[[Seat], str]) -> Listed:
    names = [name_of(seat) if seat.person else seat.name for seat in game.summary.seats]
    winners = list(dict.fromkeys(names[seat] for seat in game.summary.winners))
    return Listed(
        game.id, game.rules.name, game.rules.title, game.began, names, winners, game.summary.is_over
    )


def _as_data(games: list[Listed], champions: Champions, dice: RealDice) -> dict[str, object]:
    return {
        "games": games,
        "records": [
            {
                "game": best.rules.name,
                "record": best.rules.record_titles.get(best.record, best.record),  # in English
                "holder": best.holder,
                "value": best.value,
                "began": best.began,
            }
            for best in champions.records
        ],
        "real_dice": dice,
        "wins": champions.wins,
    }


def _report(games: list[Listed], champions: Champions, dice: RealDice) -> list[str]:
    if not games:
        return ["No games have been played yet."]
    listed = [
        (
            it.began[:16],
            it.title,
            ", ".join(it.winners) or ("a draw" if it.finished else "unfinished"),
            ", ".join(it.players),
            it.id,
        )
        for it in games[-GAMES_LISTED:]
    ]
    lines = _table([("Began (UTC)", "Game", "Winner", "Players", "Id"), *listed])
    if len(games) > GAMES_LISTED:
        lines.append(f"The last {GAMES_LISTED} of {len(games)}; --json lists them all.")
    titles = {game.game: game.title for game in games}
    if wins := [(w.name, titles[w.game], str(w.wins), str(w.played)) for w in champions.wins]:
        lines += ["", *_table([("Player", "Game", "Wins", "Played"), *wins])]
    if records := [
        (best.rules.record_title(best.record), str(best.value), best.holder, best.began[:10])
        for best in champions.records
    ]:
        lines += ["", *_table([("Record", "Points", "Holder", "Date"), *records])]
    return [*lines, "", *_dice(dice)]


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
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(_padded, row, widths)).rstrip() for row in cells]


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - wcswidth(cell))
