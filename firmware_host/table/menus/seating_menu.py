"""Who is at the table in mid-game: sitting out, coming back, joining, and putting a name right."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.rules.answers import CameBack, SatOut
from firmware_host.rules.names import name_key
from firmware_host.rules.seats import fill_names, new_name
from firmware_host.table.match.match import Match
from firmware_host.table.match.referee import Referee
from firmware_host.table.menus.players_menu import Players
from firmware_host.table.menus.spelling import Speller
from firmware_host.table.scene import Choice, Menu, back
from firmware_host.table.stage import Stage


class Seating:
    def __init__(self, stage: Stage, referee: Referee, match: Match) -> None:
        self._stage, self._referee, self._match = stage, referee, match
        self._seats, self._players = match.game.seats, Players(stage, referee)
        self._people = [seat for seat in range(len(self._seats)) if seat not in self._seats.boxes]

    def entries(self) -> Iterator[Choice]:
        game, answer = self._match.game, self._referee.answer
        if game.may_sit_out:
            ask = partial(self._ask_who, tr("Who sits out?"), game.may_sit_out)
            yield Choice("sit_out", tr("Sit out"), partial(ask, lambda seat: answer(SatOut(seat))))
        if away := sorted(game.seats.sitting_out):
            ask = partial(self._ask_who, tr("Who returns?"), away)
            yield Choice("come_back", tr("Come back"), partial(ask, lambda s: answer(CameBack(s))))
        if game.has_room:
            yield Choice("join", tr("Join"), self._ask_who_joins)
        yield self.renaming()

    def renaming(self) -> Choice:
        ask = partial(self._ask_who, tr("Change whom?"), self._people, self._rename)
        return Choice("rename", tr("Rename"), ask)

    def _rename(self, seat: int) -> None:
        stage, sitter = self._stage, self._match.log.seats[seat]
        if sitter.person:
            name = stage.config.roster.name_of(sitter)
            self._players.ask_new_name(name, stage.carry_on, stage.carry_on)
        else:
            self._ask_name(tr("Who is it?"), seat, partial(self._referee.name_seat, seat))

    def _ask_who_joins(self) -> None:
        seat = len(self._seats)
        stand_in = fill_names(self._seats.names, seat + 1)[-1]
        self._ask_name(tr("Who joins?"), seat, self._referee.join, stand_in)

    def _ask_name(
        self, question: str, seat: int, take: Callable[[str], None], *or_else: str
    ) -> None:
        stage, roster = self._stage, self._stage.config.roster

        def take_new(typed: str) -> None:
            take(name := new_name(typed))
            with suppress(BadInput):  # it is known already, or the list is full
                self._players.add(name)

        taken = set(map(name_key, self._seats.names))
        ticked = [name for name in roster.playing if name_key(name) not in taken]
        names = dict.fromkeys([*(ticked or or_else), *roster.names, *or_else])
        takes = tr("Takes seat {number}", number=seat + 1)
        entries = [
            Choice(f"name {place}", name, partial(take, name), takes)
            for place, name in enumerate(names, 1)
            if name_key(name) not in taken
        ]
        entries.append(
            Choice("add", tr("Add a name"), Speller(stage, take_new, stage.carry_on).ask)
        )
        stage.open(Menu(question, [*entries, back(stage.carry_on)]))

    def _ask_who(self, question: str, seats: Iterable[int], then: Callable[[int], None]) -> None:
        people = [Choice(f"seat {s + 1}", self._seats.names[s], partial(then, s)) for s in seats]
        self._stage.open(Menu(question, [*people, back(self._stage.carry_on)]))
