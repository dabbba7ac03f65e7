"""Every list: choosing a game, the menu during play, and the offer after a win."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from firmware_host.rules.answers import (
    Answer,
    Asked,
    CameBack,
    Flipped,
    Joined,
    Picked,
    Read,
    Rolled,
    SatOut,
    Spun,
    Timed,
)
from firmware_host.rules.game import LAST_ROUND, dashed
from firmware_host.rules.prompts import Over
from firmware_host.rules.seats import MAX_PLAYERS, MIN_PLAYERS, fill_names
from firmware_host.table import real_dice, upkeep
from firmware_host.table.house import Offer
from firmware_host.table.match import Match, Step
from firmware_host.table.scene import Choice, Menu, Pages, numbered
from firmware_host.table.view import Picture, Scores

if TYPE_CHECKING:
    from firmware_host.table.evening import Evening

SCORES_A_PAGE = 4


def home(evening: Evening) -> Menu:
    entries = []
    latest = next(reversed(evening.matches.values()), None)
    if latest and not latest.ended:
        entries.append(_resume(evening, latest, "Resume"))
    for offer in evening.house.offers:
        entries.append(Choice(offer.rules.title, partial(_ask_how_many, evening, offer)))
    if latest and latest.ended:
        entries.append(
            Choice("Undo", partial(evening.reopen, latest), f"Ending {latest.game.title}")
        )
    return Menu("Choose a game", [*entries, *_box_entries(evening)])


def in_game(evening: Evening, match: Match) -> Menu:
    game = match.game
    if match.is_won:
        entries = [*_after_a_win(evening, match)]
    else:
        entries = [Choice("Resume", evening.carry_on), *_extras(evening, match)]
    entries += _corrections(evening, match)
    if game.standing(0):
        ranking = tuple(game.ranking())
        tops = range(0, len(ranking), SCORES_A_PAGE)
        scores = [Scores(game, ranking[top : top + SCORES_A_PAGE]) for top in tops]
        entries.append(_reading(evening, "Scores", scores))
    if match.is_won:
        entries.append(Choice("Back", evening.carry_on))
    else:
        entries.append(_reading(evening, "How to play", numbered(game.title, game.how_to_play())))
        entries += [*_seating(evening, match), Choice("End game", evening.end_game)]
    return Menu(game.title, [*entries, *_box_entries(evening)])


def name_step(step: Step) -> str:
    """What an undo of this step takes back."""
    names, prompt = step.before.seats.names, step.before.prompt()
    match step.answer:
        case SatOut(seat):
            return f"{names[seat]} sitting out"
        case CameBack(seat):
            return f"{names[seat]} coming back"
        case Joined(name):
            return f"{name} joining"
        case Asked(extra):
            return step.before.extras()[extra]
        case Rolled(faces):
            thing = f"roll of {dashed(faces)}"
        case Picked(seat):
            thing = f"pick of {'a tie' if seat is None else names[seat]}"
        case answer:
            thing = {Flipped: "coin flip", Spun: "spin", Read: "card", Timed: "timer"}[type(answer)]
    assert not isinstance(prompt, Over)
    return f"{names[prompt.seat]}'s {thing}"


def _resume(evening: Evening, match: Match, label: str) -> Choice:
    seats = match.game.seats
    who = seats.listed(range(len(seats))) if len(seats) <= 3 else f"{len(seats)} players"
    return Choice(label, partial(evening.resume, match), f"{match.game.title}: {who}")


def _ask_how_many(evening: Evening, offer: Offer) -> None:
    known = evening.house.names
    entries = [
        Choice(
            f"{players} players",
            partial(evening.start, offer, fill_names((), players, known)),
            ", ".join(known[:players]),
        )
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)
    ]
    selected = max(len(known) - MIN_PLAYERS, 0)
    left = evening.matches.get(offer.rules.kind)
    if left and left.step and not left.ended and not left.is_won:
        entries = [replace(entry, detail="Drops the unfinished game") for entry in entries]
        entries, selected = [_resume(evening, left, "Carry on"), *entries], 0
    evening.open(Menu("How many play?", [*entries, Choice("Back", evening.home)], selected))


def _after_a_win(evening: Evening, match: Match) -> Iterator[Choice]:
    for offer in evening.house.offers:
        if offer.rules.name == match.game.name:
            yield Choice("Same again", partial(_same_again, evening, offer, match))
    yield Choice("New game", evening.end_game)


def _same_again(evening: Evening, offer: Offer, match: Match) -> None:
    seats = match.game.seats
    evening.start(offer, seats.names)
    for seat in sorted(seats.sitting_out):
        evening.answer(SatOut(seat))


def _extras(evening: Evening, match: Match) -> Iterator[Choice]:
    for extra, label in match.game.extras().items():
        if extra != LAST_ROUND or "finish" in match.reminded:
            yield Choice(label, partial(evening.answer, Asked(extra)))


def _corrections(evening: Evening, match: Match) -> Iterator[Choice]:
    def fix(faces: tuple[int, ...]) -> None:
        evening.change(lambda match: match.fix_last_roll(faces), unfolds=True)

    if match.step:
        yield Choice("Undo", partial(evening.change, Match.undo), name_step(match.step))
    # Box dice cannot be misread, and being able to set them would be cheating.
    if (roll := match.last_roll) and roll.real:
        enter = partial(real_dice.enter, evening, roll.faces, fix)
        yield Choice("Fix last roll", enter, f"It was read as {dashed(roll.faces)}")


def _seating(evening: Evening, match: Match) -> Iterator[Choice]:
    game = match.game

    def ask(question: str, seats: Sequence[int], answer: Callable[[int], Answer]) -> None:
        people = [Choice(game.seats.names[s], partial(evening.answer, answer(s))) for s in seats]
        evening.open(Menu(question, [*people, Choice("Back", evening.carry_on)]))

    if game.may_sit_out:
        yield Choice("Sit out", partial(ask, "Who sits out?", game.may_sit_out, SatOut))
    if away := sorted(game.seats.sitting_out):
        yield Choice("Come back", partial(ask, "Who returns?", away, CameBack))
    if game.has_room:
        seat = len(game.seats) + 1
        name = fill_names(game.seats.names, seat, evening.house.names)[-1]
        yield Choice("Join", partial(evening.answer, Joined(name)), f"{name} takes seat {seat}")


def _reading(evening: Evening, label: str, pages: Sequence[Picture]) -> Choice:
    return Choice(label, lambda: evening.open(Pages(pages, evening.carry_on)))


def _box_entries(evening: Evening) -> Iterator[Choice]:
    if phone_help := evening.house.phone_help:

        def show_pin() -> None:
            evening.tell(numbered("Phone", phone_help()))
            evening.scene.secret = True

        yield Choice("Phone", show_pin)
    if evening.match is None:
        yield Choice("Set up the box", lambda: evening.open(upkeep.menu(evening)))
    yield Choice("Off", lambda: evening.open(upkeep.Farewell(evening)))
