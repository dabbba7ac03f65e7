import pytest

from firmware_host.errors import BadInput
from firmware_host.rules.answers import CameBack, Flipped, Joined, Rolled, SatOut
from firmware_host.rules.around_the_spot import AroundTheSpot, SpotOptions, Turn
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Over, Roll

ANN, BEN, CAT = range(3)
NOTHING = ("246",) * 3


def faces(roll):
    return tuple(map(int, roll))


def play_turn(*rolls, **options):
    turn = Turn()
    for roll in rolls:
        turn = turn.after(faces(roll), SpotOptions(**options))
    return turn


def play(*moves, players=("Ann", "Ben", "Cat"), **options):
    game = AroundTheSpot.start(Game.seating(players), SpotOptions(**options))
    for move in moves:
        game = game.apply(Rolled(faces(move)) if isinstance(move, str) else move)
    return game


def test_each_player_rolls_in_seat_order_and_the_highest_sum_starts():
    assert play("111").prompt() == Roll(BEN, 3)
    assert play("111", "665", "664").prompt() == Roll(BEN, 1)


def test_only_those_tied_for_highest_roll_again():
    assert play("665", "111", "566").prompt() == Roll(ANN, 3)
    assert play("665", "111", "566", "111").prompt() == Roll(CAT, 3)
    assert play("665", "111", "566", "111", "112").prompt() == Roll(CAT, 1)


def test_the_starters_die_gives_the_rounds_and_everyone_has_a_turn_in_each():
    begun = ("111", "666", "222", "2")
    order = [play(*begun, *NOTHING * turns).prompt().seat for turns in range(6)]
    assert order == [BEN, CAT, ANN] * 2
    assert isinstance(play(*begun, *NOTHING * 6).prompt(), Over)


def test_a_set_number_of_rounds_skips_the_die():
    game = play("111", "666", "222", rounds=9)
    assert (game.prompt(), game.rounds) == (Roll(BEN, 3), 9)


@pytest.mark.parametrize(
    ("roll", "table", "face"), [("124", 1, 1), ("326", 2, 3), ("544", 4, 5), ("246", 0, 0)]
)
def test_only_odd_faces_score(roll, table, face):
    assert (play_turn(roll).score, play_turn(roll, scoring="face").score) == (table, face)


def test_a_turn_is_three_rolls():
    assert [play_turn(*["135"] * rolls).finished for rolls in (2, 3)] == [False, True]


@pytest.mark.parametrize("triple", ["222", "444", "666"])
def test_an_even_triple_doubles_the_whole_turn_and_adds_a_roll(triple):
    assert play_turn("124", triple, "124") == Turn(points=2, rolls_left=1, doubled=True)
    assert play_turn("124", triple, "124", "124").score == 6


def test_an_odd_triple_is_nothing_special():
    assert play_turn("555") == Turn(points=12, rolls_left=2)


def test_second_even_triple_cancels_the_double_but_keeps_the_earned_roll():
    turn = play_turn("666", "555", "222", "111")
    assert (turn.finished, turn.score) == (True, 15)


def test_third_even_triple_doubles_and_adds_a_roll_again():
    assert play_turn("222", "444", "666") == Turn(rolls_left=2, doubled=True)


def test_an_even_triple_counts_on_a_last_roll_and_on_a_bonus_roll():
    assert play_turn("111", "111", "222") == Turn(points=6, rolls_left=1, doubled=True)
    assert play_turn("111", "111", "222", "222") == Turn(points=6, rolls_left=0)


def test_with_every_each_even_triple_adds_a_roll():
    assert play_turn("222", "444", extra_roll="every") == Turn(rolls_left=3)


def test_each_turn_starts_with_doubling_off():
    game = play("666", "111", "111", "222", *["124"] * 6, rounds=1)
    assert game.scores == (6, 3, 0)


def test_the_highest_total_wins_and_a_tie_is_shared():
    begun = ("666", "111", "111")
    assert play(*begun, *NOTHING, *["124"] * 3, *NOTHING, rounds=1).prompt() == Over((BEN,))
    assert play(*begun, *NOTHING, *["124"] * 6, rounds=1).prompt() == Over((BEN, CAT))


def test_sitting_out_in_mid_turn_banks_the_points_so_far():
    game = play("666", "111", "111", "555", SatOut(ANN), rounds=2)
    assert (game.scores, game.prompt()) == ((12, 0, 0), Roll(BEN, 3))


def test_rounds_still_end_while_the_starter_sits_out():
    away = ("666", "111", "111", SatOut(ANN), *NOTHING * 2)
    assert (play(*away, rounds=2).round, play(*away, rounds=2).seat) == (2, BEN)
    assert isinstance(play(*away, CameBack(ANN), *NOTHING * 2, rounds=2).prompt(), Over)


def test_a_player_who_sits_out_cannot_win_the_roll_off():
    assert play("666", SatOut(ANN), "111", "112").prompt() == Roll(CAT, 1)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("127", "cannot show 7"),
        ("12", "Saw 2 dice, need 3"),
        (Flipped(heads=True), "does not answer"),
        (Joined("ann"), "Two players are called"),
        (CameBack(ANN), "not possible"),
    ],
)
def test_a_bad_answer_is_refused(move, message):
    with pytest.raises(BadInput, match=message):
        play(move)


def test_two_players_must_stay_in():
    with pytest.raises(BadInput, match="not possible"):
        play(SatOut(ANN), SatOut(BEN))
