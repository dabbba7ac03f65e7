import pytest

from firmware_host.readers.serial_throws import BURST, Throws

THROW = (2, 5, 3)


def awaiting(dice, *, one_die_per_line=False):
    throws = Throws(one_die_per_line=one_die_per_line)
    throws.expect(dice)
    return throws


def add_dice(throws, *faces, at=0):
    return [throws.add((face,), at) for face in faces]


@pytest.mark.parametrize("dice", [None, 1, 3])
def test_a_throw_is_reported_whatever_is_awaited(dice):
    assert awaiting(dice).add(THROW, 0) == THROW


def test_single_dice_are_collected_until_there_are_enough():
    throws = awaiting(3, one_die_per_line=True)
    assert add_dice(throws, 2, 5, 3, 1, 1, 1) == [None, None, THROW, None, None, (1, 1, 1)]


def test_a_new_question_drops_a_half_collected_throw():
    throws = awaiting(3, one_die_per_line=True)
    add_dice(throws, 6, 6)
    throws.expect(3)
    assert add_dice(throws, *THROW) == [None, None, THROW]


@pytest.mark.parametrize(("pause", "throw"), [(5, (6, 6, 2)), (5.1, THROW)])
def test_a_half_collected_throw_goes_stale(pause, throw):
    throws = awaiting(3, one_die_per_line=True)
    add_dice(throws, 6, 6)
    assert list(filter(None, add_dice(throws, *THROW, at=pause))) == [throw]


def test_a_line_of_several_dice_is_never_mixed_with_single_ones():
    throws = awaiting(3, one_die_per_line=True)
    add_dice(throws, 6)
    assert throws.add((1, 2), 0) == (1, 2)
    assert add_dice(throws, *THROW) == [None, None, THROW]


@pytest.mark.parametrize("dice", [None, 3])
def test_fifty_throws_a_second_all_get_through(dice):
    throws = awaiting(dice)
    assert all(throws.add(THROW, tick / 50) for tick in range(5000))


def test_answers_get_through_as_fast_as_they_are_asked_for():
    throws = awaiting(3)
    for _ in range(5000):
        assert throws.add(THROW, 0) == THROW
        throws.expect(3)


@pytest.mark.parametrize("dice", [None, 3])
def test_a_flood_is_shut_out_however_long_it_lasts_and_play_goes_on_after_it(dice):
    throws = awaiting(dice)
    reported = sum(bool(throws.add(THROW, tick / 1000)) for tick in range(60_000))
    assert BURST <= reported < 2 * BURST
    assert throws.add(THROW, 60.3) == THROW


def test_a_flood_of_wrong_counts_does_not_shut_out_the_awaited_throw():
    throws = awaiting(3)
    assert [throws.add((1,), 0) for _ in range(1000)][-1] is None
    assert throws.add(THROW, 0) == THROW
