"""Players: ticking who plays, and adding, renaming, reordering and removing names."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.rules.seats import stand_in_name
from firmware_host.table.effects import KeepPlayers
from firmware_host.table.roster import MOST_KNOWN, Person, Roster
from firmware_host.table.scene import Choice, LiveMenu, Menu, Pages, back
from firmware_host.table.spelling import Speller
from firmware_host.table.stage import Stage
from firmware_host.table.view import Page


def open_menu(stage: Stage, selected: int = 0) -> None:
    stage.open(LiveMenu(partial(_players, stage), selected))


def keep(stage: Stage, roster: Roster) -> None:
    stage.config = replace(stage.config, roster=roster)
    stage.request(KeepPlayers(roster))


def remember(stage: Stage, seated: Sequence[str]) -> None:
    """Names typed on a page become those who are playing."""
    stage.expected = ()
    if names := [name for seat, name in enumerate(seated, 1) if name != stand_in_name(seat)]:
        keep(stage, stage.config.roster.seating(names))


def _players(stage: Stage) -> Menu:
    roster = stage.config.roster

    def add(name: str) -> None:
        keep(stage, stage.config.roster.adding(name))
        open_menu(stage, len(roster.people) + 2)  # on "Add a name", for the next one

    entries = [Choice("done", tr("Done"), stage.carry_on)]
    for place, person in enumerate(roster.people):
        tick = partial(_tick, stage, place, person)
        seat = roster.playing.index(person.name) + 1 if person.is_playing else 0
        detail = tr("Seat {number}", number=seat) if seat else tr("Not playing")
        entries.append(Choice(f"person {place + 1}", person.name, tick, detail, person.is_playing))
    if len(roster.people) < MOST_KNOWN:
        entries.append(
            Choice("add", tr("Add a name"), Speller(stage, add, partial(open_menu, stage)).ask)
        )
    if roster.people:
        change = partial(_ask_whom, stage)
        entries.append(Choice("change", tr("Change a name"), change, tr("Rename, move or remove")))
    return Menu(tr("Players"), entries)


def _tick(stage: Stage, place: int, person: Person) -> None:
    try:
        keep(
            stage,
            stage.config.roster.with_person(place, Person(person.name, not person.is_playing)),
        )
        open_menu(stage, place + 1)
    except BadInput as refusal:
        stage.open(Pages([Page(person.name, str(refusal))], partial(open_menu, stage), tr("back")))


def _ask_whom(stage: Stage) -> None:
    entries = [
        Choice(f"person {place + 1}", name, partial(_ask_what, stage, name))
        for place, name in enumerate(stage.config.roster.names)
    ]
    stage.open(Menu(tr("Change whom?"), [*entries, back(partial(open_menu, stage))]))


def _ask_what(stage: Stage, name: str) -> None:
    """The person is found by name at each step, since a page may change the list meanwhile."""
    roster = stage.config.roster
    if name not in roster.names:
        open_menu(stage)
        return
    place = roster.names.index(name)

    def settle(change: Callable[[Roster, int], Roster], selected: int) -> None:
        latest = stage.config.roster
        if name in latest.names:
            keep(stage, change(latest, latest.names.index(name)))
        open_menu(stage, selected)

    def rename(new_name: str) -> None:
        settle(partial(Roster.renaming, name=new_name), place + 1)

    def ask_where() -> None:
        places = [
            Choice(
                f"place {to + 1}",
                f"{to + 1}",
                partial(settle, partial(Roster.moving, to=to), to + 1),
                ", ".join(roster.moving(place, to).names[max(to - 1, 0) : to + 2]),
            )
            for to in range(len(roster.people))
        ]
        stage.open(Menu(tr("Which place?"), [*places, back(again)], place))

    again = partial(_ask_what, stage, name)
    remove = partial(settle, Roster.with_person, 0)
    entries = [
        Choice("rename", tr("Rename"), partial(Speller(stage, rename, again).ask, name)),
        Choice("move", tr("Move"), ask_where, tr("To another place in the order")),
        Choice("remove", tr("Remove"), remove, tr("Their wins are kept")),
    ]
    stage.open(Menu(name, [*entries, back(partial(open_menu, stage))]))
