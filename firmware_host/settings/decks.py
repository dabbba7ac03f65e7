"""A deck of cards, from a list as people keep one: lines of text, JSON or a spreadsheet's CSV."""

import re
from collections.abc import Iterable
from pathlib import Path

from firmware_host.errors import BadInput
from firmware_host.settings.fragments import made_whole
from firmware_host.settings.text import read_text
from firmware_host.settings.values import INVISIBLE, fold, read_words

MAX_BYTES = 1024 * 1024
MAX_CARDS = 5000
MAX_CARD_LENGTH = 300
JSON_START = r'\s*(?:\[\s*(?:["{]|\]\s*$)|\{\s*")'  # unlike "{player} sings" or "[Rude] Who..."
FENCE = r"(?m)^```\w*$"  # around a list that was copied from a chat
JSON_NOTE = r"(?m)^[ \t]*(?://|#).*"
LIST_MARKER = r"""(?x)
      (?: [•·\-–*\uf0b7] | \(?\d+\) | \d+[.:] ) (?: \s+ | $ )   # U+F0B7 is Word's own bullet
    | \d+ (?: [.):] | \s+[-–—]\s+ | \t\s* ) (?= [^\W\d] | \.\. | […¿] )   # but not 1.5 or 3:00
    """


def read_deck(path: Path, *, lead_in: str = "") -> tuple[str, ...]:
    """Blanks and # notes are skipped, a fragment gets the `lead_in`, and a repeat counts once."""
    text = read_text(path, what="deck", limit=MAX_BYTES)
    cards: dict[str, str] = {}
    for where, typed in _entries(text, path):
        line = typed.translate(INVISIBLE).strip()
        line = line[marker.end() :] if (marker := re.match(LIST_MARKER, line)) else line
        if not line or line.startswith("#") or _is_heading(line, lead_in):
            continue
        place = f"{path.name} {where}: the card"
        card = made_whole(read_words(line, place, longest=MAX_CARD_LENGTH), lead_in)
        cards.setdefault(card.casefold(), card)
        if len(cards) > MAX_CARDS:
            raise BadInput(f"{path.name} has too many cards. Keep it to {MAX_CARDS}.")
    if not cards:
        raise BadInput(f"{path.name} has no cards. Write one on each line.")
    return tuple(cards.values())


def _entries(text: str, path: Path) -> Iterable[tuple[str, str]]:
    """Where each card is, and its text as typed."""
    suffix = path.suffix.lower()
    text = re.sub(FENCE, "", text)
    bare = re.sub(JSON_NOTE, "", text)
    if re.match(JSON_START, bare) or (suffix == ".json" and re.match(r"\s*[\[{]", bare)):
        from firmware_host.settings.card_tables import json_entries

        return json_entries(bare, path.name)
    if suffix in (".csv", ".tsv"):
        from firmware_host.settings.card_tables import csv_entries

        return csv_entries(text, path.name)
    return ((f"line {number}", line) for number, line in enumerate(text.splitlines(), 1))


def _is_heading(line: str, lead_in: str) -> bool:
    """The lead-in by itself, as it stands above a list of fragments."""
    return 0 <= len(line) - len(lead_in) <= 4 and bool(lead_in) and fold(line) == fold(lead_in)
