"""An OddShot board, from its TOML file."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

from firmware_host.errors import BadInput
from firmware_host.rules.oddshot.board import MAX_SQUARES, MIN_SQUARES, Board, Colour, Kind, Square
from firmware_host.settings.reading.shipped import locate
from firmware_host.settings.reading.toml_file import read_toml
from firmware_host.settings.reading.values import is_off, match, read_keys, read_value, read_words

MAX_NAME_LENGTH = 60
MAX_TEXT_LENGTH = 120
MAX_SIPS = 20
Sips = Annotated[int, Meta(ge=0, le=MAX_SIPS)]
ONLY_FOR = {"sips": "drink", "text": "drink", "move": "cannon"}


def load_board(name_or_path: str, relative_to: Path) -> Board:
    """Read a shipped board, or a file whose path starts from the folder `relative_to`."""
    return read_board(locate(name_or_path, "boards", relative_to))


def read_board(path: Path) -> Board:
    place = f"{path.name}:"
    board = read_keys(read_toml(path, what="board"), Board.__struct_fields__, place)
    name = read_words(
        board.get("name", path.stem[:MAX_NAME_LENGTH]), f"{place} name", longest=MAX_NAME_LENGTH
    )
    typed = board.get("squares")
    if not isinstance(typed, list):
        raise BadInput(f'{place} the board needs squares = [{{ kind = "start" }}, ...].')
    if not MIN_SQUARES <= len(typed) <= MAX_SQUARES:
        raise BadInput(
            f"{place} a board takes {MIN_SQUARES} to {MAX_SQUARES} squares, not {len(typed)}."
        )
    squares = []
    for number, entry in enumerate(typed):
        here = f"{place} square {number} (the start is 0):" if number else f"{place} first square:"
        square = _read_square(entry, here, len(typed))
        if number == 0 and square.kind != "start":
            raise BadInput(f'{place} the board has no start. Put {{ kind = "start" }} first.')
        if number > 0 and square.kind == "start":
            raise BadInput(f"{here} only the first can be a start. Change its kind.")
        squares.append(square)
    return Board(name, tuple(squares))


def _read_square(entry: object, place: str, board_size: int) -> Square:
    if not isinstance(entry, dict):
        raise BadInput(f'{place} write it like {{ kind = "drink" }}.')
    if any(match(key, ["name"]) for key in entry):
        raise BadInput(
            f'{place} a square has no name. For words of your own, write kind = "dare", '
            'text = "...". The board\'s name goes above the squares.'
        )
    typed = read_keys(entry, Square.__struct_fields__, place)
    if "kind" not in typed:
        raise BadInput(f'{place} it has no kind. Add one, like kind = "drink".')
    kind = read_value(typed["kind"], Kind | Literal["dare"], f"{place} kind")
    if kind == "dare":
        if "sips" in typed:
            raise BadInput(f'{place} a dare has no sips. Remove them, or use kind = "drink".')
        kind, typed["sips"] = "drink", 0
    for key, owner in ONLY_FOR.items():
        if key in typed and kind != owner:
            raise BadInput(f"{place} {key} is for a {owner} square, not {kind}. Remove it.")
    square: dict[str, Any] = {"kind": kind}
    if not is_off(typed.get("colour", False)):
        square["colour"] = read_value(typed["colour"], Colour, f"{place} colour")
    if "sips" in typed:
        square["sips"] = read_value(typed["sips"], Sips, f"{place} sips")
    if typed.get("text", "") != "":
        square["text"] = read_words(typed["text"], f"{place} text", longest=MAX_TEXT_LENGTH)
    elif square.get("sips") == 0:
        raise BadInput(f'{place} with no sips it is a dare, which needs text = "...".')
    if kind == "cannon":
        within_board = Annotated[int, Meta(ge=1 - board_size, le=board_size - 1)]
        square["move"] = read_value(typed.get("move", 0), within_board, f"{place} move")
        if not square["move"]:
            raise BadInput(f"{place} a cannon needs a move, like move = 3 or move = -3.")
    return Square(**square)
