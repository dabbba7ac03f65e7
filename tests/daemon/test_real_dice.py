"""What the table does with a reader's reports."""

import pytest

from firmware_host.table.inputs import Collected, Garbled, ReaderLink, Reading, Unsettled
from tests.rig import write_board


class ReaderSpy:
    def __init__(self):
        self.calls = []

    def expect(self, dice):
        self.calls.append(dice)

    def read_now(self):
        self.calls.append("read")


def link(box, working):
    box.box.post(ReaderLink(working))
    box.wait(0)


@pytest.fixture
def box(rig):
    box = rig("spot")
    box.box.reader = ReaderSpy()
    link(box, True)
    return box


def test_a_sure_reading_is_scored_at_once_and_the_reader_is_told_of_each_roll(box):
    box.dice("666", "111", "2")
    assert (box.status["last_roll"], box.box.reader.calls) == ([2], [3, 3, 1, 3])


def test_an_unsure_reading_waits_for_a_tap(box):
    box.throw((2, 5, 3), sure=False)
    assert ("Is this right?" in box.screen, box.status["last_roll"]) == (True, [])
    box.tap()
    assert box.status["last_roll"] == [2, 5, 3]


def test_a_hold_corrects_an_unsure_reading_die_by_die(box):
    box.throw((2, 5, 3), sure=False)
    box.hold()
    assert box.status["selected"] == "2"
    box.choose("1", "Back", "2", "4")
    box.throw((6, 6, 6))  # a hand reaching into the tray must not upset the entry
    assert box.status["selected"] == "3"
    box.hold()
    assert box.status["last_roll"] == [2, 4, 3]


def test_a_wrong_count_says_so_and_the_next_throw_counts(box):
    box.throw((2, 5))
    assert ("Saw 2 dice, need 3" in box.screen, box.status["last_roll"]) == (True, [])
    box.dice("253")
    assert box.status["last_roll"] == [2, 5, 3]


def test_a_throw_changes_nothing_when_no_roll_is_awaited(box):
    box.hold()
    before = box.status
    box.dice("253")
    assert box.status == before


def test_a_tap_asks_the_reader_and_takes_its_answer(box):
    box.tap()
    assert (box.box.reader.calls[-1], box.status["last_roll"]) == ("read", [])
    box.dice("253")
    assert box.status["last_roll"] == [2, 5, 3]


@pytest.mark.parametrize("way", [["Box dice"], ["Enter by hand", "6", "1", "4"]])
def test_when_the_reader_sees_nothing_there_are_other_ways(box, way):
    box.tap()
    box.wait(3)
    assert box.status["choices"] == ["Throw again", "Enter by hand", "Box dice"]
    box.choose(*way)
    assert (len(box.status["last_roll"]), box.status["turn"]) == (3, "Ben")


def test_a_lost_reader_is_marked_and_the_button_rolls_until_it_is_back(box):
    link(box, False)
    box.tap()
    assert ("no reader" in box.screen, box.status["turn"]) == (True, "Ben")
    link(box, True)
    box.tap()
    assert ("no reader" in box.screen, box.status["turn"]) == (False, "Ben")


def test_fix_last_roll_rescores_it_even_after_the_turn_has_passed(box):
    box.dice("666", "111", "1", "246", "246", "245")
    box.menu("Fix last roll", "5", "5", "5")
    assert (box.column("score"), box.status["turn"]) == ({"Ann": 12, "Ben": 0}, "Ben")


def test_box_dice_cannot_be_fixed(rig):
    box = rig("spot")
    box.tap()
    box.hold()
    assert "Fix last roll" not in box.status["choices"]


@pytest.mark.parametrize(("face", "progress"), [("2", 2), ("4", 4)])
def test_fixing_a_roll_keeps_those_who_came_and_went_since(rig, tmp_path, face, progress):
    box = rig("oddshot", config=write_board(tmp_path))
    box.dice(2)
    box.menu("Join", "Player 3")
    box.menu("Sit out", "Ben")
    box.menu("Fix last roll", face)
    assert box.column("progress") == {"Ann": progress, "Ben": 0, "Player 3": 0}
    assert (box.status["turn"], box.status["sitting_out"]) == ("Player 3", ["Ben"])


def hear(box, news):
    box.box.post(news)
    box.wait(0)


def test_single_dice_are_shown_as_they_come_however_long_they_take(box):
    hear(box, Collected((4,)))
    box.wait(120)
    hear(box, Collected((4, 2)))
    assert ("2 of 3 dice" in box.screen, box.status["dice"]) == (True, 3)
    hear(box, Collected(()))
    assert "of 3 dice" not in box.screen


def test_a_line_that_is_no_throw_is_shown_beside_what_was_expected(box):
    hear(box, Garbled("Red: 4"))
    assert 'sent "Red: 4", not a throw like "2 5 3"' in box.screen
    box.wait(11)
    assert "Red" not in box.screen


def test_a_readers_chatter_hides_no_result_and_spoils_no_press(box):
    box.dice("253")
    hear(box, Garbled("ok"))
    assert "ok" not in box.screen
    box.press()
    for _ in range(8):
        hear(box, Garbled("ok"))
        box.wait(0.25)
    assert box.status["awaiting"] == "menu"


def test_dice_that_will_not_settle_get_advice(box):
    hear(box, Unsettled())
    assert "Let the dice lie still" in box.screen


@pytest.mark.parametrize("news", [Reading((0, 7, 3)), Collected((9,))])
def test_an_impossible_face_is_shown_and_scores_nothing(box, news):
    hear(box, news)
    assert ("The reader sent" in box.screen, box.status["last_roll"]) == (True, [])
