"""The button's grammar, through the mock pin."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rig import Rig, launch_for


def rolls(box):
    return len(box.box.snapshot.recent)


def wiggle(box, *gaps):
    """Press, release, press... with these waits after each."""
    for index, gap in enumerate(gaps):
        (box.release if index % 2 else box.press)()
        box.wait(gap)


@pytest.mark.parametrize("bounce", [0, 0.001, 0.02])
def test_a_press_that_bounces_at_both_ends_is_one_tap(rig, bounce):
    box = rig()
    wiggle(box, bounce, bounce, bounce, bounce, 0.1, bounce, bounce, 1)
    assert box.status["selected"] == "OddShot"


@pytest.mark.parametrize("period", [0.002, 0.02, 0.05, 0.12])
def test_a_chattering_button_rolls_at_most_once(rig, period):
    box = rig("spot", list("ABCDEFGH"))
    wiggle(box, *[period] * 2 * int(3 / period))
    box.wait(2)
    assert rolls(box) <= 1


def test_a_stuck_button_only_opens_the_menu(rig):
    box = rig("spot")
    wiggle(box, 3600, 0.5)
    box.tap()
    assert (rolls(box), box.status["selected"]) == (0, "Resume")


@pytest.mark.parametrize(("held", "awaiting", "rolled"), [(1.45, "roll", 1), (1.55, "menu", 0)])
def test_in_play_a_hold_of_one_and_a_half_seconds_opens_the_menu(rig, held, awaiting, rolled):
    box = rig("spot")
    wiggle(box, held, 2)
    assert (box.status["awaiting"], rolls(box)) == (awaiting, rolled)


@pytest.mark.parametrize(
    ("held", "selected"), [(0.75, "OddShot"), (0.85, "2 players"), (9, "2 players")]
)
def test_in_a_list_a_hold_picks_once_and_its_release_is_ignored(rig, held, selected):
    box = rig()
    wiggle(box, held, 2)
    assert box.status["selected"] == selected


@pytest.mark.parametrize(("after_landing", "rolled"), [(-0.2, 1), (0.28, 1), (0.32, 2)])
def test_presses_just_after_a_result_are_ignored(rig, after_landing, rolled):
    box = rig("spot", config="[spot]\nrounds = 1")
    box.dice("666", "111")
    wiggle(box, 0.1, 0.03 + 0.4 + after_landing, 0.1, 2)
    assert rolls(box) - 2 == rolled


def test_a_release_with_no_press_does_nothing(rig):
    box = rig("spot", button_held=True)
    box.release()
    box.wait(2)
    assert rolls(box) == 0


def test_the_idle_screen_dims_then_blanks_and_the_waking_press_does_not_roll(rig):
    box, seen = rig("spot"), []
    for minutes in (2.9, 0.2, 12):
        box.wait(minutes * 60)
        seen.append(box.bench.panel.brightness)
    assert (seen, box.pixels().getbbox()) == (["full", "dim", "off"], None)
    assert box.box.wake_at == float("inf")
    box.tap()
    assert (rolls(box), box.bench.panel.brightness) == (0, "full")
    box.tap()
    assert rolls(box) == 1


def test_nothing_is_chosen_by_waiting(rig):
    box = rig(config="[oled]\nblank_minutes = 0")
    before = box.status
    box.wait(24 * 3600)
    assert box.status == before


MASHING = st.one_of(
    st.sampled_from([("tap",), ("tap",), ("hold",), ("press",), ("release",)]),
    st.tuples(st.just("wait"), st.sampled_from([0.01, 0.1, 0.9, 5, 1300])),
    st.tuples(st.just("throw"), st.lists(st.integers(1, 6), min_size=1, max_size=3).map(tuple)),
)
CARRY_ON = ("Resume", "Same again", "Carry on", "Around the Spot", "2 players", "Play on", "Cancel")


def find_the_way_back_to_play(box):
    box.release()
    box.wait(10)
    for _ in range(40):
        status = box.status
        if status["awaiting"] == "roll" and box.box.snapshot.view.brightness != "off":
            return True
        if status["choices"] and status["screen"]:
            ways = [label for label in (*CARRY_ON, "Back") if label in status["choices"]]
            box.choose(ways[0] if ways else status["selected"])
        elif status["game"] is None and status["screen"]:
            box.hold()
        else:
            box.play_on() if status["screen"] else box.tap()
    return False


@settings(max_examples=40)
@given(
    st.sampled_from([None, "spot", "oddshot"]),
    st.sampled_from(["", "[oddshot]\nown_board = true"]),
    st.lists(MASHING, min_size=40, max_size=120),
)
def test_mashing_never_raises_or_reaches_a_dead_end(tmp_path_factory, game, config, mashes):
    box = Rig(launch_for(tmp_path_factory.mktemp("mash"), game, "Ann,Ben,Cat", config=config))
    for method, *arguments in mashes:
        getattr(box, method)(*arguments)
        assert box.status["screen"] or box.box.snapshot.view.brightness == "off"
    assert find_the_way_back_to_play(box)


def test_a_hold_begun_while_a_result_unfolds_still_opens_the_menu(rig):
    box = rig("oddshot")
    wiggle(box, 0.1, 0.5, 2, 1)
    assert (rolls(box), box.status["selected"]) == (1, "Resume")
