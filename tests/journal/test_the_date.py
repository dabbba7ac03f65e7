"""A box whose clock stood still while it was off, and which a phone then tells the time."""

import time

import pytest

from firmware_host.journal import wall_clock
from firmware_host.journal.folder import UNUSED_SINCE_UPGRADE
from firmware_host.table.champions import champions_of
from firmware_host.table.effects import ChangeSetting, ReadPast, TellTime
from tests.journal.owner import box_at, history

FRIDAY, DAY = 1_798_833_600, 86_400  # 2027-01-01 20:00


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: FRIDAY)
    monkeypatch.setattr(wall_clock, "is_synchronised", lambda: False)
    (tmp_path / "box.toml").write_text("[spot]\nrounds = 1\n")
    with box_at(tmp_path, "spot", "Ann,Ben") as box:
        win(box)
    return tmp_path


def win(box):
    box.dice(665, 112, 135, 246, 246, 124, 246, 246)
    assert box.status["winners"]


def again(box):
    box.tap()
    box.choose("Same again")


def wins_tonight(box):
    games = []
    box.ask(ReadPast(games.extend))
    assert champions_of(games, box.config.roster).wins
    return sum(game.won_tonight for game in games)


def days(home):
    return sorted(game["began"][:10] for game in history(home)["games"])


def test_a_phone_dates_the_games_and_tells_one_evening_from_the_next(home):
    with box_at(home, "spot", "Cat,Dan") as box:
        win(box)
        again(box)
        win(box)
        assert wins_tonight(box) == 3
        box.ask(TellTime(FRIDAY + 7 * DAY))
        assert wins_tonight(box) == 2
        again(box)
        win(box)
        box.ask(TellTime(FRIDAY + 7 * DAY + 600))  # another phone, which differs a little
    assert days(home) == ["2027-01-01"] + ["2027-01-08"] * 3
    with box_at(home) as box:  # after a power cut, with the wrong clock again
        assert wins_tonight(box) == 3
        box.ask(TellTime(FRIDAY + 7 * DAY + 3600))
        assert wins_tonight(box) == 3
        box.ask(TellTime(FRIDAY + 8 * DAY))
        assert wins_tonight(box) == 0
    assert days(home) == ["2027-01-01"] + ["2027-01-08"] * 3


def test_a_game_that_is_resumed_keeps_its_date_and_its_moves(home):
    with box_at(home, "oddshot", "Ann,Ben") as box:
        box.ask(TellTime(FRIDAY + DAY))
        box.play_on()
    with box_at(home) as box:
        box.choose("Resume")
        box.play_on()
        box.ask(TellTime(FRIDAY + 3 * DAY))
        box.play_on()
        game = box.game
    with box_at(home) as box:
        box.choose("Resume")
        assert box.game == game
    assert days(home) == ["2027-01-01", "2027-01-02"]


@pytest.mark.parametrize(("is_right", "told"), [(True, FRIDAY + DAY), (False, 0), (False, 2**60)])
def test_a_clock_that_is_kept_right_or_a_silly_date_is_not_heeded(
    home, monkeypatch, is_right, told
):
    monkeypatch.setattr(wall_clock, "is_synchronised", lambda: is_right)
    with box_at(home, "spot", "Cat,Dan") as box:
        box.ask(TellTime(told))
        win(box)
    assert days(home) == ["2027-01-01"] * 2


def start_a_game(box):
    box.choose("See the last result")
    again(box)


def test_the_installers_mark_goes_with_the_first_thing_worth_keeping(home):
    mark = home / "state" / UNUSED_SINCE_UPGRADE
    turn_the_screen = ChangeSetting("oled.rotation", "180")
    for use in (lambda box: box.ask(turn_the_screen), start_a_game):
        mark.touch()
        with box_at(home) as box:
            box.tap()
            assert mark.exists()
            use(box)
            assert not mark.exists()
