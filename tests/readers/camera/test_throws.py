import itertools

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from firmware_host.readers.camera.recogniser import Sighting
from firmware_host.table.inputs import Reading, Unsettled
from tests.readers.camera.tray import Tray, look


@pytest.fixture(params=[15, 5], ids="{} looks a second".format)
def tray(request):
    return Tray(fps=request.param)


@pytest.fixture
def scored(tray):
    tray.film.throw(2, 3, 5)
    assert tray.readings() == [Reading((2, 3, 5))]
    return tray


def shift(film, by, dice=slice(None)):
    film.dice[dice] = [(sprite, centre + by) for sprite, centre in film.dice[dice]]
    film.wait()


def test_dice_lying_at_the_start_are_no_throw():
    tray = Tray(lying=(1, 4, 6))
    tray.film.reach().wait()
    assert tray.readings() == []


def test_dice_that_lay_there_in_the_dark_are_no_throw():
    tray = Tray(lying=(1, 4, 6))
    tray.film.frames.clear()
    tray.film.light(0.01).light(1)
    assert tray.readings() == []


def test_a_passing_or_resting_hand_scores_nothing(scored):
    scored.film.reach().wait().reach(linger=1).wait()
    for _, centre in scored.film.dice:
        scored.film.reach(to=centre, linger=1).wait()
    assert scored.readings() == []


def test_a_change_of_light_scores_nothing(scored):
    scored.film.light(0.4).light(1.2).light(0).light(0.12).light(1)
    assert scored.readings() == []


def test_a_grainy_picture_still_comes_to_rest(tray):
    frames, rng = tray.film.throw(2, 3, 5).frames, np.random.default_rng(0)
    for n, frame in enumerate(frames):
        frames[n] = np.clip(rng.normal(frame, 11), 0, 255).astype(np.uint8)
    assert [reading.faces for reading in tray.readings()] == [(2, 3, 5)]


def test_a_knocked_tray_scores_nothing(scored):
    shift(scored.film, (12, 5), slice(2))
    shift(scored.film, (-50, 20))
    assert scored.readings() == []


def test_a_die_pushed_aside_scores_nothing(scored):
    shift(scored.film, (0, 45), slice(1))
    assert scored.readings() == []


def test_emptying_the_tray_die_by_die_is_no_throw(scored):
    for _ in range(3):
        scored.film.reach(take=1).wait()
    assert scored.readings() == []


def test_the_same_faces_thrown_again_score_again(scored):
    scored.film.pick_up().throw(2, 3, 5)
    assert scored.readings() == [Reading((2, 3, 5))]


def test_even_in_the_same_places_once_the_tray_was_seen_empty(scored):
    dice = scored.film.dice
    scored.film.pick_up().wait(0.2).dice = dice
    scored.film.wait()
    assert scored.readings() == [Reading((2, 3, 5))]


def test_a_short_throw_is_reported_once_and_a_late_die_completes_it(tray):
    tray.film.throw(6, 1).reach().wait().throw(4)
    assert tray.readings() == [Reading((1, 6)), Reading((1, 4, 6))]


def test_taking_away_a_die_too_many_completes_the_throw(tray):
    tray.film.throw(1, 2, 3, 4).reach(take=1).wait()
    assert tray.readings() == [Reading((1, 2, 3, 4)), Reading((1, 2, 3))]


def test_dice_left_lying_are_not_part_of_the_next_throw(scored):
    scored.watcher.expect(1)
    scored.film.reach(take=1).throw(6)
    assert scored.readings() == [Reading((6,), kept=(2, 3))]


def test_a_throw_out_of_turn_is_reported_but_not_kept_for_later(tray):
    tray.watcher.expect(None)
    tray.film.throw(4, 4, 1)
    assert tray.readings() == [Reading((1, 4, 4))]
    tray.watcher.expect(3)
    tray.film.reach().wait()
    assert tray.readings() == []


@pytest.mark.parametrize("lying", [(), (1, 4, 6)])
def test_read_now_reports_what_lies_there_once(lying):
    tray = Tray(lying=lying)
    tray.readings()
    tray.watcher.read_now()
    tray.film.wait(2)
    assert tray.readings() == [Reading(lying)]


def test_read_now_is_not_sure_of_dice_that_were_already_scored(scored):
    scored.watcher.read_now()
    scored.film.wait()
    assert scored.readings() == [Reading((2, 3, 5), sure=False)]


def test_read_now_answers_even_if_the_picture_never_rests(scored):
    scored.watcher.read_now()
    for _ in range(5):
        scored.film.reach()
    assert [reading.sure for reading in scored.readings()] == [False]


@pytest.mark.parametrize("count", [3, None])
@pytest.mark.parametrize("unrest", [{"sleeve": True}, {"tremble": 6}], ids=str)
def test_a_throw_is_scored_within_half_a_second_whatever_else_moves(tray, unrest, count):
    tray.watcher.expect(count)
    vars(tray.film).update(unrest)
    tray.film.throw(2, 3, 5, rest=0.4)
    assert tray.readings() == [Reading((2, 3, 5))]
    tray.film.wait(1).reach(linger=0.4).wait()
    assert tray.readings() == []


@pytest.mark.parametrize("shake", [0, 1, 8])
@pytest.mark.parametrize("faces", [(4,), (1, 4, 6)])
def test_dice_held_or_shaken_in_a_hand_are_no_throw(tray, faces, shake):
    tray.watcher.expect(len(faces))
    tray.film.hold(*faces, shake=shake).throw(*faces)
    assert tray.readings() == [Reading(faces)]


def test_dice_may_land_where_a_hand_had_long_rested(tray):
    tray.film.reach(linger=6).throw(2, 3, 5)
    assert tray.readings() == [Reading((2, 3, 5))]


def test_a_lamp_of_another_colour_is_no_hand(tray):
    frames = tray.film.throw(2, 3, 5).frames
    frames[4:] = [(frame * (0.5, 0.8, 1)).astype(np.uint8) for frame in frames[4:]]
    assert tray.readings() == [Reading((2, 3, 5))]


@pytest.mark.parametrize("shake", [0, 8])
def test_dice_that_will_not_settle_are_reported_once(shake):
    tray = Tray(fps=5)
    tray.film.hold(1, 4, 6, seconds=9, shake=shake).throw(2, 3, 5)
    assert tray.readings() == [Unsettled(), Reading((2, 3, 5))]


@pytest.mark.parametrize("count", [3, None])
def test_a_die_too_blurred_to_find_is_waited_for(tray, count):
    tray.watcher.expect(count)
    film = tray.film.throw(2, 3, rest=1.2)
    for n, frame in enumerate(film.frames[-round(1.2 * film.fps) :]):
        x = 60 + n * 200 // film.fps
        cv2.line(frame, (x, 268), (x + 15, 268), (200, 200, 200), 32)
    film.place(5).wait()
    assert tray.readings() == [Reading((2, 3, 5))]


def test_a_hand_passing_over_a_die_too_many_does_not_complete_the_throw(tray):
    tray.film.throw(1, 2, 3, 4)
    assert tray.readings() == [Reading((1, 2, 3, 4))]
    x, y = tray.film.dice[0][1].astype(int)
    for n, frame in enumerate(tray.film.wait(1).frames[-tray.film.fps :]):
        frame[y - 22 : y + 22, x - 22 : x + 22] = frame[: 40 + n % 2 * 30, :60] = (90, 120, 200)
    tray.film.wait()
    assert tray.readings() == []


def test_a_miscount_that_was_never_seen_to_go_does_not_hold_up_the_next_throw(tray):
    tray.film.throw(6)
    tray.film.dice, tray.film.sleeve = [], True
    tray.film.brightness = 0.5
    tray.film.wait(0.6).throw(2, 3, 5, rest=0.4)
    assert tray.readings() == [Reading((6,)), Reading((2, 3, 5))]


def misreading(wrong_looks):
    """Reads a 3 as a sure 4 in these of the looks that find three dice."""
    looks = itertools.count()

    def misread(frame, expected):
        sighting = look(frame, expected)
        if sighting.faces == (1, 2, 3) and wrong_looks(next(looks)):
            return Sighting(tuple(replace(d, face=d.face + (d.face == 3)) for d in sighting.dice))
        return sighting

    return misread


@pytest.mark.parametrize(("fps", "wrong"), [(15, 1), (15, 2), (5, 1)])
def test_a_die_that_lands_looking_like_another_face_is_never_sure_of_that(fps, wrong):
    tray = Tray(look=misreading(lambda n: n < wrong), fps=fps)
    tray.film.throw(1, 2, 3, rest=1.5)
    assert [reading.faces for reading in tray.readings()] == [(1, 2, 3)]


def test_looks_that_keep_disagreeing_are_not_sure():
    tray = Tray(look=misreading(lambda n: n % 2))
    tray.film.throw(1, 2, 3, rest=1.5)
    assert [reading.sure for reading in tray.readings()] == [False]


def test_a_still_table_is_not_read_again():
    looks = []
    tray = Tray(look=lambda *seen: looks.append(seen) or look(*seen), lying=(1, 2, 3))
    tray.film.wait(3)
    tray.readings()
    assert len(looks) == 2
