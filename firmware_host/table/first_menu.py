"""The menu outside a game, and the question that starts one."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from firmware_host.language import listed, tr, trn
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Over
from firmware_host.table import champions_pages, phone, players_menu, upkeep
from firmware_host.table.match import Match
from firmware_host.table.referee import Referee
from firmware_host.table.scene import Choice, LiveMenu, Menu, Pages, back
from firmware_host.table.stage import Stage

MOST_NAMES_LISTED = 3


def menu(stage: Stage, referee: Referee) -> Menu:
    return LiveMenu(partial(_build, stage, referee))


def _build(stage: Stage, referee: Referee) -> Menu:
    def show_champions() -> None:
        champions = referee.past.champions(stage.config.kinds)
        stage.open(Pages(champions_pages.pages(champions), stage.carry_on))

    entries = []
    latest = next(reversed(referee.in_hand), None)
    if latest and not latest.ended and isinstance(prompt := latest.game.prompt(), Over):
        verdict = latest.game.verdict(prompt.winners)
        entries.append(
            Choice("finished", tr("Finished game"), partial(referee.resume, latest), verdict)
        )
    elif latest and not latest.ended:
        entries.append(_resume(referee, latest, tr("Resume")))
    for offer in stage.config.offers:
        ask = partial(_ask_how_many, stage, referee, offer.rules)
        entries.append(Choice(f"game {offer.rules.name}", offer.rules.title, ask))
    if latest and latest.ended:
        ending = tr("Ending {game}", game=latest.game.title)
        entries.append(Choice("undo", tr("Undo"), partial(referee.reopen, latest), ending))
    entries += phone.entry(stage)
    entries.append(Choice("set_up", tr("Set up the box"), partial(upkeep.open_menu, stage)))
    entries.append(
        Choice(
            "players",
            tr("Players"),
            partial(players_menu.open_menu, stage),
            _who(stage.config.names),
        )
    )
    entries.append(Choice("champions", tr("Champions"), show_champions))
    return Menu(tr("Choose a game"), [*entries, upkeep.off(stage, referee.leave)])


def _players(number: int) -> str:
    return trn("{n} player", "{n} players", number)


def _who(names: Sequence[str]) -> str:
    if len(names) > MOST_NAMES_LISTED:
        return _players(len(names))
    return listed(names) if names else ""


def _resume(referee: Referee, match: Match, label: str) -> Choice:
    who = _who(match.game.seats.names)
    return Choice("resume", label, partial(referee.resume, match), f"{match.game.title}: {who}")


def _ask_how_many(stage: Stage, referee: Referee, rules: type[Game]) -> None:
    build = partial(_how_many, stage, referee, rules)
    stage.open(LiveMenu(build, build().selected))


def _how_many(stage: Stage, referee: Referee, rules: type[Game]) -> Menu:
    title, leave = tr("How many play?"), back(stage.carry_on)
    offer = next((offer for offer in stage.config.offers if offer.rules is rules), None)
    if offer is None:  # a page has turned family mode on meanwhile
        return Menu(title, [leave])

    def start(players: int) -> None:
        players_menu.remember(stage, stage.expected)
        referee.start(offer, stage.config.seated(rules, players))

    known = stage.expected or stage.config.names
    entries = [
        Choice(
            f"players {players}",
            _players(players),
            partial(start, players),
            ", ".join(known[:players]),
        )
        for players in range(rules.min_players, rules.max_players + 1)
    ]
    selected = max(min(len(known), rules.max_players) - rules.min_players, 0)
    left = referee.matches.get(rules.kind)
    if left and left.is_under_way:
        entries = [replace(entry, detail=tr("Drops the unfinished game")) for entry in entries]
        entries, selected = [_resume(referee, left, tr("Carry on")), *entries], 0
    return Menu(title, [*entries, leave], selected)
