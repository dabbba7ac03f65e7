"""What is asked before a game starts, and how one that was put down comes back."""

import pytest

from firmware_host.table.effects import ChangeSetting, ResetSettings
from firmware_host.table.inputs import NewGame
from tests.rig import write_board

HOUR = 3600
QUESTION = ["points", "drinks", "hide", "back"]


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


def played(rig, state, game="spot", players="Ann,Ben", **how):
    box = rig(game, players, state=state, **how)
    box.tap()
    return box.game


@pytest.mark.parametrize("players", [("Cat", "Dan"), None])
def test_a_new_game_asks_before_it_puts_one_down(rig, state, players):
    game, box = played(rig, state), rig(state=state)
    for answer in ("resume", "new_game"):
        box.ask(NewGame("spot", players, by_a_person=True))
        if players is None:
            box.pick("players 2")
        assert box.status["choice_ids"] == ["resume", "new_game", "back"]
        box.pick(answer)
        assert (box.game == game) == (answer == "resume")


def test_a_game_with_no_move_is_put_down_unasked(rig):
    box = rig("spot")
    box.ask(NewGame("spot", ("Cat", "Dan"), by_a_person=True))
    assert box.status["turn"] == "Cat"


@pytest.mark.parametrize(
    "between", [["spot"], ["spot", "spot", "oddshot"], ["oddshot", "spot"] * 3]
)
def test_undo_brings_back_the_last_game_with_moves(rig, state, between):
    played(rig, state, "oddshot", "Old,Older")
    game = played(rig, state)
    for name in between:
        rig(name, "Cat,Dan", state=state)
    box = rig(state=state)
    box.pick("resume")
    box.menu("Undo")
    assert box.game == game
    box = rig(state=state)
    box.pick("resume")
    assert box.game == game


@pytest.mark.parametrize("is_saved", [True, False])
def test_after_a_move_it_is_among_the_unfinished_games(rig, state, is_saved):
    box, games = rig(state=state if is_saved else None), []
    for names in (("Ann", "Ben"), ("Cat", "Dan"), ("Eve", "Fay")):
        box.ask(NewGame("spot", names))
        box.tap()
        games.append(box.game)
    box.menu("End game")
    assert box.status["choice_ids"][:2] == ["game spot", "game oddshot"]
    box.pick("unfinished")
    assert box.status["choices"] == ["Eve and Fay", "Cat and Dan", "Ann and Ben", "Back"]
    box.pick("unfinished 3")
    assert box.game == games[0]
    box.play_to_the_end()
    box.menu("New game", "Unfinished games", "Eve and Fay")
    assert box.game == games[2]


@pytest.mark.parametrize(("answer", "forfeit"), [("points", "points"), ("drinks", "sips")])
@pytest.mark.parametrize("by_page", [True, False])
def test_oddshot_asks_once_what_it_is_played_for(rig, state, answer, forfeit, by_page):
    box = rig(state=state)
    box.ask(NewGame("oddshot", ("Ann", "Ben"), by_a_person=True)) if by_page else box.pick(
        "game oddshot"
    )
    assert (box.status["choice_ids"], box.status["selected"]) == (QUESTION, "Play for points")
    box.pick(answer)
    if by_page:
        assert (box.game.options.forfeit, box.game.seats.names) == (forfeit, ("Ann", "Ben"))
    box = rig(state=state)
    box.pick("game oddshot", "players 2")
    assert box.game.options.forfeit == forfeit


def test_hiding_it_is_family_mode(rig, state):
    box = rig(state=state)
    box.pick("game oddshot", "hide")
    assert "game oddshot" not in box.status["choice_ids"]
    assert rig(state=state).box.settings.family


@pytest.mark.parametrize("config", ["family = false", '[oddshot]\nforfeit = "sips"'])
def test_settings_that_give_an_answer_are_not_asked(rig, config):
    box = rig(config=config)
    box.pick("game oddshot")
    assert "players 2" in box.status["choice_ids"]


def test_a_box_that_has_played_it_is_not_asked(rig, state):
    played(rig, state, "oddshot")
    box = rig(state=state)
    box.pick("game oddshot")
    assert "players 2" in box.status["choice_ids"]


def test_putting_the_settings_back_does_not_turn_points_into_drinks_unasked(rig):
    box = rig()
    box.pick("game oddshot", "points", "players 2")
    box.play_to_the_end()
    box.ask(ResetSettings())
    box.menu("Same again")
    assert box.status["choice_ids"] == QUESTION


@pytest.mark.parametrize("in_the_menu", [True, False])
def test_family_mode_puts_oddshot_down_at_once_and_keeps_it(rig, state, in_the_menu):
    box = rig("oddshot", state=state)
    box.tap()
    game = box.game
    if in_the_menu:
        box.menu()
    box.ask(ChangeSetting("family", "True"))
    assert (box.game, box.status["choice_ids"][:2]) == (None, ["game spot", "more_games"])
    box = rig(state=state, button_held=True)
    box.pick("resume")
    assert box.game == game


ENDINGS = {
    "a night": lambda box: box.wait(6.1 * HOUR),
    "off": lambda box: (box.menu("Off"), box.wait(6)),
    "on again": lambda box: box.ask(ChangeSetting("family", "True")),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_hold_at_power_on_lasts_one_evening(rig, tmp_path, ending):
    box = rig("oddshot", config="family = true\n" + write_board(tmp_path), button_held=True)
    for _ in range(3):
        box.wait(5 * HOUR)
        box.dice(2)
    assert box.status["game"] == "oddshot"
    ENDINGS[ending](box)
    assert (box.game, [offer.rules.name for offer in box.config.offers]) == (None, ["spot"])


@pytest.mark.parametrize("hours", [1, 3, 14])
@pytest.mark.parametrize("in_the_menu", [True, False])
def test_a_long_gap_is_no_play(rig, tmp_path, hours, in_the_menu):
    box = rig("oddshot", config=write_board(tmp_path))
    box.wait(10 * 60)
    box.dice(2)
    if in_the_menu:
        box.menu()
    box.wait(hours * HOUR)
    box.tap()  # which wakes the screen
    if in_the_menu:
        box.pick("resume")
    for face in (2, 1, 1, 2):
        assert box.status["awaiting"] == "roll"
        box.dice(face)
    box.wait(10 * 60)
    assert "Water break" in box.screen
