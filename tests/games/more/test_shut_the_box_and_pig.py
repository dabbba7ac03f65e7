from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from msgspec.structs import replace

from firmware_host.games.pig import Pig, PigOptions, PigPlayer
from firmware_host.games.shut_the_box import ShutPlayer, ShutTheBox
from firmware_host.rules import Over, Roll, Rolled, Seats, legal_replies
from firmware_host.rules.answers import CameBack, SatOut
from tests.games.more.test_yacht import play


def begun(players=2, **state):
    return replace(ShutTheBox.start(Seats(("Ann", "Ben", "Cat")[:players]), None), **state)


def test_any_open_tiles_that_add_up_to_the_roll_may_be_shut():
    game = play(begun(), "34")
    assert list(game.prompt().labels) == ["7", "1+6", "2+5", "3+4", "1+2+4"]
    assert list(play(game, "1+6", "16").prompt().labels) == ["7", "2+5", "3+4"]


def test_one_die_or_two_only_once_7_8_and_9_are_shut():
    game = play(begun(), "45", "9", "44", "8")
    assert game.prompt() == Roll(0, 2)
    game = play(game, "34", "7")
    assert [play(game, id).prompt().dice for id in game.prompt().labels] == [1, 2]


def test_when_no_tiles_fit_the_open_ones_are_scored_and_the_lowest_wins():
    game = play(begun(), "11", "11")
    assert (game.figure(0), game.prompt()) == (43, Roll(1, 2))
    assert play(game, "12", "3", "11", "11").prompt() == Over((1,))
    assert play(game, "11", "11").prompt() == Over((0, 1))


def test_someone_yet_to_play_has_scored_nothing_but_does_not_seem_to_lead():
    game = play(begun(3), "11", "11", "45", "9")
    assert [game.figure(seat) for seat in range(3)] == [43, 0, 0]
    assert [game.scoreline(seat) for seat in range(3)] == [{"score": n} for n in (43, 36, 45)]


def test_shutting_them_all_wins_at_once():
    game = play(begun(3, tiles=(4, 8)), "66")
    assert (game.prompt(), [game.figure(seat) for seat in range(3)]) == (Over((0,)), [0, 45, 45])


def test_leaving_in_mid_turn_is_no_fresh_start_and_having_no_turn_is_no_win():
    game = play(begun(3), "11").apply(SatOut(0)).apply(CameBack(0)).apply(SatOut(2))
    assert play(game, "12", "3", "11", "11").prompt() == Over((1,))
    assert play(begun().apply(SatOut(0)), "11", "11").prompt() == Over((1,))


def mean_of(figure, choose):
    """Over every way that a turn can go, by the rules themselves."""

    @cache
    def mean(game):
        if isinstance(prompt := game.prompt(), Over):
            return figure(game.scores[0])
        if not isinstance(prompt, Roll):
            return choose(game, lambda reply: mean(replace(game.apply(reply), news=())))
        faces = {sum(roll): roll for roll in product(range(1, 7), repeat=prompt.dice)}
        totals = Counter(map(sum, product(range(1, 7), repeat=prompt.dice)))
        after = {total: replace(game.apply(Rolled(faces[total])), news=()) for total in totals}
        return sum(ways * mean(after[total]) for total, ways in totals.items()) / Fraction(
            6**prompt.dice
        )

    return mean(begun(1))


def test_the_best_chance_to_shut_the_box():
    chance = mean_of(
        lambda score: int(score == 0),
        lambda game, mean: max(map(mean, legal_replies(game.prompt()))),
    )
    assert chance == Fraction(956177159, 9795520512)


def test_the_box_plays_for_the_lowest_mean_there_is():
    def played(game, mean):
        return mean(ShutPlayer().best(game))

    lowest = mean_of(int, lambda game, mean: min(map(mean, legal_replies(game.prompt()))))
    assert mean_of(int, played) == lowest
    assert round(float(lowest), 3) == 11.009
    assert round(float(mean_of(lambda score: int(score == 0), played)), 5) == 0.09669


def pig(**state):
    return replace(Pig.start(Seats(("Ann", "Ben")), PigOptions()), **state)


def test_pig_banks_busts_and_ends_at_the_goal():
    game = play(pig(scores=(90, 0)), "5", "roll", "1", "6", "bank")
    assert (game.scores, game.prompt()) == ((90, 6), Roll(0, 1))
    assert play(game, "6", "roll", "4", "bank").prompt() == Over((0,))


def test_the_starter_of_pig_wins_53_47_percent_when_both_hold_at_20_or_the_goal():
    @cache
    def turn(score, at_stake=0):
        ends = Counter()
        for face in range(1, 7):
            game = pig(scores=(score, 0), at_stake=at_stake).apply(Rolled((face,)))
            game = game.apply(PigPlayer().best(game)) if game.choosing else game
            is_done = game.seat == 1
            for end, chance in (
                {game.scores[0]: 1} if is_done else turn(score, game.at_stake)
            ).items():
                ends[end] += chance / 6
        return ends

    scores, wins = {0: 1.0}, 0
    while (not_home := sum(scores.values())) > 1e-9:
        after = Counter()
        for score, chance in scores.items():
            after.update({end: chance * also for end, also in turn(score).items()})
        scores = {score: chance for score, chance in after.items() if score < 100}
        wins += (not_home - sum(scores.values())) * not_home  # the other has had a turn fewer
    assert wins == pytest.approx(0.5347, abs=5e-5)
