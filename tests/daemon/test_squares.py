"""Each OddShot square, played through the mock pins."""

from itertools import pairwise

import pytest

from tests.rig import write_board

PLAYERS = "Ann,Ben,Cat"
ANN_STARTS = 0  # a seed
RED, BLACK = ('kind = "drink", colour = "red"', 'kind = "drink", colour = "black"')


@pytest.fixture
def landed(rig, tmp_path):
    """A box on which Ann has just rolled a 2 onto this square."""

    def land(square, *more, players=PLAYERS, config="", **kwargs):
        board = write_board(tmp_path, "life", square, *more)
        box = rig("oddshot", players, config=board + config, **kwargs)
        while box.status["turn"] != "Ann":  # the others step back onto the plain square 23
            box.dice(1)
        box.earlier = box.column("sips")
        box.dice(2)
        return box

    return land


def sipped(box):
    return {
        n: sips - box.earlier[n] for n, sips in box.column("sips").items() if sips > box.earlier[n]
    }


def up_next(box):
    return box.status["awaiting"], box.status["turn"]


def test_start_does_nothing(landed):
    box = landed('kind = "cannon", move = -1', players="Ann,Ben")
    box.dice(4)
    box.earlier = box.column("sips")
    box.dice(1)
    assert (box.column("progress")["Ann"], sipped(box)) == (0, {})
    assert "START" in box.screen


def test_a_plain_square_has_its_own_sips_and_house_rule(landed):
    box = landed('kind = "drink", sips = 3, text = "Sing a line"')
    assert (sipped(box), up_next(box)) == ({"Ann": 3}, ("roll", "Ben"))
    assert "Ann sips 3 Sing a line" in box.screen


def test_god_gives_as_many_sips_as_the_roll(landed):
    assert sipped(landed("god")) == {"Ann": 2}


@pytest.mark.parametrize(("square", "steps"), [("best_friends", 2), ("who_come_back", -4)])
def test_a_push_moves_the_picked_player(landed, square, steps):
    box = landed(square)
    before = box.column("progress")["Cat"]
    assert (up_next(box), box.status["choices"]) == (("pick", "Ann"), ["Ben", "Cat", "Menu"])
    box.choose("Cat")
    assert (box.column("progress")["Cat"] - before, sipped(box)) == (steps, {})
    assert up_next(box) == ("roll", "Ben")


def test_a_push_needs_no_pick_with_one_other_player(landed):
    box = landed("best_friends", players="Ann,Ben")
    assert (box.column("progress"), up_next(box)) == ({"Ann": 2, "Ben": 2}, ("roll", "Ben"))


def test_the_coin_led_agrees_with_the_screen(landed):
    sides = set()
    for seed in range(8):
        box = landed("heads_or_tails", seed=seed)
        assert (up_next(box), box.status["led"]) == (("coin", "Ann"), "off")
        box.tap()
        levels = set()
        for _ in range(8):
            box.wait(0.3)
            levels.add(bool(box.bench.led_pin.state))
        seen = ("HEADS" in box.screen, box.status["led"], levels, sipped(box))
        assert seen in [
            (True, "on", {True}, {"Ann": 1}),
            (False, "blink", {True, False}, {"Ben": 1, "Cat": 1}),
        ]
        sides.add(box.status["led"])
        box.dice(4)
        assert box.status["led"] == "off"
    assert sides == {"on", "blink"}


def test_the_led_flickers_and_slows_before_it_settles(landed):
    box, changes = landed("heads_or_tails"), []
    box.press()
    box.release()
    for step in range(190):
        before = box.bench.led_pin.state
        box.wait(0.01)
        changes += [step] * (box.bench.led_pin.state != before)
    assert len(changes) > 10
    assert changes[1] - changes[0] < changes[-1] - changes[-2]


def test_drink_2_and_play_gives_another_turn(landed):
    box = landed("drink_2_and_play")
    assert (sipped(box), up_next(box)) == ({"Ann": 2}, ("roll", "Ann"))


def test_never_have_i_ever_shows_a_card_and_tallies_nothing(landed):
    box = landed("never_have_i_ever")
    assert up_next(box) == ("next", "Ann")
    assert "Never have I ever" in box.screen
    box.tap()
    assert (sipped(box), up_next(box)) == ({}, ("roll", "Ben"))


@pytest.mark.parametrize(
    ("colour", "away", "cursed"),
    [("red", None, ["Ben"]), ("black", None, ["Ann", "Cat"]), ("black", "Cat", ["Ann"])],
)
def test_a_skull_makes_everyone_on_its_colour_sip(landed, colour, away, cursed):
    skull = f'kind = "{colour}_skull", colour = "black"'
    box = landed("life", "life", RED, "life", BLACK, "life", skull, seed=ANN_STARTS)
    box.dice(4, 6)
    if away:
        box.menu("Sit out", away)
    box.earlier = box.column("sips")
    box.dice(6)
    assert sipped(box) == dict.fromkeys(cursed, 1)
    assert f"{' and '.join(cursed)} sip" in box.screen


@pytest.mark.parametrize("layout", ["dial", "table"])
def test_the_pointer_lands_on_the_player_that_the_screen_names(landed, layout):
    names, chosen = ["Ann", *(f"Guest {letter}" for letter in "BCDE")], set()
    for seed in range(30):
        box = landed("spin", players=names, seed=seed, config=f'[pointer]\nlayout = "{layout}"')
        assert up_next(box) == ("spin", "Ann")
        pulses, box.every_frame = [], True
        box.box.watchers.append(
            lambda _, box=box, pulses=pulses: pulses.append(box.bench.servo_pin.state)
        )
        box.tap()
        (name,) = sipped(box)
        seat, last_pulse = names.index(name), [pulse for pulse in pulses if pulse][-1] * 20_000
        degrees = (2400 - last_pulse) / 1800 * {"dial": 180, "table": 360}[layout]
        assert degrees == pytest.approx(7.5 + 15 * seat if layout == "dial" else 72 * seat, abs=0.1)
        assert box.status["pointer"] == pytest.approx(degrees, abs=0.1)
        assert f"seat {seat + 1} {name} sips 1" in box.screen
        assert box.bench.servo_pin.state == 0
        chosen.add(name)
    assert chosen == set(names)


def test_the_pointer_sweeps_both_ways_and_slows(landed):
    box, angles = landed("spin"), []
    box.press()
    box.release()
    for _ in range(50):
        box.wait(0.1)
        angles.append(box.status["pointer"])
    moves = [after - before for before, after in pairwise(angles) if after != before]
    assert min(moves) < 0 < max(moves) <= 36.1
    assert abs(moves[-1]) < abs(moves[0]) / 5


def test_life_does_nothing(landed):
    box = landed("life")
    assert (sipped(box), up_next(box)) == ({}, ("roll", "Ben"))
    assert "water" in box.screen


@pytest.mark.parametrize("move", [3, -3])
def test_a_cannon_gives_two_sips_and_moves(landed, move):
    box = landed(f'kind = "cannon", move = {move}')
    assert (box.column("progress")["Ann"], sipped(box)) == (2 + move, {"Ann": 2})


@pytest.mark.parametrize(("pick", "sips"), [("Ann", {"Ann": 1}), ("Cat", {"Cat": 1}), ("Tie", {})])
def test_most_likely_shows_a_card_and_then_takes_the_vote(landed, pick, sips):
    box = landed("most_likely")
    assert "most likely to" in box.screen
    box.tap()
    assert box.status["choices"] == ["Ann", "Ben", "Cat", "Tie", "Menu"]
    box.choose(pick)
    assert (sipped(box), up_next(box)) == (sips, ("roll", "Ben"))


def test_the_chug_clock_starts_on_a_tap_hides_and_ends_at_5_10(landed):
    box = landed("chug", config="[pins]\nbuzzer = 22")
    assert (up_next(box), box.status["timer"]) == (("timer", "Ann"), None)
    box.tap()
    box.wait(1.5)
    assert (box.status["timer"], "1.50" in box.screen) == (1.5, True)
    box.wait(3.59)
    assert ("?.??" in box.screen, box.bench.buzzer_pin.state) == (True, False)
    box.wait(0.02)
    assert (sipped(box), up_next(box)) == ({"Ann": 5}, ("roll", "Ben"))
    assert box.bench.buzzer_pin.state


@pytest.mark.parametrize(
    ("presses", "sips"),
    [([4.85], 5), ([4.92], 10), ([5.09], 10), ([5.15], 5), ([3, 5], 5), ([0.2, 5], 10)],
)
def test_one_press_near_5_00_means_one_more_chug(landed, presses, sips):
    box = landed("chug")
    for _chug in range(2):
        box.tap()
        started = box.now
        for at in presses:
            box.wait(started + at - box.now)
            box.press()
            box.wait(0.4)  # the release comes too late, and does not matter
            box.release()
        box.wait(8)
        if box.status["awaiting"] != "timer":
            break
    assert (sipped(box), up_next(box), box.status["last_roll"]) == (
        {"Ann": sips},
        ("roll", "Ben"),
        [2],
    )


def test_a_player_sitting_out_is_left_out_of_picks_spins_and_coins(landed):
    for seed in range(6):
        for square in ("spin", "heads_or_tails"):
            box = landed(square, seed=seed)
            box.menu("Sit out", "Ben")
            box.tap()
            assert ("Ben" not in sipped(box), box.status["turn"]) == (True, "Cat")
    box = landed("best_friends", players="Ann,Ben,Cat,Dan")
    box.menu("Sit out", "Cat")
    assert box.status["choices"] == ["Ben", "Dan", "Menu"]


def test_the_sip_limit_caps_a_tally_and_spares_the_chug(landed):
    box = landed("chug", players="Ann,Ben", config="sip_limit = 3")
    assert (sipped(box), up_next(box)) == ({"Ann": 3}, ("roll", "Ben"))
    box.dice(4, 4)
    assert box.column("sips") == {"Ann": 3, "Ben": 1}
    assert "Ann can pass" in box.screen
