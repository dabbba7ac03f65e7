import pytest

from firmware_host.errors import BadInput
from firmware_host.rules.game import Game
from firmware_host.rules.seats import fill_names


def test_names_are_tidied():
    assert Game.seating([" Ann  Lee ", "Zoe\u0308"]).names == ("Ann Lee", "Zoë")


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["Ann"], "2 to 12 players, not 1"),
        (list("ABCDEFGHIJKLM"), "not 13"),
        (["Ann", "ann "], "Two players are called"),
        (["Ann", " "], "Player 2 has no name"),
        (["Ann", "\x1b[2J"], "control character"),
        (["Ann", "B" * 61], "over 60 letters"),
    ],
)
def test_bad_names_are_refused(names, message):
    with pytest.raises(BadInput, match=message):
        Game.seating(names)


def test_spare_seats_get_known_names_and_then_numbers():
    assert fill_names(["ben", "Player 4"], 4, ["Ann", "Ben"]) == (
        "ben",
        "Player 4",
        "Ann",
        "Player 5",
    )
