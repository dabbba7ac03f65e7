"""The menu outside a game."""

from collections.abc import Iterator
from functools import partial

from firmware_host.language import tr
from firmware_host.rules.prompts import Over
from firmware_host.table.champions import champions_of
from firmware_host.table.inputs import NewGame
from firmware_host.table.match.past import Played
from firmware_host.table.match.referee import Referee
from firmware_host.table.menus import phone, starting, upkeep
from firmware_host.table.scene import Choice, LiveMenu, Menu, Pages, back
from firmware_host.table.stage import Stage

MOST_UNFINISHED = 10


def menu(stage: Stage, referee: Referee) -> Menu:
    return LiveMenu(lambda: Menu(tr("Choose a game"), list(_entries(stage, referee))))


def _entries(stage: Stage, referee: Referee) -> Iterator[Choice]:
    def open_players() -> None:
        from firmware_host.table.menus.players_menu import Players  # the first frame needs neither

        Players(stage, referee).open()

    def show_champions() -> None:
        from firmware_host.table.menus import champions_pages

        champions = champions_of(referee.past.played(stage.config.kinds), stage.config.roster)
        stage.open(Pages(champions_pages.pages(champions), stage.carry_on))

    latest = next(reversed(referee.in_hand), None)
    if latest and not latest.log.ended and isinstance(prompt := latest.game.prompt(), Over):
        verdict = latest.game.verdict(prompt.winners)
        yield Choice(
            "finished", tr("See the last result"), partial(referee.resume, latest), verdict
        )
    elif latest and not latest.log.ended:
        yield starting.resuming(referee, latest, tr("Resume"))
    for offer in stage.config.offers:
        if not offer.is_among_more:
            yield _game(stage, referee, offer.rules.name, offer.rules.titled())
    more = [
        _game(stage, referee, name, tr(title)) for name, title in stage.config.more_games.items()
    ]
    open_more = partial(stage.open, Menu(tr("More games"), [*more, back(stage.carry_on)]))
    yield Choice("more_games", tr("More games"), open_more, ", ".join(game.label for game in more))
    if latest and latest.log.ended:
        ending = tr("Ending {game}", game=latest.game.titled())
        yield Choice("undo", tr("Undo"), partial(referee.resume, latest), ending)
    if any(not latest or game.id != latest.id for game in _unfinished(stage, referee)):
        listing = LiveMenu(partial(_unfinished_menu, stage, referee))
        yield Choice("unfinished", tr("Unfinished games"), partial(stage.open, listing))
    yield from phone.entry(stage)
    yield Choice("players", tr("Players"), open_players, starting.who(stage.config.names))
    yield Choice("champions", tr("Champions"), show_champions)
    yield Choice("set_up", tr("Set up the box"), partial(upkeep.open_menu, stage, referee))
    yield upkeep.off(stage, referee.leave)


def _game(stage: Stage, referee: Referee, name: str, title: str) -> Choice:
    ask = partial(starting.start, stage, referee, NewGame(name, by_a_person=True))
    return Choice(f"game {name}", title, ask)


def _unfinished(stage: Stage, referee: Referee) -> list[Played]:
    games = referee.past.lately(stage.config.kinds)
    return [game for game in games if not game.summary.is_over][:MOST_UNFINISHED]


def _unfinished_menu(stage: Stage, referee: Referee) -> Menu:
    entries = [
        Choice(
            f"unfinished {number}",
            starting.who([*map(stage.config.roster.name_of, game.summary.seats)]),
            partial(referee.take_up, game.id),
            f"{game.rules.titled()}, {game.began[:10]}",
        )
        for number, game in enumerate(_unfinished(stage, referee), 1)
    ]
    return Menu(tr("Unfinished games"), [*entries, back(stage.carry_on)])
