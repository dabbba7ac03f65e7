"""Making a board or a deck on the page. Both become files, and are read as any others are."""

import json
from contextlib import suppress
from typing import Any

from msgspec.structs import asdict, replace

from firmware_host.drawing.svg import drawing
from firmware_host.errors import BadInput
from firmware_host.games.door.page import Draft, Editor
from firmware_host.games.oddshot import board_drawing
from firmware_host.games.oddshot.boards import MAX_SIPS, MAX_TEXT_LENGTH
from firmware_host.games.oddshot.checks import board_warnings
from firmware_host.games.oddshot.decks import MAX_CARD_LENGTH, BadCard, as_text, cards_in
from firmware_host.games.oddshot.decks.formats import SUFFIXES
from firmware_host.games.oddshot.decks.source import Source
from firmware_host.games.oddshot.settings import about_board, chosen
from firmware_host.language import language, tr, trc, trn
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import MAX_SQUARES, MIN_SQUARES, Board, Square
from firmware_host.rules.oddshot.deck import Cards
from firmware_host.settings.on_demand import OnDemand
from firmware_host.settings.reading.text import decoded
from firmware_host.settings.reading.values import read_words, shown
from firmware_host.settings.schema import Settings

CARDS_SHOWN = 3


class DeckEditor(Editor):
    def __init__(self, lead_in: str) -> None:
        self._lead_in = lead_in

    def form(self, settings: Settings) -> dict[str, Any]:
        return {"help": tr("Type or paste cards, one on each line, or upload a list.")}

    def draft(self, deck: OnDemand[Cards], content: bytes = b"") -> Draft:
        return content.decode() or as_text(deck.get(), self._lead_in, language())

    def faults(self, draft: Draft, settings: Settings) -> dict[int, str]:
        """A card is quoted, since the page does not number its lines."""
        try:
            cards_in(str(draft), Source(tr("Draft"), self._lead_in, language()))
        except BadCard as bad:
            cure = tr("Use up to {most} plain letters.", most=MAX_CARD_LENGTH)
            raise BadInput(f"{shown(bad.card)}: {cure}") from None
        return {}

    def uploaded(self, suffix: str, content: bytes) -> bytes:
        """A plain list stays as it was written. Any other becomes one, under its # lines."""
        source = Source(tr("Upload") + suffix, self._lead_in, language())
        text = decoded(content, source.name).text
        cards, plain = cards_in(text, source), replace(source, name="")
        listed = as_text(cards, self._lead_in, language())
        notes = [note for note in _notes(text) if note not in cards]
        for draft in [text] * (suffix not in SUFFIXES) + ["\n".join([*notes, listed])]:
            with suppress(BadInput):
                if cards_in(draft, plain) == cards:
                    return draft.encode()
        return listed.encode()

    def preview(
        self, deck: OnDemand[Cards], draft: Draft, settings: Settings, players: int
    ) -> dict[str, Any]:
        cards, notes = deck.get(), len(_notes(str(draft)))
        skipped = trn(
            "{n} line starts with #, and is a note. For a card, put \\ and a space before it.",
            "{n} lines start with #, and are notes. For a card, put \\ and a space before one.",
            notes,
        )
        size = trn("{n} card", "{n} cards", len(cards))
        return {"lines": [size, *[skipped] * bool(notes), *cards[:CARDS_SHOWN]]}


def _notes(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line.startswith("#")]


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

    def draft(self, board: OnDemand[Board], content: bytes = b"") -> Draft:
        return [_row(square) for square in board.get().squares]

    def faults(self, draft: Draft, settings: Settings) -> dict[int, str]:
        if isinstance(draft, str) or not MIN_SQUARES <= len(draft) <= MAX_SQUARES:
            takes = tr("A board takes {least} to {most} squares.")
            raise BadInput(takes.format(least=MIN_SQUARES, most=MAX_SQUARES))
        return {at: fault for at, row in enumerate(draft) if (fault := _fault(row, len(draft)))}

    def content(self, draft: Draft) -> bytes:
        if isinstance(draft, str):
            return super().content(draft)
        return "\n".join(["squares = [", *map(_line, draft), "]\n"]).encode()

    def uploaded(self, suffix: str, content: bytes) -> bytes:
        return decoded(content, tr("Upload") + suffix).text.encode()

    def preview(
        self, file: OnDemand[Board], draft: Draft, settings: Settings, players: int
    ) -> dict[str, Any]:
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


def _fault(row: dict[str, str | int], squares: int) -> str:
    """All that the form lets through and the board's reader would refuse."""
    kind = str(row.get("kind"))
    if kind == "drink" and _whole(row.get("sips", 1)) not in range(1, MAX_SIPS + 1):
        return tr("Give a number from 1 to {most}.", most=MAX_SIPS)
    if kind == "cannon" and abs(_whole(row.get("move", 0))) not in range(1, squares):
        return tr("Give a move of 1 to {most} squares, with a minus to go back.", most=squares - 1)
    try:
        text = str(row.get("text", "")).strip() if "text" in EXTRAS.get(kind, ()) else ""
        words = text and read_words(text, "", longest=MAX_TEXT_LENGTH)
    except BadInput:
        return tr("Use up to {most} plain letters.", most=MAX_TEXT_LENGTH)
    return tr("A dare needs words of your own.") if kind == "dare" and not words else ""


def _whole(typed: str | int) -> int:
    try:
        return int(typed)
    except ValueError:
        return 0


def _line(row: dict[str, str | int]) -> str:
    """JSON's strings and numbers are also TOML's."""
    keys = ("kind", "colour", *EXTRAS.get(str(row.get("kind")), ()))
    given = [key for key in keys if str(row.get(key, "")).strip()]
    pairs = (f"{key} = {json.dumps(row[key], ensure_ascii=False)}" for key in given)
    return f"  {{ {', '.join(pairs)} }},"
