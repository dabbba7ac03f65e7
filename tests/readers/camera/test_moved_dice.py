"""A die that is moved is not a die that is thrown."""

import pytest

from firmware_host.table.inputs import Reading
from tests.fakes.dice_video import WOOD
from tests.readers.camera.tray import Tray


@pytest.fixture(params=[10, 5], ids="{} looks a second".format)
def rig(request):
    return {"fps": request.param}


def after_throw(rig, *faces, then=None, may_keep=False):
    tray = Tray(count=len(faces), **rig)
    tray.film.throw(*faces, rest=0.6)
    assert tray.readings() == [Reading(tuple(sorted(faces)))]
    tray.watcher.expect(then or len(faces), may_keep=may_keep)
    return tray, tray.film


@pytest.mark.parametrize(
    "how",
    [{}, {"seconds": 0.2}, {"seconds": 1.6}, {"shown": True}, {"shown": True, "seconds": 2.6}],
    ids=str,
)
def test_a_die_slid_aside_is_no_throw(rig, how):
    tray, film = after_throw(rig, 5)
    film.slide(0, **how).wait()
    assert tray.readings() == []


@pytest.mark.parametrize("shade", [0.5, 1])
def test_nor_is_one_covered_or_slid_by_a_hand_of_the_tables_own_hue(rig, shade):
    tray, film = after_throw(rig | {"table": WOOD, "skin": WOOD * shade}, 5)
    film.cover(0).wait(0.4).slide(0).wait()
    assert tray.readings() == []


@pytest.mark.parametrize("by", [(5, 0), (14, 8), (30, -20)])
def test_a_nudged_die_is_no_throw(rig, by):
    tray, film = after_throw(rig, 4)
    film.slide(0, to=film.dice[0][1] + by).wait()
    assert tray.readings() == []


@pytest.mark.parametrize("seconds", [0.6, 7])
def test_a_die_covered_and_uncovered_is_no_throw(rig, seconds):
    tray, film = after_throw(rig, 4)
    film.cover(0, seconds).wait()
    assert tray.readings() == []


@pytest.mark.parametrize("hovering", [False, True])
@pytest.mark.parametrize("same_place", [False, True])
def test_the_same_face_thrown_again_is_a_throw(rig, same_place, hovering):
    tray, film = after_throw(rig, 5)
    film.hovering, at = hovering, [film.dice[0][1]] if same_place else ()
    film.take(0).wait(2.2 if hovering else 0.2).throw(5, at=at)
    assert tray.readings() == [Reading((5,))]


def test_a_die_turned_over_by_hand_is_asked_about(rig):
    tray, film = after_throw(rig, 5)
    film.slide(0, onto=2).wait()
    assert tray.readings() == [Reading((2,), sure=False)]


def test_a_die_taken_away_and_put_back_is_asked_about(rig):
    tray, film = after_throw(rig, 5)
    film.take(0).wait().set_down(5).wait()
    assert tray.readings() == [Reading((5,), sure=False)]


def test_a_throw_under_a_cup_may_repeat_some_faces(rig):
    tray, film = after_throw(rig, 2, 3, 5)
    film.take(0, 1, 2).wait().set_down(2, 3, 6).wait()
    assert tray.readings() == [Reading((2, 3, 6))]


def test_as_many_dice_slid_aside_as_are_awaited_are_no_throw(rig):
    tray, film = after_throw(rig, 1, 1, 3, 4, then=2)
    film.slide(0).slide(1).take(2, 3).wait(0.2).throw(1, 6)
    assert tray.readings() == [Reading((1, 6), kept=(1, 1))]


@pytest.mark.parametrize("may_keep", [False, True])
def test_a_kept_die_that_is_knocked_stays_kept(rig, may_keep):
    tray, film = after_throw(rig, 6, 6, 2, 3, then=4 if may_keep else 2, may_keep=may_keep)
    film.take(2, 3).wait(0.2).throw(4, 6, knock=0)
    assert tray.readings() == [Reading((4, 6), kept=(6, 6))]


def test_any_number_may_be_thrown_again_while_dice_may_be_kept(rig):
    tray, film = after_throw(rig, 2, 2, 3, 5, may_keep=True)
    film.slide(0).take(2, 3).wait(0.2).throw(2, 6, rest=0.4)
    assert tray.readings() == [Reading((2, 6), kept=(2, 2))]
    film.take(3).wait(0.2).throw(6, rest=0.4)
    assert tray.readings() == [Reading((6,), kept=(2, 2, 2))]


def test_kept_dice_may_be_taken_out_of_view_and_are_no_sure_throw_when_put_back(rig):
    tray, film = after_throw(rig, 6, 2, 3, may_keep=True)
    film.take(0, 1, 2).wait(0.2).throw(1, 4)
    assert tray.readings() == [Reading((1, 4))]
    film.set_down(6).wait()
    assert tray.readings() == [Reading((6,), sure=False, kept=(1, 4))]


def test_a_spare_die_is_not_among_the_kept(rig):
    tray = Tray(lying=(1,), count=2, **rig)
    tray.film.throw(4, 5)
    tray.readings()
    tray.watcher.expect(2, may_keep=True)
    tray.film.take(2).wait(0.2).throw(3)
    assert tray.readings() == [Reading((3,), kept=(4,))]


def test_a_tap_reads_just_the_dice_that_were_not_scored(rig):
    tray, film = after_throw(rig, 2, 5, may_keep=True)
    tray.watcher.expect(None)
    film.take(1).wait(0.2).throw(3)
    tray.readings()
    tray.watcher.expect(2, may_keep=True)
    tray.watcher.read_now()
    film.wait()
    assert tray.readings() == [Reading((3,), kept=(2,))]


@pytest.mark.parametrize(("count", "may_keep"), [(3, False), (5, True), (None, False)])
def test_a_die_that_spins_on_is_waited_for(rig, count, may_keep):
    tray = Tray(**rig)
    tray.watcher.expect(count, may_keep=may_keep)
    tray.film.throw(2, 3, 5, spin=2.6)
    assert tray.readings() == [Reading((2, 3, 5))]


def test_a_die_that_has_rested_counts_though_a_hand_hides_it_before_the_last_stops(rig):
    tray = Tray(count=2, **rig)
    film = tray.film.throw(2, 6, at=[(300, 220), (70, 60)], spin=0.8, rest=0)
    film.cover(0, seconds=0.4).take(0, 1).wait()
    assert tray.readings() == [Reading((2, 6))]


def test_a_short_throw_that_is_soon_gathered_up_is_not_passed_over(rig):
    tray = Tray(**rig)
    tray.film.throw(2, 6, rest=0.3).take(0, 1).wait()
    assert [reading.faces for reading in tray.readings()] == [(2, 6)]
