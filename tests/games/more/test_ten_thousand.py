from collections import Counter
from functools import cache
from itertools import product

import pytest
from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.games import ten_thousand
from firmware_host.games.ten_thousand import (
    TenThousand,
    TenThousandOptions,
    TenThousandPlayer,
    points_of,
    scoring,
)
from firmware_host.rules import Over, Roll, Rolled, Seats
from firmware_host.rules.answers import SatOut
from firmware_host.rules.news import TurnPassed
from tests.games.more.test_yacht import dice, play
from tools import best_play


def begun(players=2, **options):
    return TenThousand.start(Seats(("Ann", "Ben", "Cat")[:players]), TenThousandOptions(**options))


@cache
def rolls(count):
    return Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=count))


@pytest.mark.parametrize(
    ("kept", "points"),
    [
        *{"1": 100, "5": 50, "115": 250, "222": 200, "666": 600, "111": 1000, "555": 500}.items(),
        *{
            "4444": 800,
            "44444": 1600,
            "444444": 3200,
            "1111": 2000,
            "33315": 450,
            "222333": 500,
        }.items(),
        *{"123456": 1500, "224466": 1500, "115566": 1500, "222255": 500, "111155": 2100}.items(),
        *{"2": 0, "12": 0, "22": 0, "222244": 0, "12345": 0}.items(),
    ],
)
def test_what_dice_score(kept, points):
    assert points_of(dice(kept)) == points


@pytest.mark.parametrize("kept", ["", "2", "12"])
def test_at_least_one_die_is_kept_and_only_scoring_ones(kept):
    with pytest.raises(BadInput, match="You may keep: 5 / 1 / 1 5"):
        play(begun(), "122345", f"keep {kept}")


def test_only_dice_from_one_roll_combine():
    assert play(begun(opening=0), "112346", "keep 11", "roll", "1234", "bank").scores == (300, 0)


def test_a_roll_with_no_score_loses_the_turns_points():
    game = play(begun(), "111234", "keep 111", "roll", "234")
    assert (game.scores, game.prompt()) == ((0, 0), Roll(1, 6))


def test_when_all_six_are_kept_all_six_may_be_rolled_again():
    game = play(begun(), "111234", "keep 111", "roll", "555", "keep 555", "roll")
    assert (game.prompt(), game.at_stake) == (Roll(0, 6), 1500)


def test_the_first_bank_must_reach_the_opening_and_later_ones_need_not():
    game = play(begun(players=1), "444236")
    assert (game.prompt(), game.at_stake) == (Roll(0, 3, (4, 4, 4)), 400)
    game = play(game, "123", "bank", "523346", "bank")
    assert game.scores == (550,)
    assert play(begun(opening=0), "523346", "bank").scores == (50, 0)


def test_when_someone_banks_the_goal_everyone_else_has_one_last_turn():
    game = play(begun(3, goal=1000), "223346", "111234", "keep 111", "bank")
    game = play(game, "123456", "keep 123456", "bank")
    assert game.prompt().seat == 0
    assert play(game, "223346").prompt() == Over((2,))
    assert play(game, "224466", "bank").prompt() == Over((0, 2))
    assert game.apply(SatOut(0)).prompt() == Over((2,))


def test_the_chances_that_nothing_scores():
    blank = [
        sum(n for roll, n in rolls(count).items() if not scoring(roll)) / 6**count
        for count in range(1, 7)
    ]
    assert [round(100 * chance, 2) for chance in blank] == [66.67, 44.44, 27.78, 15.74, 7.72, 2.31]


def test_the_shipped_table_is_what_the_rules_give():
    assert (
        best_play.ten_thousand_values() == (best_play.FOLDER / "ten_thousand.values").read_bytes()
    )
    assert ten_thousand.mean_of_rolling(0, 6, 0) == pytest.approx(582.317, abs=5e-4)


@pytest.mark.parametrize("opening", [0, 500])
def test_the_player_makes_that_mean_through_the_real_rules(opening):
    """Every roll is followed, except those of six dice that hardly ever come about."""
    player, start = TenThousandPlayer(), begun(players=1, opening=opening, goal=1_000_000)
    mean, waiting = 0, {(0, 6): 1.0}
    while waiting:
        at_stake, count = min(waiting)
        chance, before = (
            waiting.pop((at_stake, count)),
            replace(start, at_stake=at_stake, held=(1,) * (6 - count)),
        )
        for roll, ways in rolls(count).items() if chance > (1e-3 if count == 6 else 0) else ():
            game = before.apply(Rolled(roll))
            while not (game.latest(TurnPassed) or isinstance(game.prompt(), Roll)):
                game = game.apply(player.best(game))
            if game.latest(TurnPassed):
                mean += chance * ways / 6**count * game.scores[0]
            else:
                state = (game.at_stake, game.prompt().dice)
                waiting[state] = waiting.get(state, 0) + chance * ways / 6**count
        if count == 6 and chance <= 1e-3:
            mean += chance * ten_thousand.mean_of_rolling(at_stake, 6, opening)
    assert mean == pytest.approx(ten_thousand.mean_of_rolling(0, 6, opening), abs=1e-3)
