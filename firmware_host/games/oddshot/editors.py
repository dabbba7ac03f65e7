"""Making a board or a deck on the page. Both become files, and are read as any others are."""

import json
from typing import Any

from msgspec.structs import asdict

from firmware_host.drawing.svg import drawing
from firmware_host.games.door.page import Draft, Editor
from firmware_host.games.oddshot import board_drawing
from firmware_host.games.oddshot.boards import MAX_TEXT_LENGTH
from firmware_host.games.oddshot.checks import board_warnings
from firmware_host.games.oddshot.decks import Cards, as_text, cards_in
from firmware_host.games.oddshot.decks.source import Source
from firmware_host.games.oddshot.settings import about_board, chosen
from firmware_host.language import language, tr, trc, trn
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import MAX_SQUARES, Board, Square
from firmware_host.settings.on_demand import OnDemand
from firmware_host.settings.reading.text import decoded
from firmware_host.settings.schema import Settings

CARDS_SHOWN = 3


class DeckEditor(Editor):
    def __init__(self, lead_in: str) -> None:
        self._lead_in = lead_in

    def form(self, settings: Settings) -> dict[str, Any]:
        return {"help": tr("Type or paste cards, one on each line, or upload a list.")}

    def draft(self, deck: OnDemand[Cards]) -> Draft:
        return as_text(deck.get(), self._lead_in, language())

    def uploaded(self, suffix: str, content: bytes) -> bytes:
        """Just what the editor will show, so that what passes now can also be saved."""
        source = Source(tr("Upload") + suffix, self._lead_in, language())
        cards = cards_in(decoded(content, source.name).text, source)
        return as_text(cards, self._lead_in, language()).encode()

    def preview(self, deck: OnDemand[Cards], settings: Settings, players: int) -> dict[str, Any]:
        cards = deck.get()
        return {"lines": [trn("{n} card", "{n} cards", len(cards)), *cards[:CARDS_SHOWN]]}


class BoardEditor(Editor):
    def form(self, settings: Settings) -> dict[str, Any]:
        forfeit = chosen(settings).forfeit
        kinds = {kind: wording.title(kind, forfeit) for kind in wording.TITLES if kind != "start"}
        colours = {"": tr("No colour"), "red": tr("Red"), "black": tr("Black")}
        amount = tr("Sips") if forfeit == "sips" else tr("Points")
        return {
            "help": tr("The squares run clockwise from the start."),
            "first_row": wording.title("start", forfeit),
            "most_rows": MAX_SQUARES,
            "new_row": _row(Square("drink")),
            "columns": [
                {"key": "kind", "label": tr("Square"), "options": kinds | {"dare": tr("DARE")}},
                {"key": "colour", "label": tr("Colour"), "options": colours},
                {"key": "sips", "label": amount, "for": _uses("sips")},
                {"key": "move", "label": trc("a cannon's distance", "Move"), "for": _uses("move")},
                {"key": "text", "label": tr("Your own words"), "for": _uses("text")}
                | {"longest": MAX_TEXT_LENGTH},
            ],
        }

    def blank(self, settings: Settings) -> Draft:
        return self.draft(chosen(settings).board)

    def draft(self, board: OnDemand[Board]) -> Draft:
        return [_row(square) for square in board.get().squares]

    def content(self, draft: Draft) -> bytes:
        if isinstance(draft, str):
            return super().content(draft)
        return "\n".join(["squares = [", *map(_line, draft), "]\n"]).encode()

    def uploaded(self, suffix: str, content: bytes) -> bytes:
        return decoded(content, tr("Upload") + suffix).text.encode()

    def preview(self, file: OnDemand[Board], settings: Settings, players: int) -> dict[str, Any]:
        board = file.get()
        squares = board_drawing.draw_board(board, chosen(settings).forfeit)
        view = (0, 0, board_drawing.WIDTH, board_drawing.HEIGHT)
        size = trn("{n} square", "{n} squares", len(board))
        return {
            "picture": drawing(view, squares, role="img", aria_label=size),
            "lines": [about_board(board, players), size, *board_warnings(board)],
        }


EXTRAS = {"drink": ("sips", "text"), "dare": ("text",), "cannon": ("move",)}


def _uses(key: str) -> list[str]:
    return [kind for kind, keys in EXTRAS.items() if key in keys]


def _row(square: Square) -> dict[str, str | int]:
    """Every field has a value that will do, should the square become a kind that uses it."""
    return asdict(square) | {
        "kind": square.kind if square.sips else "dare",
        "colour": square.colour or "",
        "sips": square.sips or 1,
        "move": square.move or 3,
    }


def _line(row: dict[str, str | int]) -> str:
    """JSON's strings and numbers are also TOML's."""
    keys = ("kind", "colour", *EXTRAS.get(str(row.get("kind")), ()))
    given = [key for key in keys if row.get(key, "") != ""]
    pairs = (f"{key} = {json.dumps(row[key], ensure_ascii=False)}" for key in given)
    return f"  {{ {', '.join(pairs)} }},"
