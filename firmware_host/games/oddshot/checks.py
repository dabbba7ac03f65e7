"""What `tablebox check` says about OddShot's settings, boards and decks."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from msgspec.structs import asdict, replace

from firmware_host.games.door.checks import CheckedFile, GameChecks
from firmware_host.games.oddshot.boards import read_board
from firmware_host.games.oddshot.decks import MAX_BYTES, MAX_CARDS, cards_in
from firmware_host.games.oddshot.decks.formats import SUFFIXES, entries
from firmware_host.games.oddshot.decks.other_files import CODE_SUFFIXES
from firmware_host.games.oddshot.decks.source import Source
from firmware_host.games.oddshot.settings import LEAD_INS, chosen
from firmware_host.language import tr
from firmware_host.rules.game import Game, counted
from firmware_host.rules.oddshot.board import Board
from firmware_host.rules.oddshot.winnable import can_be_won
from firmware_host.settings.reading.text import read_text
from firmware_host.settings.reading.toml_file import read_toml
from firmware_host.settings.reading.values import match
from firmware_host.settings.schema import CoreSettings, Settings

OPENING_KEYS = ("name", "squares", "oddshot", "spot")
LIKELY = "likely|am ehesten|más probable"


class OddShotChecks(GameChecks):
    def summaries(self, rules: type[Game], settings: Settings) -> dict[str, str]:
        oddshot = chosen(settings)
        board = f"{oddshot.board.get().name}, {len(oddshot.board.get())} squares"
        return {
            "OddShot": f"played for {oddshot.forfeit}, sip limit {oddshot.sip_limit or 'off'}"
            + (", hidden (family)" if settings.family else ""),
            "Board": "your own, on the table" if oddshot.own_board else board,
            "Cards": f"{len(oddshot.never_have_i_ever.get())} Never Have I Ever, "
            f"{len(oddshot.most_likely.get())} Most Likely To",
            "Timers": f"water break {_minutes(oddshot.water_break_minutes)}, "
            f"offer to finish {_minutes(oddshot.finish_offer_minutes)}",
        }

    def warnings(self, settings: Settings) -> Iterator[str]:
        return board_warnings(chosen(settings).board.get())

    def texts(self, settings: Settings) -> Iterator[str]:
        oddshot = chosen(settings)
        yield from (square.text for square in oddshot.board.get().squares)
        yield from oddshot.never_have_i_ever.get() + oddshot.most_likely.get()

    def file(self, path: Path, language: str) -> CheckedFile | None:
        if not _is_toml(path):
            return _deck(path, language)
        if "squares" not in map(str.lower, read_toml(path, what="settings file")):
            return None
        board = read_board(path)
        texts, warnings = tuple(square.text for square in board.squares), (*board_warnings(board),)
        return CheckedFile(f"a board of {len(board)} squares", asdict(board), texts, warnings)


def _is_toml(path: Path) -> bool:
    """Notepad saves box.toml as a .txt too, so a file's first line decides."""
    if path.suffix.lower() in SUFFIXES + CODE_SUFFIXES:
        return False
    if ".toml" in path.name.lower() or not path.is_file():
        return True
    lines = map(str.strip, read_text(path, what="deck", limit=MAX_BYTES).split("\n"))
    first = next((line for line in lines if line and not line.startswith("#")), "")
    key = re.match(r"\[*([\w ]+)(?:\]+\s*(?:#|$)|\s*=|\.[\w ]+=)", first)
    is_known = key and match(key[1], [*CoreSettings.__struct_fields__, *OPENING_KEYS])
    return bool(is_known) or (path.suffix.lower() != ".txt" and (bool(key) or not first))


def _deck(path: Path, language: str) -> CheckedFile:
    """By itself a deck is taken for Never Have I Ever, unless it or its name says "likely"."""
    text, source = read_text(path, what="deck", limit=MAX_BYTES), Source(path.name, "", language)
    words = [path.name, *(entry.text for entry in islice(entries(text, source), MAX_CARDS))]
    is_most_likely = any(re.search(LIKELY, line.lower()) for line in words)
    lead_in = LEAD_INS["most_likely" if is_most_likely else "never_have_i_ever"]
    cards = cards_in(text, replace(source, lead_in=lead_in))
    summary = f'a deck of {counted(len(cards), "card")}, the first "{cards[0]}"'
    return CheckedFile(summary, {"cards": cards}, cards)


def board_warnings(board: Board) -> Iterator[str]:
    if not can_be_won(board):
        yield tr(
            "Nobody can finish a lap of the board {name}. Shorten its backward cannons.",
            name=board.name,
        )
    kinds = {square.kind for square in board.squares}
    colours = {square.colour for square in board.squares}
    warnings = {
        "red": tr("The board {name} has a red skull but nothing red. Add colours."),
        "black": tr("The board {name} has a black skull but nothing black. Add colours."),
    }
    for colour, warning in warnings.items():
        if f"{colour}_skull" in kinds and colour not in colours:
            yield warning.format(name=board.name)


def _minutes(minutes: float) -> str:
    return f"{minutes:g} min" if minutes else "off"
