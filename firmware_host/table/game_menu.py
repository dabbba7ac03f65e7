"""The menu during a game, and the offer after a win. It lists only what is possible now.

People script taps, so an entry keeps its place, and a new one goes just before Off.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.rules.answers import (
    Answer,
    Asked,
    CameBack,
    Chose,
    Flipped,
    Joined,
    Kept,
    Picked,
    Read,
    Rolled,
    SatOut,
    Spun,
    Timed,
)
from firmware_host.rules.game import LAST_ROUND, dashed
from firmware_host.rules.prompts import Choose, Over
from firmware_host.rules.seats import fill_names
from firmware_host.table import phone, players_menu, real_dice, upkeep
from firmware_host.table.config import Offer
from firmware_host.table.match import Match, Step
from firmware_host.table.referee import Referee
from firmware_host.table.scene import Choice, LiveMenu, Menu, Pages, back, numbered
from firmware_host.table.spelling import Speller
from firmware_host.table.stage import Stage
from firmware_host.table.view import Picture, Scores

SCORES_A_PAGE = 4


def open_menu(stage: Stage, referee: Referee) -> None:
    stage.open(LiveMenu(partial(_build, stage, referee)))


def _build(stage: Stage, referee: Referee) -> Menu:
    assert referee.match is not None
    entries = _Entries(stage, referee, referee.match)
    listed = entries.after_a_win() if referee.match.is_won else entries.in_play()
    return Menu(referee.match.game.title, [*listed, upkeep.off(stage, referee.leave)])


class _Entries:
    def __init__(self, stage: Stage, referee: Referee, match: Match) -> None:
        self._stage, self._referee, self._match, self._game = stage, referee, match, match.game

    def in_play(self) -> Iterator[Choice]:
        game = self._game
        yield Choice("resume", tr("Resume"), self._stage.carry_on)
        for extra, label in game.extras().items():
            if extra != LAST_ROUND or "finish" in self._match.reminded:
                yield self._answering(extra, label, Asked(extra))
        yield from self._corrections()
        yield from self._scores()
        rules = numbered(game.title, game.how_to_play())
        yield from [self._reading("how_to_play", tr("How to play"), rules)] if rules else []
        yield from self._seating()
        yield from () if game.lists_join_last else self._joining()
        yield Choice("end_game", tr("End game"), self._referee.end_game)
        yield from phone.entry(self._stage)
        yield from self._joining() if game.lists_join_last else ()
        if LAST_ROUND in game.extras() and "finish" not in self._match.reminded:
            label, then = game.extras()[LAST_ROUND], tr("Then the leader wins")
            yield replace(self._answering(LAST_ROUND, label, Asked(LAST_ROUND)), detail=then)
        if replaced := self._referee.replaced():
            undo = partial(self._referee.resume, replaced)
            yield Choice("undo", tr("Undo"), undo, tr("Dropping the unfinished game"))

    def after_a_win(self) -> Iterator[Choice]:
        for offer in self._stage.config.offers:
            if offer.rules.name == self._game.name:
                yield Choice("same_again", tr("Same again"), partial(self._same_again, offer))
        yield Choice("new_game", tr("New game"), self._referee.end_game)
        yield from self._corrections()
        yield from self._scores()
        yield back(self._stage.carry_on)
        yield from phone.entry(self._stage)

    def _same_again(self, offer: Offer) -> None:
        seats = self._game.seats
        self._referee.start(offer, seats.names)
        for seat in sorted(seats.sitting_out):
            self._referee.answer(SatOut(seat))

    def _corrections(self) -> Iterator[Choice]:
        def fix(faces: tuple[int, ...]) -> None:
            self._referee.change(lambda match: match.fix_last_roll(faces), unfolds=True)

        if step := self._match.step:
            undo = partial(self._referee.change, Match.undo)
            yield Choice("undo", tr("Undo"), undo, name_step(step))
        # Box dice cannot be misread, and being able to set them would be cheating.
        if (roll := self._match.last_roll) and roll.real:
            enter = partial(real_dice.enter, self._stage, roll.faces, fix)
            as_read = tr("It was read as {dice}", dice=dashed(roll.faces))
            yield Choice("fix", tr("Fix last roll"), enter, as_read)

    def _scores(self) -> Iterator[Choice]:
        if self._game.standing(0):
            ranking = tuple(self._game.ranking())
            tops = range(0, len(ranking), SCORES_A_PAGE)
            pages = [Scores(self._game, ranking[top : top + SCORES_A_PAGE]) for top in tops]
            yield self._reading("scores", tr("Scores"), pages)

    def _seating(self) -> Iterator[Choice]:
        game = self._game
        if game.may_sit_out:
            ask = partial(self._ask_who, tr("Who sits out?"), game.may_sit_out, SatOut)
            yield Choice("sit_out", tr("Sit out"), ask)
        if away := sorted(game.seats.sitting_out):
            ask = partial(self._ask_who, tr("Who returns?"), away, CameBack)
            yield Choice("come_back", tr("Come back"), ask)

    def _joining(self) -> Iterator[Choice]:
        if self._game.has_room:
            yield Choice("join", tr("Join"), self._ask_who_joins)

    def _ask_who_joins(self) -> None:
        stage, seated = self._stage, self._game.seats.names
        roster, seat = stage.config.roster, len(seated) + 1

        def join_as(name: str) -> None:
            self._referee.answer(Joined(name))
            with suppress(BadInput):  # it is known already, or the list is full
                players_menu.keep(stage, stage.config.roster.adding(name))

        taken = {name.casefold() for name in seated}
        likeliest, stand_in = (
            fill_names(seated, seat, known)[-1] for known in (roster.playing, ())
        )
        names = dict.fromkeys([likeliest, *roster.playing, *roster.names, stand_in])
        takes = tr("Takes seat {number}", number=seat)
        entries = [
            Choice(f"name {place}", name, partial(self._referee.answer, Joined(name)), takes)
            for place, name in enumerate(names, 1)
            if name.casefold() not in taken
        ]
        entries.append(Choice("add", tr("Add a name"), Speller(stage, join_as, stage.carry_on).ask))
        stage.open(Menu(tr("Who joins?"), [*entries, back(stage.carry_on)]))

    def _ask_who(
        self, question: str, seats: Sequence[int], answer: Callable[[int], Answer]
    ) -> None:
        names = self._game.seats.names
        people = [self._answering(f"seat {s + 1}", names[s], answer(s)) for s in seats]
        self._stage.open(Menu(question, [*people, back(self._stage.carry_on)]))

    def _answering(self, id: str, label: str, answer: Answer) -> Choice:
        return Choice(id, label, partial(self._referee.answer, answer))

    def _reading(self, id: str, label: str, pages: Sequence[Picture]) -> Choice:
        return Choice(id, label, lambda: self._stage.open(Pages(pages, self._stage.carry_on)))


def name_step(step: Step) -> str:
    """What an undo of this step takes back."""
    names, prompt = step.before.seats.names, step.before.prompt()
    assert not isinstance(prompt, Over)
    name = names[prompt.seat]
    match step.answer:
        case SatOut(seat):
            return tr("{name} sitting out", name=names[seat])
        case CameBack(seat):
            return tr("{name} coming back", name=names[seat])
        case Joined(newcomer):
            return tr("{name} joining", name=newcomer)
        case Asked(extra):
            return step.before.extras()[extra]
        case Rolled(faces):
            return tr("{name}'s roll of {dice}", name=name, dice=dashed(faces))
        case Picked(int(seat)):
            return tr("{name}'s pick of {choice}", name=name, choice=names[seat])
        case Chose(choice) if isinstance(prompt, Choose):
            return tr("{name}'s pick of {choice}", name=name, choice=prompt.labels[choice])
    plain = {
        Picked: tr("{name}'s pick of a tie"),
        Kept: tr("{name}'s choice of dice"),
        Flipped: tr("{name}'s coin flip"),
        Spun: tr("{name}'s spin"),
        Read: tr("{name}'s card"),
        Timed: tr("{name}'s timer"),
    }
    return plain[type(step.answer)].format(name=name)
