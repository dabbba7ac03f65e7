from pathlib import Path

import click

from firmware_host.cli import printable
from firmware_host.cli.launching import existing_state_folder
from firmware_host.cli.options import config_option, state_option, yes_option
from firmware_host.errors import BadInput
from firmware_host.games.registry import RulesByKind, load_settings
from firmware_host.journal.forgetting import Forgetting
from firmware_host.journal.history import read_history
from firmware_host.journal.rows import Standing
from firmware_host.journal.swap import claimed
from firmware_host.rules.names import name_key
from firmware_host.settings.reading.values import closest, shown
from firmware_host.table.effects import Forget
from firmware_host.table.menus.forget_menu import out_of_reach, what_goes
from firmware_host.table.roster import Roster


@click.command("forget")
@click.option("--game", metavar="ID", help="Strike one game, by its id in `history`.")
@click.option("--player", metavar="NAME", help="Forget one person. The others keep their wins.")
@click.option("--all", "everything", is_flag=True, help="All but the calibration and family mode.")
@config_option
@state_option
@yes_option
def command(
    game: str | None,
    player: str | None,
    everything: bool,
    config: Path | None,
    state: Path | None,
    yes: bool,
) -> None:
    """Forget a game, a person or everything, for good."""
    if (game is not None) + (player is not None) + everything != 1:
        raise BadInput("Say what to forget, with one of --game ID, --player NAME and --all.")
    folder = existing_state_folder(state)
    which = (player if game is None else game.lower()) or ""
    wish = Forget(
        "everything" if everything else "person" if game is None else "game", which.strip()
    )
    settings = load_settings(config)
    try:
        with claimed(folder):
            forgetting = Forgetting(folder, wish, settings.players)
            click.echo(printable("\n".join(_naming_what_goes(folder, wish, forgetting))))
            if not yes:
                click.confirm("Forget for good?", abort=True)
            forgetting.carry_out(RulesByKind(settings), lambda done, games: None)
    except OSError as error:
        raise BadInput(f"{folder}: {error.strerror}. Nothing was forgotten.") from None
    click.echo(printable(f"Forgotten. {out_of_reach(wish, settings.players)}"))


def _naming_what_goes(folder: Path, wish: Forget, forgetting: Forgetting) -> list[str]:
    roster = forgetting.known.roster
    if wish.what == "everything":  # which must work however damaged the journal is
        lines = [what_goes(wish, [], roster), "The calibration and family mode stay."]
    else:
        found = read_history(folder)
        games = _concerned(wish, found.standings, roster)
        title = f"{games[0].began[:16]} UTC" if wish.what == "game" else wish.which
        lines = [f"{title}: {what_goes(wish, [it.summary for it in games], roster)}"]
        lines += [] if found.is_whole else ["So do games that are too damaged to read."]
    if aside := forgetting.set_aside:
        lines.append(f"These were set aside and hold a trace, so they go too: {', '.join(aside)}")
    return lines


def _concerned(wish: Forget, games: list[Standing], roster: Roster) -> list[Standing]:
    if wish.what == "game":
        if found := [game for game in games if game.stamp.id == wish.which]:
            return found
        raise BadInput(f"--game: there is no game {shown(wish.which)}. tablebox history lists ids.")
    seats = {seat for game in games for seat in game.summary.seats if seat.person}
    names = {*roster.names, *roster.renamed.values(), *map(roster.name_of, seats)}
    if name_key(wish.which) not in map(name_key, names):
        guess = closest(wish.which, sorted(names))
        cure = f"Did you mean {guess}?" if guess else "tablebox history lists the names."
        raise BadInput(f"--player: the box knows nobody called {shown(wish.which)}. {cure}")
    return games
