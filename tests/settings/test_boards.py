from pathlib import Path
from typing import get_args

import pytest

from firmware_host.errors import BadInput
from firmware_host.games.oddshot.boards import load_board
from firmware_host.rules.oddshot.board import Kind, Square
from firmware_host.rules.oddshot.winnable import can_be_won

START, PLAIN = '{ kind = "start" }', '{ kind = "drink" }'


@pytest.fixture
def board_of(tmp_path):
    def board_of(*squares):
        (tmp_path / "ours.toml").write_text("squares = [\n" + ",\n".join(squares) + "\n]")
        return load_board("ours.toml", tmp_path)

    return board_of


def test_the_classic_board():
    squares = load_board("classic", Path()).squares
    assert " ".join(f"{s.kind}{s.move:+}".removesuffix("+0") for s in squares) == (
        "start drink heads_or_tails never_have_i_ever cannon+3 spin red_skull most_likely drink "
        "best_friends god drink life black_skull drink_2_and_play never_have_i_ever drink "
        "who_come_back spin cannon-3 heads_or_tails most_likely chug drink"
    )
    assert [s.colour for s in squares] == [None, *["black", "red"] * 5, "black"] * 2


@pytest.mark.parametrize(("name", "size"), [("classic", 24), ("long", 37)])
def test_shipped_boards_have_every_kind_and_can_be_won(name, size):
    board = load_board(name, Path())
    assert len(board) == size
    assert {square.kind for square in board.squares} == set(get_args(Kind))
    assert can_be_won(board)


@pytest.mark.parametrize(
    ("typed", "square"),
    [
        ('{ Kind = "Drink", COLOR = "Red", sips = "2" }', Square("drink", "red", sips=2)),
        ("{ kind = drink, text = “No  names, don’t” }", Square("drink", text="No names, don’t")),
        ('{ kind = "cannon", move = –7 }', Square("cannon", move=-7)),
        ('{ kind = "cannon", move = "+3", colour = "none" }', Square("cannon", move=3)),
        ('{ kind = "WHO COME BACK?" }', Square("who_come_back")),
        ('{ kind = "Drink 2 & Play" }', Square("drink_2_and_play")),
    ],
)
def test_squares_read_as_meant(board_of, typed, square):
    assert board_of(START, typed, *[PLAIN] * 6).squares[1] == square


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (START, "only the first can be a start"),
        ('"drink"', "write it like"),
        ('{ colour = "red" }', "it has no kind"),
        ('{ kind = "canon" }', "Did you mean cannon?"),
        ('{ kind = "cannon" }', "a cannon needs a move"),
        ('{ kind = "cannon", move = 0 }', "a cannon needs a move"),
        ('{ kind = "cannon", move = 8 }', "from -7 to 7"),
        ('{ kind = "cannon", move = 1, sips = 3 }', "sips is for a drink square, not cannon"),
        ('{ kind = "drink", move = 1 }', "move is for a cannon square, not drink"),
        ('{ kind = "life", text = "Rest" }', "text is for a drink square, not life"),
        ('{ kind = "drink", sips = 0 }', "a dare, which needs text"),
        ('{ kind = "drink", sips = 21 }', "from 0 to 20"),
        ('{ kind = "drink", sip = 2 }', "Did you mean sips?"),
        ('{ kind = "drink", colour = "green" }', "Use black or red"),
        ('{ kind = "drink", colour = "red", color = "black" }', "colour is set twice"),
        (f'{{ kind = "drink", text = "{"x" * 121}" }}', "Cut it to 120"),
    ],
)
def test_a_bad_square_is_named(board_of, typed, message):
    with pytest.raises(BadInput, match=r"^ours\.toml: square 2 ") as refused:
        board_of(START, PLAIN, typed, *[PLAIN] * 5)
    assert message in str(refused.value)


def test_a_board_needs_a_start(board_of):
    with pytest.raises(BadInput, match="has no start"):
        board_of(*[PLAIN] * 8)


@pytest.mark.parametrize("size", [7, 101])
def test_a_board_has_8_to_100_squares(board_of, size):
    with pytest.raises(BadInput, match=f"8 to 100 squares, not {size}"):
        board_of(START, *[PLAIN] * (size - 1))


def test_a_syntax_error_names_the_boards_own_line(board_of):
    with pytest.raises(BadInput, match=r"ours\.toml line 3: put commas between"):
        board_of(START, '{ kind = "drink" sips = 2 }', *[PLAIN] * 6)


@pytest.mark.parametrize("typed", [r"boards\new.toml", r"boards\ours.toml", r"boards\new", "mine"])
def test_settings_find_a_board_beside_them(tmp_path, load, typed):
    (tmp_path / "boards").mkdir()
    path = tmp_path / typed.replace("\\", "/")
    path.write_text('[[squares]]\nkind = "start"\n' + '[[squares]]\nkind = "god"\n' * 99)
    board = load(f'[oddshot]\nboard = "{typed}"').of_game["oddshot"].board.get()
    assert (board.name, len(board)) == (path.stem, 100)
