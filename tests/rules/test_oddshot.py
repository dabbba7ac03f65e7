"""Moving round the ring. tests/daemon/test_squares.py tests each square through the pins."""

import pytest
from msgspec.structs import replace

from firmware_host.games.oddshot.boards import load_board
from firmware_host.rules.answers import Asked, Drawn, Joined, Picked, Rolled, SatOut
from firmware_host.rules.game import LAST_ROUND, Game
from firmware_host.rules.oddshot.board import Board, Square
from firmware_host.rules.oddshot.deck import Deck
from firmware_host.rules.oddshot.race import OddShot, OddShotOptions
from firmware_host.rules.oddshot.winnable import can_be_won
from firmware_host.rules.prompts import Draw, Over, Roll, Timer

ANN, BEN, CAT = range(3)


def board(size=12, **special):
    squares = (special.get(f"at{number}", Square("drink")) for number in range(1, size))
    return Board("Test", (Square("start"), *squares))


def new_game(on):
    return OddShot.start(Game.seating(["Ann", "Ben", "Cat"]), OddShotOptions(board=on, decks={}))


def play(*moves, on=None, progress=(0, 0, 0)):
    game = replace(new_game(on or board()).apply(Drawn(ANN)), progress=progress)
    for move in moves:
        game = game.apply(Rolled((move,)) if isinstance(move, int) else move)
    return game


def test_the_first_player_is_drawn_from_everyone():
    assert new_game(board()).prompt() == Draw(ANN, (ANN, BEN, CAT))
    assert new_game(board()).apply(Drawn(CAT)).prompt() == Roll(CAT, 1)


def test_even_goes_clockwise_and_odd_the_other_way():
    assert [play(face).progress[ANN] for face in range(1, 7)] == [-1, 2, -3, 4, -5, 6]


def test_a_lap_wins_at_once_is_shown_as_a_lap_and_triggers_no_square():
    game = play(6, progress=(8, 0, 0))
    assert (game.prompt(), game.progress[ANN], game.sips[ANN]) == (Over((ANN,)), 12, 0)


def test_a_cannon_or_a_push_can_win():
    cannon = play(2, on=board(at10=Square("cannon", move=3)), progress=(8, 0, 0))
    assert (cannon.prompt(), cannon.sips[ANN]) == (Over((ANN,)), 2)
    push = play(2, Picked(CAT), on=board(at2=Square("best_friends")), progress=(0, 0, 11))
    assert (push.prompt(), push.progress[CAT]) == (Over((CAT,)), 12)


def test_stepping_back_over_the_start_and_forward_again_is_no_lap():
    game = play(4, progress=(-1, 0, 0))
    assert (game.progress[ANN], game.prompt()) == (3, Roll(BEN, 1))


@pytest.mark.parametrize(("start", "end"), [(-6, -11), (-7, 0), (-10, -3)])
def test_a_lap_backwards_is_forgiven(start, end):
    assert play(5, progress=(start, 0, 0)).progress[ANN] == end


def test_squares_apply_on_the_grey_track_too():
    assert play(3, on=board(at9=Square("drink", sips=4))).sips[ANN] == 4


def test_a_square_reached_by_cannon_or_push_does_nothing():
    on = board(at2=Square("cannon", move=2), at4=Square("god"), at6=Square("best_friends"))
    game = play(2, 6, Picked(CAT), on=on)
    assert (game.progress, game.sips) == ((4, 6, 2), (2, 0, 0))


def test_the_last_round_ends_before_the_first_player_and_the_leaders_win():
    assert play(4, Asked(LAST_ROUND), 2).prompt() == Roll(CAT, 1)
    assert play(4, Asked(LAST_ROUND), 2, 4).prompt() == Over((ANN, CAT))


def test_a_latecomer_takes_the_next_seat_on_the_start():
    game = play(2, Joined("Dan"), 2, 2)
    assert (game.progress, game.prompt()) == ((2, 2, 2, 0), Roll(3, 1))


def test_sitting_out_passes_the_turn_and_keeps_the_place():
    game = play(2, SatOut(ANN), 4, 4, on=board(at2=Square("spin")))
    assert (game.progress, game.prompt()) == ((2, 4, 4), Roll(BEN, 1))


@pytest.mark.parametrize(
    ("pressed_at", "hit"), [(4.89, False), (4.9, True), (5.1, True), (5.11, False), (None, False)]
)
def test_the_chug_is_hit_within_a_tenth_of_a_second(pressed_at, hit):
    assert Timer(ANN, may_stop=True).is_hit(pressed_at) == hit


def test_a_used_up_deck_starts_again_but_not_with_the_last_card():
    deck = Deck(("a", "b", "c")).deal(2).deal(0)
    assert deck.undealt() == (1,)
    assert deck.deal(1).undealt() == (0, 2)
    assert deck.deal(1).deal(0).undealt() == (1, 2)
    assert Deck(("only",)).deal(0).undealt() == (0,)


def test_dealt_cards_stay_out_of_an_edited_deck():
    assert Deck(("new", "b", "a")).following(Deck(("a", "b", "gone"), (0, 2))).undealt() == (0, 1)


def test_a_wall_of_cannons_makes_a_board_unwinnable(tmp_path):
    wall = {f"at{number}": Square("cannon", move=-number) for number in range(1, 7)}
    assert not can_be_won(board(**wall))
    assert can_be_won(board(**wall | {"at6": Square("life")}))
    assert all(can_be_won(load_board(name, tmp_path)) for name in ("classic", "long"))
