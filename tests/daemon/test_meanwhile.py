"""A page changes the settings or the players while the box is in the middle of something."""

import pytest

from firmware_host.table.effects import ChangeSetting, KeepPlayers
from firmware_host.table.roster import Person, Roster

THREE = 'players = ["Ann", "Ben", "Cat"]\n'


def known(*names):
    return KeepPlayers(Roster(tuple(map(Person, names))))


@pytest.mark.parametrize("has_voice", [True, False])
@pytest.mark.parametrize("taps_before", [0, 1, 2, 3])
def test_the_self_test_runs_to_its_end_though_the_voice_is_switched(rig, has_voice, taps_before):
    box = rig(config=f"[voice]\nenabled = {str(has_voice).lower()}")
    box.choose("Set up the box", "Self-test")
    for _ in range(taps_before):
        box.tap()
    box.post(ChangeSetting("voice.enabled", str(not has_voice)))
    for _ in range(3 + has_voice - taps_before):
        box.tap()
    assert "Taps: 0" in box.screen


def test_a_game_starts_with_a_setting_changed_while_it_asked_how_many(rig):
    box = rig()
    box.choose("Around the Spot")
    box.post(ChangeSetting("spot.rounds", "1"))
    box.hold()
    assert box.game.options.rounds == 1


def test_same_again_takes_a_setting_changed_while_it_was_on_offer(rig):
    box = rig("spot", config="[spot]\nrounds = 1")
    box.play_to_the_end()
    box.menu()
    box.post(ChangeSetting("spot.rounds", "3"))
    box.choose("Same again")
    assert box.game.options.rounds == 3


def test_family_mode_withdraws_a_game_that_was_about_to_start(rig):
    box = rig()
    box.choose("OddShot", "Play for points")
    box.post(ChangeSetting("family", "True"))
    assert box.status["choices"] == ["Back"]


def test_family_mode_withdraws_same_again(rig):
    box = rig("oddshot")
    box.play_to_the_end()
    box.menu()
    assert "Same again" in box.status["choices"]
    box.post(ChangeSetting("family", "True"))
    assert "Same again" not in box.status["choices"]


@pytest.mark.parametrize(
    ("before", "after", "names"),
    [
        ([], ["Ben", "Remove"], ("Dan", "Ann", "Cat")),
        (["Ben"], ["Remove"], ("Dan", "Ann", "Cat")),
        (["Ben", "Move"], ["1"], ("Ben", "Dan", "Ann", "Cat")),
        (["Ben", "Rename", "Delete"], ["Done"], ("Dan", "Ann", "Be", "Cat")),
    ],
)
def test_changing_a_name_keeps_one_added_meanwhile(rig, before, after, names):
    box = rig(config=THREE)
    box.choose("Players", "Change a name", *before)
    box.post(known("Dan", "Ann", "Ben", "Cat"))
    box.choose(*after)
    assert box.config.names == names


def test_changing_a_name_that_has_gone_meanwhile_hits_nobody_else(rig):
    box = rig(config=THREE)
    box.choose("Players", "Change a name", "Ben")
    box.post(known("Ann", "Cat", "Dan"))
    box.choose("Remove")
    assert box.config.names == ("Ann", "Cat", "Dan")
