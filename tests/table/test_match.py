"""A match by itself: its log, undo and names."""

import pytest

from firmware_host.errors import BadInput
from firmware_host.games.yacht import Yacht
from firmware_host.rules.answers import Chose, Joined, Kept, Rolled, SatOut
from firmware_host.rules.around_the_spot import AroundTheSpot
from firmware_host.table.match.fingerprint import agree, fingerprint
from firmware_host.table.match.happenings import Step, TakenBack
from firmware_host.table.match.match import Match
from firmware_host.table.match.record import Ended, Hinted, Named, Setup, Undone
from firmware_host.table.match.throws import dice_in_play, ways_for
from firmware_host.table.roster import Roster, Seat


def begun(rules=AroundTheSpot, players=("Ann", "Ben", "Cat"), **setup):
    return Match(rules, Setup(rules.name, players, {}, "seed", **setup))


def thrown(faces):
    return Rolled(tuple(map(int, faces)), real=True)


def test_one_undo_takes_back_a_move_and_all_that_went_along_with_it():
    match = begun(Yacht)
    match.play(thrown("12346"))
    before = match.game
    match.play(Kept((0, 1)))
    match.play(match.luck(), along=True)
    match.undo()
    assert (match.game, match.given.answer) == (before, thrown("12346"))
    match.undo()
    with pytest.raises(BadInput, match="nothing to take back"):
        match.undo()


def test_a_refused_answer_leaves_no_trace():
    match = begun()
    with pytest.raises(BadInput):
        match.play(thrown("12"))
    assert (match.log.unsaved, match.untold, match.given) == ([], [], None)


def test_a_fixed_roll_is_told_as_one_undo_and_keeps_comings_and_goings():
    match = begun()
    for answer in (thrown("123"), SatOut(2), Joined("Di")):
        match.play(answer)
    told, match.untold = match.game, []
    match.fix_last_roll((6, 6, 5))
    assert list(map(type, match.untold)) == [TakenBack, Step, Step, Step]
    assert (match.untold[0].told, match.untold[0].undone.answer) == (told, thrown("123"))
    assert (match.game.bids, match.game.seats.playing) == (((0, 17),), (0, 1, 3))


def test_a_persons_throw_can_be_fixed_after_the_box_has_rolled():
    match = begun(players=("Ann", "Box"), boxes=1)
    match.play(thrown("111"))
    match.play(match.luck(), along=True)
    match.fix_last_roll((2, 2, 1))
    assert (match.game.bids, match.is_the_boxs_turn) == (((0, 5),), True)


def test_the_shortest_log_comes_to_the_same():
    match = begun(Yacht, ("Player 1", "Ben"))
    match.play(thrown("12346"))
    match.play(Kept((0, 1, 2, 3, 4)))
    match.play(Chose("chance"), along=True)
    match.play(thrown("66666"))
    match.undo()
    for act in (Named(0, Seat("Ann", "ann")), Hinted(), Ended()):
        match.log.add(act)
    again = Match(Yacht, match.setup, match.log.shortest())
    assert (again.summary(), again.log.hinted, again.log.ended) == (match.summary(), True, True)
    again.log.add(Undone())
    again.undo()
    assert (again.game.seats.names[0], again.game.hand.rolls_left) == ("Ann", 2)


def test_a_rename_changes_no_figure_and_nothing_that_is_saved():
    match = begun()
    match.play(thrown("123"))
    before = fingerprint(match.game), match.summary(), list(match.log.unsaved)
    assert match.reword(match.options, Roster().renaming("ann", "Anna"))
    assert match.game.story() == ["Anna rolls 1-2-3: 6"]
    assert (fingerprint(match.game), match.summary(), match.log.unsaved) == before


def test_another_roll_is_another_fingerprint():
    one, other = begun(), begun()
    one.play(thrown("123"))
    other.play(thrown("124"))
    assert not agree(fingerprint(one.game), fingerprint(other.game))


def test_what_a_throw_says_of_the_keep():
    match = begun(Yacht)
    match.play(thrown("33356"))
    assert dice_in_play(match.game) == (5, True)
    assert [way.kept for way in ways_for(match.game, 1, lying=(3, 3, 5))] == [
        (3, 3, 3, 5),
        (3, 3, 5, 6),
    ]
    assert [way.kept for way in ways_for(match.game, 5)] == [()]
