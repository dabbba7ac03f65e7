"""What a voice should be saying."""

import pytest

from firmware_host.daemon.announce.calls import call_for
from firmware_host.rules.answers import Rolled
from tests.rig import PIG, write_board


def words(box):
    call = call_for(box.box.snapshot)
    return call and call.words


def words_after(box, *rolls):
    return [box.dice(roll) or words(box) for roll in rolls]


def test_spot_calls_turns_scores_and_the_winner(rig):
    box = rig("spot", config="[spot]\nrounds = 1")
    assert words(box) == "Ann to roll."
    assert words_after(box, 665, 112, 555, 222, 124, 246, 246, 246, 246) == [
        "Ben to roll.",
        "Ann starts. Ann to roll.",
        "",
        "Double on.",
        "",
        "Ann scores 26. Ben to roll.",
        "",
        "",
        "Ben scores 0. Ann wins!",
    ]


def test_oddshot_calls_squares_sips_and_cards(rig, tmp_path):
    box = rig("oddshot", config=write_board(tmp_path, "life", "god", "life", "most_likely"))
    first, second = sorted(("Ann", "Ben"), key=lambda name: name != box.status["turn"])
    assert words_after(box, 2) == [f"God. {first} sips 2. {second} to roll."]
    box.dice(4)
    assert words(box) == box.game.prompt().text


def test_a_game_from_a_file_is_called_in_its_own_words(rig):
    box = rig("pig", config=PIG)
    assert words_after(box, 1, 6) == ["Ann loses 0. Ben to roll.", ""]


def test_nothing_is_called_while_a_result_unfolds_or_outside_a_game(rig):
    box = rig("spot")
    box.box.table.referee.answer(Rolled((1, 2, 3)))
    box.wait(0.3)
    assert words(box) is None
    box.rest()
    box.menu("End game")
    assert words(box) is None


def test_an_undo_calls_the_turn_and_not_the_old_news_that_it_uncovers(rig):
    box = rig("pig", config=PIG)
    box.dice(1, 1)
    box.menu("Undo")
    assert words(box) == "Ben to roll."


def test_names_cannot_open_markup(rig):
    box = rig("spot", ["<break time='9s'/>[[h@l'oU]]", "Ben"])
    assert words(box) == "break time='9s'/ h@l'oU to roll."


@pytest.mark.parametrize(
    ("name", "called"),
    [
        ("欧阳明月", "Seat 1"),
        ("Женя", "Seat 1"),
        ("Nguyễn", "Nguyen"),
        ("Zoë", "Zoë"),
        ("김민준", "김민준"),
    ],
)
def test_a_name_that_the_voice_could_only_spell_is_called_by_its_seat(rig, name, called):
    box = rig("spot", [name, "Ben"], config="[voice]\nspeed = 80\nvolume = 50")
    call = call_for(box.box.snapshot)
    assert (call.words, call.speed, call.volume) == (f"{called} to roll.", 80, 50)
