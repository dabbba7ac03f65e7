"""The menu during a game, and the offer after a win. It lists only what is possible now."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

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
from firmware_host.table.inputs import NewGame
from firmware_host.table.match.happenings import Step
from firmware_host.table.match.match import Match
from firmware_host.table.match.offer import Offer
from firmware_host.table.match.referee import Referee
from firmware_host.table.match.reveal import seat_up
from firmware_host.table.menus import hints, phone, seating_menu, starting, upkeep
from firmware_host.table.scene import Choice, LiveMenu, Menu, Pages, back, numbered
from firmware_host.table.scenes import real_dice
from firmware_host.table.stage import Stage
from firmware_host.table.view import Listing, Picture, Scores

SCORES_A_PAGE = 4
ROWS_A_PAGE = 5  # of a score card


def open_menu(stage: Stage, referee: Referee) -> None:
    stage.open(LiveMenu(partial(_build, stage, referee)))


def _build(stage: Stage, referee: Referee) -> Menu:
    assert referee.match is not None
    entries = _Entries(stage, referee, referee.match)
    listed = entries.after_a_win() if referee.match.is_over else entries.in_play()
    return Menu(referee.match.game.titled(), [*listed, upkeep.off(stage, referee.leave)])


class _Entries:
    def __init__(self, stage: Stage, referee: Referee, match: Match) -> None:
        self._stage, self._referee, self._match, self._game = stage, referee, match, match.game

    def in_play(self) -> Iterator[Choice]:
        game = self._game
        yield Choice("resume", tr("Resume"), self._stage.carry_on)
        for extra, label in game.extras().items():
            if extra != LAST_ROUND:
                yield self._answering(extra, label, Asked(extra))
        yield from self._corrections()
        yield from self._scores()
        yield from hints.entry(self._stage, self._referee, self._match)
        rules = numbered(game.titled(), game.how_to_play())
        yield from [self._reading("how_to_play", tr("How to play"), rules)] if rules else []
        yield from seating_menu.Seating(self._stage, self._referee, self._match).entries()
        if LAST_ROUND in game.extras():
            finish = self._answering(LAST_ROUND, game.extras()[LAST_ROUND], Asked(LAST_ROUND))
            yield replace(finish, detail=tr("Then the leader wins"))
        yield Choice("end_game", tr("End game"), self._referee.end_game)
        yield from phone.entry(self._stage)

    def after_a_win(self) -> Iterator[Choice]:
        if offer := self._stage.config.find(self._game.name):
            yield Choice("same_again", tr("Same again"), partial(self._same_again, offer))
        yield Choice("new_game", tr("New game"), self._referee.end_game)
        yield from self._corrections()
        yield from self._scores()
        yield seating_menu.Seating(self._stage, self._referee, self._match).renaming()
        yield back(self._stage.carry_on)
        yield from phone.entry(self._stage)

    def _same_again(self, offer: Offer) -> None:
        seats, referee = self._game.seats, self._referee
        people = [seat for seat in range(len(seats)) if seat not in seats.boxes]
        names, boxes = tuple(seats.names[seat] for seat in people), len(seats.boxes)
        if starting.open_question(referee, offer) or referee.at_stake(offer.rules):
            again = NewGame(offer.rules.name, names, boxes, by_a_person=True)
            starting.start(self._stage, referee, again)
            return
        referee.start(offer, names, boxes)
        for seat in sorted(seats.sitting_out):
            referee.answer(SatOut(people.index(seat)))

    def _corrections(self) -> Iterator[Choice]:
        def fix(faces: tuple[int, ...]) -> None:
            self._referee.change(lambda match: match.fix_last_roll(faces), unfolds=True)

        if step := self._match.given:
            undo = partial(self._referee.change, Match.undo)
            yield Choice("undo", tr("Undo"), undo, name_step(step))
        elif game := self._referee.put_down:
            names = starting.who([*map(self._stage.config.roster.name_of, game.summary.seats)])
            back_to = tr("Back to {game} with {names}", game=game.rules.titled(), names=names)
            yield Choice("undo", tr("Undo"), partial(self._referee.take_up, game.id), back_to)
        # Box dice cannot be misread, and being able to set them would be cheating.
        if roll := self._match.last_throw:
            enter = partial(real_dice.enter, self._stage, roll.faces, fix)
            as_read = tr("It was read as {dice}", dice=dashed(roll.faces))
            yield Choice("fix", tr("Fix last roll"), enter, as_read)

    def _scores(self) -> Iterator[Choice]:
        if self._game.standing(0):
            ranking = tuple(self._game.ranking())
            tops = range(0, len(ranking), SCORES_A_PAGE)
            pages = [Scores(self._game, ranking[top : top + SCORES_A_PAGE]) for top in tops]
            yield self._reading("scores", tr("Scores"), [*pages, *self._score_cards()])

    def _score_cards(self) -> Iterator[Listing]:
        """That of the player who is up comes first."""
        game, seats = self._game, len(self._game.seats)
        for seat in ((seat_up(game) + later) % seats for later in range(seats)):
            rows = tuple(
                (row.label, "-" if row.value is None else str(row.value))
                for row in game.score_card(seat)
            )
            tops = range(0, len(rows), ROWS_A_PAGE)
            for number, top in enumerate(tops, 1):
                yield Listing(
                    game.seats.names[seat], rows[top : top + ROWS_A_PAGE], number, len(tops)
                )

    def _answering(self, id: str, label: str, answer: Answer) -> Choice:
        return Choice(id, label, partial(self._referee.answer, answer))

    def _reading(self, id: str, label: str, pages: Sequence[Picture]) -> Choice:
        return Choice(id, label, lambda: self._stage.open(Pages(pages, self._stage.carry_on)))


def name_step(step: Step) -> str:
    """What an undo of this step takes back."""
    names, prompt = step.before.seats.names, step.before.prompt()
    assert not isinstance(prompt, Over), "a move changed a list in place, and must make a new one"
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
