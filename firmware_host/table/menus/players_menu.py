"""Players: ticking who plays, and adding, renaming, reordering and removing names.

People go by name at each step, since a page may change the list meanwhile.
"""

from collections.abc import Callable
from functools import partial, reduce

from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.rules.names import name_key
from firmware_host.rules.seats import split_names
from firmware_host.table.effects import KeepPlayers
from firmware_host.table.inputs import ChangePeople
from firmware_host.table.match.referee import Referee
from firmware_host.table.menus.spelling import Speller
from firmware_host.table.roster import MOST_KNOWN, Person, Roster, own_name
from firmware_host.table.scene import Action, Choice, LiveMenu, Menu, Pages, back
from firmware_host.table.stage import Stage
from firmware_host.table.view import Page


class MayBeOnePerson(BadInput):
    """A rename would make two people one. The message asks whether they are."""


class Players:
    def __init__(self, stage: Stage, referee: Referee) -> None:
        self._stage, self._referee = stage, referee

    def open(self, selected: int = 0) -> None:
        self._stage.open(LiveMenu(self._list, selected))

    def add(self, name: str) -> None:
        self._keep(self._roster.adding(name))

    def change(self, wish: ChangePeople) -> None:
        """For a page."""
        roster, name = self._roster, wish.name
        if wish.how == "add":
            self._keep(reduce(Roster.adding, split_names(name) or [name], roster))
        elif name not in roster.names:
            raise BadInput(tr("{name} is no longer on the list.", name=name))
        elif wish.how == "remove":
            self._keep(roster.removing(name))
        elif wish.how == "earlier":
            self._keep(roster.moving(name, max(roster.names.index(name) - 1, 0)))
        elif wish.how in ("in", "out"):
            self._keep(roster.ticking(name, is_playing=wish.how == "in"))
        elif wish.how == "rename" and (question := self._doubt(name, own_name(wish.new_name))):
            raise MayBeOnePerson(question)
        else:
            self._keep(roster.renaming(name, wish.new_name))

    def ask_new_name(self, old: str, done: Action, cancel: Action) -> None:
        def rename(name: str) -> None:
            self._keep(self._roster.renaming(old, name))
            done()

        def consider(typed: str) -> None:
            name = own_name(typed)
            if not (question := self._doubt(old, name)):
                rename(name)
                return
            entries = [
                Choice(
                    "no",
                    tr("No, two people"),
                    partial(speller.ask, name),
                    tr("Choose another name"),
                ),
                Choice(
                    "yes",
                    tr("Yes, one person"),
                    partial(rename, name),
                    tr("Their wins are added up"),
                ),
            ]
            self._stage.open(Menu(question, entries))

        speller = Speller(self._stage, consider, cancel)
        speller.ask(old)

    @property
    def _roster(self) -> Roster:
        return self._stage.config.roster

    def _keep(self, roster: Roster) -> None:
        self._stage.config = replace(self._stage.config, roster=roster)
        self._stage.request(KeepPlayers(roster))

    def _doubt(self, old: str, new: str) -> str:
        """What must be asked before this rename, if anything."""
        self._roster.renaming(old, new)  # so that a refusal comes before the question
        if name_key(new) == name_key(old) or not self._is_known(new):
            return ""
        return tr("Is {old} the same as {new}?", old=old, new=new)

    def _is_known(self, name: str) -> bool:
        """On the list, or from any game, even one that family mode hides."""
        games = self._referee.past.played(self._referee.matches)
        seats = {seat for game in games for seat in game.summary.seats}
        known = [*self._roster.names, *map(self._roster.name_of, seats)]
        return name_key(name) in map(name_key, known)

    def _list(self) -> Menu:
        roster = self._roster

        def add(name: str) -> None:
            self.add(name)
            self.open(len(self._roster.people) + 1)  # on "Add a name", for the next one

        entries = [Choice("done", tr("Done"), self._stage.carry_on)]
        for place, person in enumerate(roster.people, 1):
            seat = roster.playing.index(person.name) + 1 if person.is_playing else 0
            detail = tr("Seat {number}", number=seat) if seat else tr("Not playing")
            tick = partial(self._tick, place, person)
            entries.append(Choice(f"person {place}", person.name, tick, detail, person.is_playing))
        if len(roster.people) < MOST_KNOWN:
            entries.append(
                Choice("add", tr("Add a name"), Speller(self._stage, add, self.open).ask)
            )
        if roster.people:
            ways = tr("Rename, move or remove")
            entries.append(Choice("change", tr("Change a name"), self._ask_whom, ways))
        return Menu(tr("Players"), entries)

    def _tick(self, place: int, person: Person) -> None:
        try:
            self._keep(self._roster.ticking(person.name, is_playing=not person.is_playing))
            self.open(place)
        except BadInput as refusal:
            self._stage.open(Pages([Page(person.name, str(refusal))], self.open, tr("back")))

    def _ask_whom(self) -> None:
        entries = [
            Choice(f"person {place}", name, partial(self._ask_what, name))
            for place, name in enumerate(self._roster.names, 1)
        ]
        self._stage.open(Menu(tr("Change whom?"), [*entries, back(self.open)]))

    def _ask_what(self, name: str) -> None:
        if (place := self._roster.place_of(name)) is None:
            self.open()
            return
        again, done = partial(self._ask_what, name), partial(self.open, place + 1)
        move = partial(self._ask_where, name, place)
        remove = partial(self._settle, lambda roster: roster.removing(name), 0)
        entries = [
            Choice("rename", tr("Rename"), partial(self.ask_new_name, name, done, again)),
            Choice("move", tr("Move"), move, tr("To another place in the order")),
            Choice("remove", tr("Remove"), remove, tr("Their wins are kept")),
        ]
        self._stage.open(Menu(name, [*entries, back(self.open)]))

    def _ask_where(self, name: str, place: int) -> None:
        others = [other for other in self._roster.names if other != name]
        places = [
            Choice(
                f"place {to + 1}",
                f"{to + 1}",
                partial(self._settle, partial(Roster.moving, name=name, to=to), to + 1),
                ", ".join([*others[max(to - 1, 0) : to], name, *others[to : to + 1]]),
            )
            for to in range(len(others) + 1)
        ]
        leave = back(partial(self._ask_what, name))
        self._stage.open(Menu(tr("Which place?"), [*places, leave], min(place, len(others))))

    def _settle(self, change: Callable[[Roster], Roster], selected: int) -> None:
        self._keep(change(self._roster))
        self.open(selected)
