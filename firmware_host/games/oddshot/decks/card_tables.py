"""The column of text in a table: a spreadsheet's CSV, Markdown's, or a list of objects."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from statistics import median_high

from firmware_host.errors import BadInput
from firmware_host.games.oddshot.decks.fragments import opens_as_a_card
from firmware_host.games.oddshot.decks.labels import names_cards
from firmware_host.games.oddshot.decks.source import Candidate, Source
from firmware_host.games.oddshot.decks.translations import (
    best_language,
    in_one_language,
    language_named,
    stated_language,
)
from firmware_host.language import languages
from firmware_host.settings.reading.values import shown

Row = tuple[int, list[str]]  # its line, and its cells

DELIMITERS = ",;\t"
MOST_COLUMNS = 100
SAMPLED = 50  # rows


def csv_entries(text: str, source: Source) -> list[Candidate]:
    name = source.name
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
    return table_entries(headings, rows, source)


def table_entries(headings: Sequence[str], rows: list[Row], source: Source) -> list[Candidate]:
    width = min(len(headings or rows[0][1]), MOST_COLUMNS)
    if by_language := _language_columns(headings):
        return [_translated(row, by_language, source) for row in rows]
    columns = [[_cell(cells, at) for _, cells in rows[:SAMPLED]] for at in range(width)]
    at = text_column(headings, columns, source.name) if width > 1 else 0
    if not headings and _starts_with_headings(columns, at):
        del rows[0]
    stated = [(stated_language(dict(zip(headings, row[1], strict=False))), row) for row in rows]
    return [
        Candidate(f"line {line}", _cell(cells, at), code)
        for code, (line, cells) in in_one_language(stated, "", source)
    ]


def _cell(cells: Sequence[str], at: int) -> str:
    return cells[at] if at < len(cells) else ""


def _language_columns(headings: Sequence[str]) -> dict[str, int]:
    named = {
        code: at for at, h in enumerate(headings[:MOST_COLUMNS]) if (code := language_named(h))
    }
    return named if len(named) > 1 and not named.keys().isdisjoint(languages()) else {}


def _translated(row: Row, columns: Mapping[str, int], source: Source) -> Candidate:
    line, cells = row
    texts = {code: cells[at] for code, at in columns.items() if _cell(cells, at).strip()}
    code = best_language(texts, f"line {line}", source) if texts else ""
    return Candidate(f"line {line}", texts.get(code, ""), code)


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
    return any(map(names_cards, cells[:MOST_COLUMNS])) or bool(_language_columns(cells))


def text_column(headings: Sequence[str], columns: Sequence[Sequence[str]], name: str) -> int:
    """The one with words; of several, the one headed as text, of whole cards, or far longest."""
    worded = {at: cells for at, cells in enumerate(columns) if _has_words(cells)}
    named = {at: cells for at, cells in worded.items() if _names_text(headings[at : at + 1])}
    whole = {at: cells for at, cells in worded.items() if any(map(opens_as_a_card, cells))}
    likely = named or whole or worded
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
