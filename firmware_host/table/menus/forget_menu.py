"""Forgetting a game, a person or everything. Each asks first, with "no" as the first answer."""

from collections.abc import Sequence
from functools import partial

from firmware_host.language import tr
from firmware_host.rules.names import name_key
from firmware_host.table.champions import spelling
from firmware_host.table.effects import Forget
from firmware_host.table.match.record import Summary
from firmware_host.table.match.referee import Referee
from firmware_host.table.menus.starting import who
from firmware_host.table.roster import Roster
from firmware_host.table.scene import Action, Choice, Menu, Pages, back
from firmware_host.table.stage import Stage
from firmware_host.table.view import Page

MOST_GAMES = 20


class ForgetMenu:
    def __init__(self, stage: Stage, referee: Referee, leave: Action) -> None:
        self._stage, self._referee, self._leave = stage, referee, leave

    def open(self) -> None:
        everything = partial(self._ask, tr("Everything"), Forget("everything"))
        entries = [
            Choice("game", tr("A game"), self._list_games),
            Choice("person", tr("A person"), self._list_people),
            Choice("everything", tr("Everything"), everything, tr("To give the box away")),
        ]
        self._stage.open(Menu(tr("Forget"), [*entries, back(self._leave)]))

    def _list_games(self) -> None:
        config = self._stage.config
        entries = [
            Choice(
                f"game {game.id}",
                who([*map(config.roster.name_of, game.summary.seats)]),
                partial(self._ask, game.rules.titled(), Forget("game", game.id)),
                f"{game.rules.titled()}, {game.began[:10]}",
            )
            for game in self._referee.past.lately(config.kinds)[:MOST_GAMES]
        ]
        self._stage.open(Menu(tr("Forget which game?"), [*entries, back(self.open)]))

    def _list_people(self) -> None:
        games, roster = self._referee.past.played(self._referee.matches), self._stage.config.roster
        name_of = spelling(games, roster)
        seats = (seat for game in reversed(games) for seat in game.summary.seats if seat.person)
        entries = [
            Choice(f"person {place}", name, partial(self._ask, name, Forget("person", name)))
            for place, name in enumerate(dict.fromkeys([*roster.names, *map(name_of, seats)]), 1)
        ]
        self._stage.open(Menu(tr("Forget whom?"), [*entries, back(self.open)]))

    def _ask(self, title: str, wish: Forget) -> None:
        games = self._referee.past.played(self._referee.matches)
        summaries = [it.summary for it in games if wish.what != "game" or it.id == wish.which]
        forget = partial(self._stage.request, wish)
        entries = [
            Choice("no", tr("No, keep it"), self.open, title),
            Choice("yes", tr("Yes, forget"), forget, tr("This cannot be undone")),
        ]
        ask = partial(self._stage.open, Menu(tr("Forget for good?"), entries))
        page = Page(title, what_goes(wish, summaries, self._stage.config.roster))
        self._stage.open(Pages([page], ask, tr("go on")))


def what_goes(wish: Forget, games: Sequence[Summary], roster: Roster) -> str:
    """`games` are all of them, or just the one that is to go."""
    if wish.what == "everything":
        return tr("All games, names, boards, decks and changed settings go.")
    if wish.what == "game":
        names = [roster.name_of(seat) for game in games for seat in game.seats]
        return tr("The game of {names} goes, with its win and records.", names=who(names))
    wins = sum(any(roster.goes_by(g.seats[s], wish.which) for s in g.winners) for g in games)
    return tr("Their name, records and wins ({wins}) go. Others keep theirs.", wins=wins)


def out_of_reach(wish: Forget, players_in_file: Sequence[str]) -> str:
    named = [
        n
        for n in players_in_file
        if wish.what != "game" and name_key(wish.which) in ("", name_key(n))
    ]
    if named:
        return tr("The settings file and older backups still name {names}.", names=who(named))
    return tr("Backups made before now still hold it.")
