"""What the screens say and show, read from the emulated panel."""

import pytest
from PIL import Image

from firmware_host.screen.dice import PIPS
from tests.rig import write_board
from tests.screen.key_screens import REFERENCES, WALKS, throw_and_watch


@pytest.mark.parametrize("walk", WALKS)
def test_key_screens_match_their_reference_pictures(walk, tmp_path):
    changed = []
    for name, box in walk(tmp_path):
        with Image.open(REFERENCES / f"{name}.png") as reference:
            if box.pixels().tobytes() != reference.tobytes():
                box.pixels().save(tmp_path / f"{name}.png")
                changed.append(name)
    assert not changed, f"See {tmp_path}. To retake them: python -m tests.screen.key_screens"


def test_each_face_has_its_number_of_pips():
    assert [len(set(PIPS[face])) for face in range(1, 7)] == [1, 2, 3, 4, 5, 6]


def test_dice_tumble_from_the_press_and_land_as_rolled(rig):
    box, tumbling = rig("spot"), set()
    box.press()
    for _ in range(5):
        tumbling.add(box.pixels().tobytes())
        box.wait(0.04)
    assert (len(tumbling), box.status["last_roll"]) == (5, [])
    box.release()
    box.wait(2)
    thrown_by_hand = rig("spot")
    thrown_by_hand.throw(tuple(box.status["last_roll"]))
    assert box.pixels().tobytes() == thrown_by_hand.pixels().tobytes()


def rows(box):
    return box.status["screen"][:-1]


def test_a_result_and_whose_turn_it_is_take_turns_until_the_panel_sleeps(rig, tmp_path):
    box = rig("oddshot", config=write_board(tmp_path, "life", "god") + "water_break_minutes = 0")
    box.dice(2)
    for _ in range(3):
        assert rows(box) == ["Square 2: GOD", "Ann sips 2", "Next: Ben"]
        box.wait(4)
        assert rows(box) == ["Ben", "Ann sips 2  Your roll"]
        box.wait(4)
    box.wait(30 * 60)
    assert (box.status["screen"], box.box.snapshot.frame.steady_for) == ([], float("inf"))


def test_the_ring_names_the_square_as_the_paper_board_does(rig, tmp_path):
    box = rig("oddshot", config=write_board(tmp_path))
    throw_and_watch(box, (3,), 1.2)
    assert rows(box) == ["Ann: 3 back", "Square 21"]
    box.rest()
    assert rows(box)[0] == "Square 21: DRINK"


def test_a_dare_says_whose_it_is(rig, tmp_path):
    dare = 'kind = "drink", sips = 0, text = "Bow 🙇"'
    box = rig("oddshot", config=write_board(tmp_path, "life", dare))
    box.dice(2)
    assert rows(box) == ["Square 2: DARE", "Ann: Bow", "Next: Ben"]


def test_a_card_says_who_reads_it_and_what_to_do_about_it(rig, tmp_path):
    box = rig("oddshot", config=write_board(tmp_path, "life", "never_have_i_ever"))
    box.dice(2)
    reader, *card, task = rows(box)
    assert (reader, task) == ("Ann: this or your own", "Done it? Take a sip.")
    assert " ".join(card) == box.game.prompt().text


def test_a_crowd_on_a_skull_leaves_room_for_the_square_and_who_is_next(rig, tmp_path):
    names = "Alexandra,Maximilian,Wilhelmina,Bartholomew,Guadalupe,Christopher"
    box = rig(
        "oddshot", names, config=write_board(tmp_path, "life", 'kind = "red_skull", colour = "red"')
    )
    box.dice(2, 2, 2, 2)
    title, *names, cue = rows(box)
    assert (title, len(names), cue) == ("RED SKULL", 3, f"Next: {box.status['turn']}")


def test_after_a_chug_nobody_is_told_to_drink_again(rig, tmp_path):
    box = rig("oddshot", config=write_board(tmp_path, "life", "chug"))
    box.dice(2)
    box.tap()
    box.wait(9)
    assert "Done! Ann had 5 sips" in box.screen


def test_once_play_has_passed_every_frame_names_who_is_next(rig):
    box = rig("spot", config="[spot]\nrounds = 1")
    box.dice("666", "111", "253", "116")
    throw_and_watch(box, (3, 1, 2), 0.5)
    for _ in range(20):
        assert "Next: Ben" in box.screen or rows(box)[0] == "Ben"
        box.wait(1)


def test_a_hold_fills_a_bar(rig):
    box, lengths = rig("spot"), []
    box.press()
    for _ in range(3):
        box.wait(0.45)
        lengths.append(box.pixels().crop((0, 54, 128, 55)).getbbox()[2])
    assert 0 < lengths[0] < lengths[1] < lengths[2] < 128
