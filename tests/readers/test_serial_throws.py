import pytest

from firmware_host.readers.serial_throws import Throws
from firmware_host.table.inputs import Collected, Garbled, Reading

THROW = (2, 5, 3)
ONE_BY_ONE = [Collected((2,)), Collected((2, 5)), Reading(THROW)]


def awaiting(dice, *, one_die_per_line=False):
    throws = Throws(one_die_per_line=one_die_per_line)
    throws.expect(dice)
    return throws


def add_dice(throws, *faces, apart=0):
    return [throws.add((face,), die * apart) for die, face in enumerate(faces)]


@pytest.mark.parametrize("dice", [None, 1, 3])
def test_a_throw_is_reported_whatever_is_awaited(dice):
    assert awaiting(dice).add(THROW, 0) == Reading(THROW)


@pytest.mark.parametrize("apart", [0, 5.5, 3600])
def test_single_dice_are_shown_and_collected_however_slowly_they_come(apart):
    throws = awaiting(3, one_die_per_line=True)
    assert add_dice(throws, *THROW, *THROW, apart=apart) == ONE_BY_ONE * 2


def test_a_new_question_gives_up_a_half_collected_throw():
    throws = awaiting(3, one_die_per_line=True)
    add_dice(throws, 6, 6)
    assert [throws.expect(3), throws.expect(3)] == [Collected(()), None]
    assert add_dice(throws, *THROW) == ONE_BY_ONE


def test_a_line_of_several_dice_is_never_mixed_with_single_ones():
    throws = awaiting(3, one_die_per_line=True)
    add_dice(throws, 6)
    assert throws.add((1, 2), 0) == Reading((1, 2))
    assert add_dice(throws, *THROW) == ONE_BY_ONE


@pytest.mark.parametrize("dice", [None, 3])
def test_fifty_throws_a_second_all_get_through(dice):
    throws = awaiting(dice)
    assert all(throws.add(THROW, tick / 50) for tick in range(5000))


@pytest.mark.parametrize("per_second", [62, 80, 1000])
@pytest.mark.parametrize("dice", [None, 3])
def test_a_flood_is_shut_out_even_if_each_throw_is_asked_for(dice, per_second):
    throws, reported = awaiting(dice), 0
    for tick in range(8 * per_second):
        if throws.add(THROW, tick / per_second):
            reported += 1
            throws.expect(dice)
    assert reported == 60
    assert [throws.add(THROW, 8.3), throws.add(THROW, 8.31)] == [Reading(THROW)] * 2


def test_a_flood_ends_when_it_slows_down():
    throws = awaiting(3)
    for tick in range(80):
        throws.add(THROW, tick / 80)
    assert all([throws.add(THROW, 1 + tick / 10) for tick in range(20)][5:])


@pytest.mark.parametrize("lines", [[(1,)], [(1,), (1, 1)]])
def test_a_flood_of_single_dice_is_shut_out_too(lines):
    throws = awaiting(3, one_die_per_line=True)
    assert len(list(filter(None, (throws.add(faces, 0) for faces in lines * 5000)))) < 200


def test_while_dice_may_be_kept_a_short_throw_is_the_awaited_one():
    throws = Throws(one_die_per_line=False)
    throws.expect(5, may_keep=True)
    assert [throws.add((1,) * 6, 0) for _ in range(1000)][-1] is None
    assert throws.add(THROW, 0) == Reading(THROW)


def test_a_flood_of_wrong_counts_does_not_shut_out_the_awaited_throw():
    throws = awaiting(3)
    assert [throws.add((1,), 0) for _ in range(1000)][-1] is None
    assert throws.add(THROW, 0) == Reading(THROW)


@pytest.mark.parametrize(
    ("line", "news"),
    [
        (b" Red: 4 ", Garbled("Red: 4")),
        (b"\x1b[2J\xff", Garbled("?[2J\ufffd")),
        (b"x" * 257, Garbled("x" * 40)),
        (b" \t", None),
    ],
)
def test_a_line_that_is_no_throw_is_reported_short_and_harmless(line, news):
    assert awaiting(3).garble(line, 0) == news


def test_steady_chatter_is_reported_only_at_first():
    throws = awaiting(3)
    assert sum(bool(throws.garble(b"x=17", tick / 10)) for tick in range(1000)) == 4
