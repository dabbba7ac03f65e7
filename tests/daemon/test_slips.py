"""No slip plays someone else's turn."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rig import Rig, launch_for, write_board

PLAYERS = "Ann,Ben,Cat,Dan"


@pytest.fixture
def landed(rig, tmp_path):
    """A box on which the first player has just rolled onto this square."""

    def land(square, **kwargs):
        box = rig("oddshot", PLAYERS, config=write_board(tmp_path, "life", square), **kwargs)
        box.dice(2)
        return box

    return land


def push(box, down=0.1, up=0.0):
    box.press()
    box.wait(down)
    box.release()
    box.wait(up)


@pytest.mark.parametrize("late", [0.05, 1, 2.9])
def test_a_late_chug_press_only_says_so(landed, late):
    box = landed("chug")
    box.tap()
    box.wait(5.1 + late)
    game = box.game
    push(box, up=0.5)
    assert "too late" in box.screen
    box.wait(4)
    assert (box.game, "5 sips" in box.screen, "tap: roll" in box.screen) == (game, True, True)
    push(box, up=0.1)
    assert box.game != game


def test_the_led_is_lit_for_just_as_long_as_the_chug(landed):
    box = landed("chug")
    seen = [box.status["led"]]
    box.tap()
    for seconds in (0, 5.09, 0.02):
        box.wait(seconds)
        seen.append(box.status["led"])
    assert seen == ["off", "on", "on", "off"]


def test_a_double_tap_on_a_card_does_not_roll_for_the_next_player(landed):
    box = landed("never_have_i_ever")
    push(box, up=0.35)
    push(box, up=3)
    assert (box.status["awaiting"], box.status["last_roll"]) == ("roll", [2])


def test_mashing_stops_at_the_end_of_the_turn_and_the_screen_says_why(rig):
    box = rig("spot", config="[spot]\nrounds = 2")
    box.dice("666", "111")
    for _ in range(30):
        push(box, up=0.4)
    assert (box.status["turn"], box.game.turn.rolls_left) == ("Ben", 3)
    assert "tap: wait…" in box.screen
    box.wait(0.61)
    assert "tap: roll" in box.screen
    push(box, up=0.1)
    assert box.game.turn.rolls_left != 3


def test_the_first_roll_of_a_game_needs_no_rest(rig):
    box = rig()
    box.choose("Around the Spot")
    push(box, down=0.9, up=0.3)
    push(box, up=0.1)
    assert box.status["last_roll"]


def test_a_players_own_taps_need_no_rest(rig):
    box = rig("spot", config="[spot]\nrounds = 2")
    box.dice("666", "111")
    push(box, up=0.75)
    push(box, up=0.75)
    assert len(box.box.snapshot.recent) == 4


@pytest.mark.parametrize(
    ("held", "awaiting"), [(0.7, "pick"), (0.9, "roll"), (2.9, "roll"), (3.1, "menu")]
)
def test_at_a_pick_a_long_hold_opens_the_menu_and_picks_nobody(landed, held, awaiting):
    box = landed("best_friends")
    game = box.game
    box.press()
    box.wait(held)
    assert box.game == game
    assert ("let go: pick" in box.screen) == (awaiting == "roll")
    box.release()
    box.wait(3)
    assert (box.status["awaiting"], box.game == game) == (awaiting, awaiting != "roll")


@pytest.mark.parametrize("width", [0.0001, 0.0025, 0.0099])
def test_spikes_never_roll_nor_use_up_the_try_at_the_clock(landed, width):
    box = landed("chug")
    for _ in range(3):
        push(box, width, 0.004)
    box.wait(1)
    assert box.status["timer"] is None
    box.tap()
    box.wait(1)
    push(box, width, 1)
    assert "tap: stop" in box.screen


@pytest.mark.parametrize("seed", range(8))
def test_a_spin_cannot_be_fished(landed, rig, tmp_path, seed):
    def hit():
        before = box.column("sips")
        box.tap()
        (name,) = (name for name, sips in box.column("sips").items() if sips > before[name])
        box.menu("Undo")
        return name

    box = landed("spin", seed=seed, state=tmp_path / "state")
    spinner, victim = box.status["turn"], hit()
    for bystander in sorted(set(PLAYERS.split(",")) - {spinner, victim}):
        box.menu("Sit out", bystander)
        assert hit() == victim
        box.menu("Come back", bystander)
    box.menu("Join", "Player 5")
    box = rig(state=tmp_path / "state")
    box.choose("Resume")
    assert hit() == victim
    if victim != spinner:
        box.menu("Sit out", victim)
        assert hit() != victim
        box.menu("Come back", victim)
        assert hit() == victim


DOWN = st.sampled_from([0.004, 0.03, 0.1, 0.3, 0.6])
UP = st.sampled_from([0.01, 0.1, 0.35, 0.4, 0.7, 0.95, 1.1, 2, 5.5, 7])


@settings(max_examples=30)
@given(
    st.sampled_from(["spot", "oddshot"]),
    st.integers(0, 99),
    st.lists(st.tuples(DOWN, UP), min_size=60, max_size=60),
)
def test_a_sloppy_presser_never_moves_for_a_player_before_the_button_has_rested(
    tmp_path_factory, game, seed, presses
):
    folder = tmp_path_factory.mktemp("sloppy")
    board = write_board(folder, *["chug", "never_have_i_ever", "spin", "heads_or_tails"] * 5)
    box = Rig(launch_for(folder, game, PLAYERS, config=board, seed=seed))
    has_rested, last_turn, rest = True, box.status["turn"], 9
    for down, up in presses:
        before, turn = box.game, box.status["turn"]
        has_rested = (has_rested and turn == last_turn) or rest >= 1
        was_timing, last_turn = box.status["timer"] is not None, turn
        push(box, down, up)
        rest = up if down >= 0.01 else rest + down + up
        assert has_rested or was_timing or box.game is before
