from random import Random

import pytest

from firmware_host.games import yacht
from firmware_host.games.door.odds import idle_reply
from firmware_host.games.yacht import LOWER, UPPER, Outlook, ScoreCard, Yacht, YachtPlayer
from firmware_host.rules import (
    Choose,
    Chose,
    Keep,
    Over,
    Roll,
    Rolled,
    Seats,
    keeping,
    legal_replies,
)
from firmware_host.rules.answers import CameBack, SatOut
from firmware_host.rules.prompts import Decision
from tools import best_play


def dice(text):
    return tuple(map(int, text))


def begun(*cards):
    game = Yacht.start(Seats(("Ann", "Ben")[: len(cards) or 1]), None)
    return Yacht(seats=game.seats, cards=cards or game.cards, hands=game.hands)


def play(game, *moves):
    """A roll is its faces, a keep is "keep" and its faces, and a box is its id."""
    for move in moves:
        if move.isdigit() and isinstance(game.prompt(), Roll):
            game = game.apply(Rolled(dice(move)))
        elif move.startswith("keep"):
            game = game.apply(keeping(game.prompt(), dice(move[5:])))
        else:
            game = game.apply(Chose(move))
    return game


def filled(*boxes, **points):
    return ScoreCard(dict.fromkeys(boxes, 0) | points)


def test_three_rolls_in_which_dice_that_were_kept_may_be_rolled_again():
    game = play(begun(), "12346", "keep 123")
    assert game.prompt() == Roll(0, 2, (1, 2, 3))
    game = play(game, "66", "keep 66", "655")
    assert (type(game.prompt()), game.hand.dice) == (Choose, dice("55666"))


def test_keeping_none_rolls_all_five_and_keeping_all_five_ends_the_rolling():
    assert play(begun(), "12346", "keep ").prompt() == Roll(0, 5)
    assert set(play(begun(), "12346", "keep 12346").prompt().labels) == {*UPPER, *LOWER}


@pytest.mark.parametrize(
    ("box", "scores"),
    [
        ("ones", {"11123": 3, "23456": 0}),
        ("fours", {"44445": 16}),
        ("sixes", {"66666": 30}),
        ("three_alike", {"33345": 18, "33335": 17, "33445": 0}),
        ("four_alike", {"22226": 14, "22222": 10, "22266": 0}),
        ("full_house", {"22555": 25, "55555": 0, "22556": 0}),
        ("small_straight", {"12346": 30, "33456": 30, "23456": 30, "12356": 0}),
        ("large_straight", {"12345": 40, "23456": 40, "13456": 0}),
        ("yacht", {"11111": 50, "11112": 0}),
        ("chance", {"12356": 17}),
    ],
)
def test_what_each_box_scores(box, scores):
    assert {roll: play(begun(), roll, f"keep {roll}", box).figure(0) for roll in scores} == scores


@pytest.mark.parametrize(("ones", "bonus"), [("11256", 0), ("11156", 35)])
def test_63_in_the_upper_boxes_earns_35_at_once(ones, bonus):
    game = play(begun(filled(fours=16, fives=20, sixes=24)), ones, f"keep {ones}", "ones")
    assert game.figure(0) == 60 + ones.count("1") + bonus


@pytest.mark.parametrize(("holds", "extra"), [(50, 100), (0, 0)])
def test_a_further_yacht_must_go_in_its_own_box_and_earns_100_if_the_first_scored(holds, extra):
    game = play(begun(filled(yacht=holds)), "44444", "keep 44444")
    assert (game.cards[0].boxes["fours"], game.figure(0)) == (20, holds + 20 + extra)


def test_with_its_own_box_filled_it_scores_in_full_in_any_lower_box():
    lower = {"three_alike": 20, "four_alike": 20, "chance": 20}
    lower |= {"full_house": 25, "small_straight": 30, "large_straight": 40}
    assert filled("fours", "yacht").offers(dice("44444")) == lower


def test_with_those_filled_too_it_is_a_zero_above():
    card = filled("fours", "fives", "sixes", *LOWER, yacht=50)
    assert card.offers(dice("44444")) == {"ones": 0, "twos": 0, "threes": 0}
    assert card.filling("ones", dice("44444")).score == 150


def test_thirteen_turns_each_and_a_tie_is_shared():
    game, turns = begun(ScoreCard(), ScoreCard()), []
    for box in UPPER + LOWER:
        for _ in "AB":
            turns.append(game.prompt().seat)
            game = play(
                game, "12346", "keep 12346", *[box] * (box != "chance")
            )  # the last is forced
    assert (turns, game.prompt()) == ([0, 1] * 13, Over((0, 1)))


def test_sitting_out_gains_no_fresh_rolls():
    game = play(begun(ScoreCard(), ScoreCard()), "12246", "keep ", "12246").apply(SatOut(0))
    game = play(game.apply(CameBack(0)), "12346", "keep 12346", "ones")
    assert (game.hand.dice, game.hand.rolls_left) == (dice("12246"), 1)


def test_the_best_mean_is_254_5877_and_the_shipped_table_is_what_the_rules_give():
    values = best_play.yacht_values()
    shipped = (best_play.FOLDER / "yacht.values").read_bytes()
    steps = [(values[at : at + 3], shipped[at : at + 3]) for at in range(0, len(shipped), 3)]
    assert len(values) == len(shipped) < 1_900_000
    assert max(abs(int.from_bytes(ours) - int.from_bytes(theirs)) for ours, theirs in steps) <= 1
    assert yacht.mean_to_come(ScoreCard()) == pytest.approx(254.5877, abs=2e-4)


def test_the_best_play_of_each_turn_comes_to_the_tables_mean():
    game, luck, player, turns = begun(), Random(3), YachtPlayer(), 0
    while not isinstance(prompt := game.prompt(), Over):
        if game.hand.rolls_left == 3:
            second = Outlook(game.card).keeping[2]
            rolls = [
                tuple(sorted(roll)) for roll in yacht.combinations_with_replacement(range(1, 7), 5)
            ]
            keeps = {roll: legal_replies(Keep(0, roll)) for roll in rolls}
            best = {
                roll: max(second[Keep(0, roll).faces_at(k.dice)] for k in keeps[roll])
                for roll in rolls
            }
            mean = (
                sum(best[tuple(sorted(roll))] for roll in best_play.product(range(1, 7), repeat=5))
                / 6**5
            )
            assert mean == pytest.approx(game.card.score + yacht.mean_to_come(game.card), abs=1e-3)
            turns += 1
        game = game.apply(
            player.best(game) if isinstance(prompt, Decision) else idle_reply(prompt, luck)
        )
    assert turns == 13
