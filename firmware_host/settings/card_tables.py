"""The column of text in a deck that was saved as JSON or CSV."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from statistics import median_high

from firmware_host.errors import BadInput
from firmware_host.settings.values import fold, shown

PlacedText = tuple[str, str]  # where it is, such as "line 3", and its text
Row = tuple[int, list[str]]  # its line, and its cells

TEXT_HEADINGS = (
    *("text", "card", "cards", "cardtext", "question", "questions", "prompt", "prompts"),
    *("statement", "statements", "karte", "karten", "frage", "fragen"),
    *("texto", "carta", "cartas", "pregunta", "preguntas"),
)
DELIMITERS = ",;\t"
MOST_COLUMNS = 100
SAMPLED = 50  # rows


def json_entries(text: str, name: str) -> list[PlacedText]:
    """From a list of strings or of objects, bare or under one key."""
    cure = 'Write the cards as one list, like ["A card", "Another"].'
    try:
        items = json.loads(text)
    except json.JSONDecodeError as error:
        raise BadInput(
            f"{name} line {error.lineno} is not valid JSON. "
            "Look for a spare or missing comma or quote."
        ) from None
    except (RecursionError, ValueError):
        raise BadInput(f"{name} is nested too deeply, or has an endless number. {cure}") from None
    if isinstance(items, dict):
        lists = [value for value in items.values() if isinstance(value, list)]
        items = lists[0] if len(lists) == 1 else None
    if not isinstance(items, list):
        raise BadInput(f"{name} has no list of cards, or has several lists. {cure}")
    objects = [item for item in items if isinstance(item, dict)][:SAMPLED]
    keys = list(dict.fromkeys(key for item in objects for key in item))[:MOST_COLUMNS]
    columns = [[item[key] for item in objects if isinstance(item.get(key), str)] for key in keys]
    field = keys[_text_column(keys, columns, name)] if keys else None
    entries = []
    for number, item in enumerate(items, 1):
        card = item.get(field) if isinstance(item, dict) else item
        if not isinstance(card, str):
            raise BadInput(f"{name} entry {number} has no text. Write it like the others.")
        entries.append((f"entry {number}", card))
    return entries


def csv_entries(text: str, name: str) -> list[PlacedText]:
    text = re.sub(r"\Asep=.\n", "\n", text)  # Excel's hint
    delimiter = _delimiter(text)
    rows = _rows(text, delimiter, name)
    header = next((at for at, (_, cells) in enumerate(rows[:10]) if _names_text(cells)), None)
    widths = {len(cells) for _, cells in (rows if header is None else [rows[header]])}
    if 1 in widths:  # one column, so a comma is part of its card
        rows = _rows(text, "\0", name)
    headings = [] if header is None else rows[header][1]
    rows = rows if header is None else rows[header + 1 :]
    if not rows:
        return []
    width = len(headings or rows[0][1])
    for line, cells in rows:
        if "".join(cells[width:]).strip():
            raise BadInput(f'{name} line {line} has an extra column. Put its card in "quotes".')
    columns = [
        ["".join(cells[at : at + 1]) for _, cells in rows[:SAMPLED]]
        for at in range(min(width, MOST_COLUMNS))
    ]
    at = _text_column(headings, columns, name) if width > 1 else 0
    if header is None and _starts_with_headings(columns, at):
        del rows[0]
    return [(f"line {line}", "".join(cells[at : at + 1])) for line, cells in rows]


def _delimiter(text: str) -> str:
    # Quoted cells, notes and titles would only mislead the count of each line's delimiters.
    lines = re.sub(r"\"[^\"]*\"|'", "", text[:20_000]).split("\n")[:SAMPLED]
    rows = [line for line in lines if set(line) & set(DELIMITERS) and not line.startswith("#")]
    try:
        return csv.Sniffer().sniff("\n".join(rows), DELIMITERS).delimiter
    except csv.Error:
        return next((mark for mark in DELIMITERS if mark in "".join(rows[:1])), ",")


def _rows(text: str, delimiter: str, name: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            is_note = bool(cells) and cells[0].startswith("#") and not _names_text(cells)
            if "".join(cells).strip(DELIMITERS + " ") and not is_note:
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise BadInput(
            f"{name} line {line} has a stray quote or an endless cell. "
            "Save it again from a spreadsheet, or as a .txt file with a card on each line."
        ) from None
    return rows


def _names_text(cells: Sequence[str]) -> bool:
    return any(fold(cell) in TEXT_HEADINGS for cell in cells[:MOST_COLUMNS])


def _text_column(headings: Sequence[str], columns: Sequence[Sequence[str]], name: str) -> int:
    """The one with words; of several, the one headed as text, or else by far the longest."""
    worded = {at: cells for at, cells in enumerate(columns) if _has_words(cells)}
    named = {at: cells for at, cells in worded.items() if _names_text(headings[at : at + 1])}
    likely = named or worded
    if not named and _names_text(headings):
        blank = [at for at, cells in enumerate(columns) if not any(cells)]
        if any(_names_text(headings[at : at + 1]) for at in blank):
            raise BadInput(f"{name} has no cards in its column of text. Fill it in.")
    lengths = {at: median_high(map(len, filter(None, cells))) for at, cells in likely.items()}
    longest = [at for at, length in lengths.items() if 2 * length > max(lengths.values())]
    if len(longest) == 1:
        return longest[0]
    raise BadInput(
        f"{name}: it is unclear which column has the cards{_listed(headings, likely)}. "
        'Name that one "text".'
    )


def _listed(headings: Sequence[str], columns: Mapping[int, Sequence[str]]) -> str:
    names = [shown(headings[at] if headings else cells[0]) for at, cells in columns.items()]
    return f" ({' or '.join(names[:4])})" if names else ""


def _has_words(cells: Sequence[str]) -> bool:
    return 2 * sum(any(map(str.isalpha, cell)) for cell in cells) > len(list(filter(None, cells)))


def _starts_with_headings(columns: Sequence[Sequence[str]], text_at: int) -> bool:
    """A word above a column of numbers is a heading, and so is one word above sentences."""
    first, *cards = columns[text_at]
    return bool(cards) and (
        any(not top.isdigit() and all(map(str.isdigit, rest)) for top, *rest in columns)
        or (first.isalpha() and first.isascii() and all(" " in card for card in cards))
    )
