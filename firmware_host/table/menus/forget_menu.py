"""Forgetting a game, a person or everything. Each asks first, with "no" as the first answer."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple

from firmware_host.language import tr
from firmware_host.rules.names import name_key
from firmware_host.table.champions import spelling
from firmware_host.table.effects import Forget
from firmware_host.table.match.past import Played
from firmware_host.table.match.record import Summary
from firmware_host.table.match.referee import Referee
from firmware_host.table.menus.starting import who
from firmware_host.table.roster import Roster
from firmware_host.table.scene import Action, Choice, Menu, Pages, back
from firmware_host.table.stage import Stage
from firmware_host.table.view import Page

MOST_GAMES = 20


class Forgettable(NamedTuple):
    wish: Forget
    label: str
    id: str = ""
    detail: str = ""
    title: str = ""  # of the question, if not the label


class ForgetMenu:
    def __init__(self, stage: Stage, referee: Referee, leave: Action) -> None:
        self._stage, self._referee, self._leave = stage, referee, leave

    def open(self) -> None:
        everything = partial(self._ask, Forgettable(Forget("everything"), tr("Everything")))
        games = partial(self._list, tr("Forget which game?"), games_to_forget)
        people = partial(self._list, tr("Forget whom?"), people_to_forget)
        entries = [
            Choice("game", tr("A game"), games),
            Choice("person", tr("A person"), people),
            Choice("everything", tr("Everything"), everything, tr("To give the box away")),
        ]
        self._stage.open(Menu(tr("Forget"), [*entries, back(self._leave)]))

    @cached_property
    def _games(self) -> list[Played]:
        return self._referee.past.played(self._referee.matches)

    def _list(
        self, title: str, listing: Callable[[Sequence[Played], Roster], list[Forgettable]]
    ) -> None:
        entries = [
            Choice(it.id, it.label, partial(self._ask, it), it.detail)
            for it in listing(self._games, self._stage.config.roster)
        ]
        self._stage.open(Menu(title, [*entries, back(self.open)]))

    def _ask(self, thing: Forgettable) -> None:
        title, forget = thing.title or thing.label, partial(self._stage.request, thing.wish)
        entries = [
            Choice("no", tr("No, keep it"), self.open, title),
            Choice("yes", tr("Yes, forget"), forget, tr("This cannot be undone")),
        ]
        ask = partial(self._stage.open, Menu(tr("Forget for good?"), entries))
        summaries = concerned(thing.wish, self._games)
        page = Page(title, what_goes(thing.wish, summaries, self._stage.config.roster))
        self._stage.open(Pages([page], ask, tr("go on")))


def games_to_forget(games: Sequence[Played], roster: Roster) -> list[Forgettable]:
    latest = islice((game for game in reversed(games) if game.summary.has_moves), MOST_GAMES)
    return [
        Forgettable(
            Forget("game", game.id),
            who([*map(roster.name_of, game.summary.seats)]),
            id=f"game {game.id}",
            detail=f"{game.rules.titled()}, {game.began[:10]}",
            title=game.rules.titled(),
        )
        for game in latest
    ]


def people_to_forget(games: Sequence[Played], roster: Roster) -> list[Forgettable]:
    seats = (seat for game in reversed(games) for seat in game.summary.seats if seat.person)
    names = dict.fromkeys([*roster.names, *map(spelling(games, roster), seats)])
    return [
        Forgettable(Forget("person", name), name, id=f"person {place}")
        for place, name in enumerate(names, 1)
    ]


def concerned(wish: Forget, games: Sequence[Played]) -> list[Summary]:
    return [game.summary for game in games if wish.what != "game" or game.id == wish.which]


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
