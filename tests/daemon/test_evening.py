"""Whole evenings with only the button."""

import re

import pytest

from firmware_host.errors import BadInput
from tests.rig import write_board
from tests.screen.tour import tour_menus

ONE_ROUND = "[spot]\nrounds = 1\n"


@pytest.mark.parametrize(("scoring", "first", "second"), [("table", 22, 15), ("face", 28, 18)])
def test_the_published_example_turns(rig, scoring, first, second):
    box = rig("spot", config=f'{ONE_ROUND}scoring = "{scoring}"')
    box.dice("666", "111", "253", "444", "116", "312", "666", "555", "222", "111")
    assert box.column("score") == {"Ann": first, "Ben": second}
    assert (box.status["awaiting"], box.status["winners"]) == ("over", ["Ann"])
    assert "Ann wins!" in box.screen


@pytest.mark.parametrize(("title", "game"), [("Around the Spot", "spot"), ("OddShot", "oddshot")])
def test_choose_play_win_and_same_again(rig, title, game):
    box = rig(config='players = ["Ann", "Ben"]\nfamily = false')
    box.choose(title, "3 players")
    box.play_to_the_end()
    assert box.status["winners"][0] in box.screen
    box.tap()
    assert box.status["selected"] == "Same again"
    box.hold()
    assert (box.status["game"], box.status["awaiting"], box.status["last_roll"]) == (
        game,
        "roll",
        [],
    )
    assert list(box.column("name")) == ["Ann", "Ben", "Player 3"]


def test_the_menu_leads_back_to_the_same_prompt(rig):
    box = rig("spot")
    box.tap()
    before = box.status
    box.hold()
    assert box.status["choices"] == [
        "Resume",
        "Undo",
        "Scores",
        "How to play",
        "Join",
        "Rename",
        "End game",
        "Off",
    ]
    box.choose("Resume")
    tour_menus(box)
    assert box.status == before


def test_ending_a_game_can_be_undone(rig):
    box = rig("spot")
    box.tap()
    before = box.status
    box.menu("End game")
    assert (box.status["game"], box.status["selected"]) == (None, "Around the Spot")
    box.choose("Undo")
    assert box.status == before


def test_undo_names_what_it_takes_back_and_goes_back_from_a_win_to_the_start(rig):
    box, statuses = rig("spot", config=ONE_ROUND), []
    while box.status["awaiting"] != "over":
        statuses.append(box.status)
        box.tap()
    while statuses:
        earlier, roll = statuses.pop(), "-".join(map(str, box.status["last_roll"]))
        box.hold()
        box.tap() if box.status["selected"] == "Resume" else (box.tap(), box.tap())
        assert f"Undo {earlier['turn']}'s roll of {roll}" in box.screen
        box.hold()
        assert box.status == earlier


def test_nobody_can_fish_for_luck(rig, tmp_path):
    box = rig("oddshot", "Ann,Ben,Cat", state=tmp_path / "state")
    for _ in range(40):
        box.play_on()
        box.wait(9)
        if box.status["awaiting"] in ("roll", "coin", "spin"):
            box.tap()
            first = box.game
            box.menu("Undo")
            box = rig(state=tmp_path / "state", seed=None)
            box.choose("Resume")
            box.tap()
            assert box.game == first
        if box.status["awaiting"] == "over":
            break


def test_sitting_someone_out_does_not_hand_their_dice_to_the_next_player(rig):
    box = rig("spot", "Ann,Ben,Cat")
    box.tap()
    box.tap()
    bens_roll = box.status["last_roll"]
    box.menu("Undo")
    box.menu("Undo")
    box.menu("Sit out", "Ann")
    box.tap()
    assert box.status["last_roll"] == bens_roll


def test_guests_leave_return_and_arrive_without_renumbering(rig, tmp_path):
    config = 'players = ["Ann", "Ben", "Cat", "Dan"]\n' + write_board(tmp_path)
    box = rig("oddshot", "Ann,Ben,Cat", config=config, seed=0)
    box.dice(2, 4)
    box.menu("Sit out", "Ben")
    box.menu("Join", "Dan")
    box.dice(6, 2, 2)
    assert (box.status["turn"], box.status["sitting_out"]) == ("Cat", ["Ben"])
    assert box.status["pointer"] == 37.5
    box.menu("Come back", "Ben")
    assert box.column("progress") == {"Ann": 4, "Ben": 4, "Cat": 6, "Dan": 2}


def test_no_card_repeats_across_games_or_a_restart(rig, tmp_path):
    (tmp_path / "deck.txt").write_text("\n".join(f"Card {n}" for n in range(9)))
    config = write_board(tmp_path, "life", "never_have_i_ever") + 'never_have_i_ever = "deck.txt"'
    cards = []
    for seed in range(9):
        box = rig("oddshot", config=config, state=tmp_path / "state", seed=seed)
        box.dice(2)
        cards += re.findall(r"Card \d", box.screen)
    assert len(set(cards)) == 9


def test_family_hides_oddshot_and_its_saved_game_unless_the_button_is_held(rig, tmp_path):
    family = {"config": "family = true", "state": tmp_path / "state"}
    rig("oddshot", state=tmp_path / "state").tap()
    assert rig(**family).status["choices"] == [
        "Around the Spot",
        "More games",
        "Players",
        "Champions",
        "Set up the box",
        "Off",
    ]
    with pytest.raises(BadInput, match="family = true"):
        rig("oddshot", **family)
    rig("spot", **family).tap()
    box = rig(**family, button_held=True)
    box.choose("OddShot", "Carry on")
    assert (box.status["game"], len(box.status["last_roll"])) == ("oddshot", 1)


def test_the_opening_screen_says_that_any_drink_counts(rig):
    box = rig("oddshot")
    assert "Any drink counts. Passing is free." in box.screen
    assert box.status["awaiting"] == "roll"


@pytest.mark.parametrize("mode", ['board = "long"', "own_board = true"])
def test_playing_for_points_has_no_word_of_drinking(rig, mode):
    box, words = (
        rig("oddshot", "Ann,Ben,Cat", config=f'[oddshot]\nforfeit = "points"\n{mode}'),
        set(),
    )

    def listen(snapshot):
        words.update(snapshot.frame.words, snapshot.game.story() if snapshot.game else ())

    box.box.watchers.append(listen)
    tour_menus(box)
    box.wait(21 * 60)
    box.tap()
    for extra in box.game.extras().values() if "own" in mode else ():
        box.play_on(), box.play_on(), box.wait(7)
        if box.status["awaiting"] == "roll":
            box.menu(extra)
    for _ in range(400):
        box.play_on()
    assert any("point" in line for line in words)
    assert not [line for line in words if re.search(r"(?i)drink|\bsip|chug|water|glass", line)]


def idle(box, minutes):
    box.wait(minutes * 60)
    box.box.table.wake()
    box.wait(2)


def test_water_breaks_come_every_20_minutes_and_the_offer_at_45(rig, tmp_path):
    box, seen = rig("oddshot", config=write_board(tmp_path)), {}
    for minute in range(1, 47):
        idle(box, 58 / 60)
        if box.status["awaiting"] != "roll":
            seen[minute] = box.status["screen"][0]
            box.rest()
            box.hold()
    assert seen == {20: "Water break", 40: "Water break", 45: "45 minutes played  1/2"}
    box.menu("Finish this round")
    box.dice(2, 4)
    assert box.status["winners"] == ["Ben"]


def test_a_quick_table_sees_the_result_and_then_the_break(rig, tmp_path):
    box = rig("oddshot", config=write_board(tmp_path, "life", "spin") + "water_break_minutes = 1")
    box.dice(2)
    box.wait(70)
    box.press()
    box.release()
    box.wait(5.5)
    assert "sips 1" in box.screen
    box.tap()
    assert ("Water break" in box.screen, box.status["last_roll"]) == (True, [2])


def test_a_new_game_does_not_put_off_the_water_break(rig, tmp_path):
    box = rig("oddshot", config=write_board(tmp_path, size=8))
    idle(box, 14)
    box.dice(6, 6, 6)
    box.menu("Same again")
    idle(box, 6.5)
    assert "Water break" in box.screen


def test_nor_does_a_restart_between_games(rig, tmp_path):
    how = {"config": write_board(tmp_path, size=8), "state": tmp_path / "state"}
    box = rig("oddshot", **how)
    idle(box, 14)
    box.dice(6, 6, 6)
    box = rig("oddshot", **how)
    idle(box, 6.5)
    assert "Water break" in box.screen


@pytest.mark.parametrize(
    ("game", "config"),
    [("spot", ""), ("oddshot", "[oddshot]\nwater_break_minutes = 0\nfinish_offer_minutes = 0")],
)
def test_reminders_can_be_switched_off_and_spot_has_none(rig, game, config):
    box = rig(game, config=config)
    idle(box, 120)
    assert box.status["awaiting"] == "roll"


def test_with_their_own_board_players_get_rolls_and_side_games(rig):
    box = rig("oddshot", config="[oddshot]\nown_board = true")
    box.dice(3)
    assert box.screen.startswith("Ann: 3 back Next: Ben")
    assert box.status["players"] == [{"name": "Ann"}, {"name": "Ben"}]
    side_games = {"Spin": "spin", "Coin": "coin", "Timer": "timer", "Most likely to": "next"}
    for label, awaiting in side_games.items():
        box.menu(label)
        assert (box.status["awaiting"], box.status["turn"]) == (awaiting, "Ann")
        while box.status["awaiting"] != "roll":
            box.play_on()
        assert box.status["turn"] == "Ben"
    box.menu("We have a winner", "Ben")
    assert box.status["winners"] == ["Ben"]


def test_the_buzzer_is_off_by_default_and_sounds_for_landing_and_winning(rig):
    assert rig().bench.buzzer_pin is None
    box, levels = rig("spot", config=ONE_ROUND + "[pins]\nbuzzer = 22", every_frame=True), []
    box.box.watchers.append(lambda _: levels.append(str(int(box.bench.buzzer_pin.state))))
    box.dice("666", "111", *["135"] * 5)
    assert "".join(levels).count("01") == 7
    box.dice("111")
    assert "".join(levels).count("01") == 8 + 4
    assert levels[-1] == "0"


def test_a_side_game_or_a_winner_called_too_soon_costs_nobody_their_roll(rig):
    box = rig("oddshot", config="[oddshot]\nown_board = true")
    box.menu("Coin")
    box.tap()
    box.menu("We have a winner")
    box.menu("Nobody has won yet")
    assert (box.status["awaiting"], box.status["turn"]) == ("roll", "Ann")


def test_after_a_win_new_game_leads_to_the_games(rig):
    box = rig("spot", "Player 1,Player 2", config=ONE_ROUND)
    box.dice("666", "111", *["555"] * 3, *["111"] * 3)
    assert box.status["screen"][:3] == ["Player 1", "wins!", "Score: Player 1 (36)"]
    box.menu("New game")
    assert box.status["selected"] == "Around the Spot"


def test_someone_leaving_in_mid_turn_does_not_hide_the_turn(rig):
    box = rig("spot", "Ann,Ben,Cat", config=ONE_ROUND)
    box.dice("666", "111", "111", "551")
    box.menu("Sit out", "Cat")
    assert "On 9, 2 left Cat sits out Next: Ann" in box.screen
