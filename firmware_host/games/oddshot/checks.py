"""What `tablebox check` says about OddShot's settings, boards and decks."""

from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import asdict

from firmware_host.games.checks import CheckedFile, GameChecks
from firmware_host.games.oddshot.boards import read_board
from firmware_host.games.oddshot.settings import chosen
from firmware_host.rules.game import Game, counted
from firmware_host.rules.oddshot.board import Board
from firmware_host.rules.oddshot.winnable import can_be_won
from firmware_host.settings.decks import MAX_BYTES, read_deck
from firmware_host.settings.schema import Settings
from firmware_host.settings.text import read_text
from firmware_host.settings.toml_file import read_toml


class OddShotChecks(GameChecks):
    def summaries(self, rules: type[Game], settings: Settings) -> dict[str, str]:
        oddshot = chosen(settings)
        board = f"{oddshot.board.name}, {len(oddshot.board)} squares"
        return {
            "OddShot": f"played for {oddshot.forfeit}, sip limit {oddshot.sip_limit or 'off'}"
            + (", hidden (family)" if settings.family else ""),
            "Board": "your own, on the table" if oddshot.own_board else board,
            "Cards": f"{len(oddshot.never_have_i_ever)} Never Have I Ever, "
            f"{len(oddshot.most_likely)} Most Likely To",
            "Timers": f"water break {_minutes(oddshot.water_break_minutes)}, "
            f"offer to finish {_minutes(oddshot.finish_offer_minutes)}",
        }

    def warnings(self, settings: Settings) -> Iterator[str]:
        return board_warnings(chosen(settings).board)

    def file(self, path: Path) -> CheckedFile | None:
        if path.suffix.lower() == ".txt" and "=" not in read_text(
            path, what="deck", limit=MAX_BYTES
        ):
            cards = read_deck(path)
            return CheckedFile(f"a deck of {counted(len(cards), 'card')}", {"cards": cards})
        if "squares" not in map(str.lower, read_toml(path, what="settings file")):
            return None
        board = read_board(path)
        return CheckedFile(
            f"a board of {len(board)} squares", asdict(board), (*board_warnings(board),)
        )


def board_warnings(board: Board) -> Iterator[str]:
    if not can_be_won(board):
        yield f"Nobody can finish a lap of the board {board.name}. Shorten its backward cannons."
    kinds = {square.kind for square in board.squares}
    colours = {square.colour for square in board.squares}
    for colour in ("red", "black"):
        if f"{colour}_skull" in kinds and colour not in colours:
            yield f"The board {board.name} has a {colour} skull but nothing {colour}. Add colours."


def _minutes(minutes: float) -> str:
    return f"{minutes:g} min" if minutes else "off"
