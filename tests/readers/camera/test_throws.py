import numpy as np
import pytest

from firmware_host.readers.camera.sight import Eye
from firmware_host.readers.camera.throws import ThrowWatcher
from firmware_host.table.inputs import Reading
from tests.fakes.dice_video import FPS, Film

eye = Eye()


class Tray:
    """A film, and a watcher that has seen it up to the last call of `readings`."""

    def __init__(self, look=eye.look, lying=()):
        self.film = Film().place(*lying).wait()
        self.watcher = ThrowWatcher(look)
        self.watcher.expect(3)
        self._seen = 0

    def readings(self):
        frames = list(enumerate(self.film.frames))[self._seen :]
        self._seen += len(frames)
        return [r for n, frame in frames if (r := self.watcher.see(frame, n / FPS))]


@pytest.fixture
def tray():
    return Tray()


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
    assert scored.readings() == [Reading((6,))]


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


def test_stale_frames_are_not_read_however_late_they_come(scored):
    scored.watcher.read_now()
    stale = [scored.film.frames[-1]] * 4
    fresh = [Film(1).place(6, 6, 1).wait().frames[-1]] * 8
    readings = [scored.watcher.see(frame, 100 + n / 4) for n, frame in enumerate(stale + fresh)]
    assert [reading.faces for reading in readings if reading] == [(1, 6, 6)]


def test_looks_that_disagree_are_not_sure():
    rolls = [(), (), (1, 2, 3), (1, 2, 4), (1, 2, 3)]
    sights = iter([eye.look(Film().place(*roll).wait(0.1).frames[0]) for roll in rolls])
    tray = Tray(look=lambda frame, count: next(sights))
    tray.film.throw(1, 2, 3)
    assert tray.readings() == [Reading((1, 2, 3), sure=False)]


def test_a_still_table_is_not_read_again():
    looks = []
    tray = Tray(look=lambda *seen: looks.append(seen) or eye.look(*seen), lying=(1, 2, 3))
    tray.film.wait(3)
    tray.readings()
    assert len(looks) == 2
