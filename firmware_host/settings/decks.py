"""A deck of cards, from a text file with a card on each line."""

from pathlib import Path

from firmware_host.errors import BadInput
from firmware_host.settings.text import read_text
from firmware_host.settings.values import INVISIBLE, read_words

MAX_BYTES = 1024 * 1024
MAX_CARDS = 5000
MAX_CARD_LENGTH = 300
BULLETS = ("•", "·", "-", "–", "*", "\uf0b7")  # the last is Word's own


def read_deck(path: Path) -> tuple[str, ...]:
    """Blank lines and # notes are skipped, and a repeated card counts once."""
    cards: dict[str, str] = {}
    for number, line in enumerate(read_text(path, what="deck", limit=MAX_BYTES).splitlines(), 1):
        line = _without_list_marker(line.translate(INVISIBLE).strip())
        if not line or line.startswith("#"):
            continue
        card = read_words(line, f"{path.name} line {number}: the card", longest=MAX_CARD_LENGTH)
        cards.setdefault(card.casefold(), card)
        if len(cards) > MAX_CARDS:
            raise BadInput(f"{path.name} has too many cards. Keep it to {MAX_CARDS}.")
    if not cards:
        raise BadInput(f"{path.name} has no cards. Write one on each line.")
    return tuple(cards.values())


def _without_list_marker(line: str) -> str:
    """Drop the bullet or the "12." that comes with a pasted list."""
    marker, *rest = line.split(maxsplit=1) or [""]
    if marker in BULLETS or (marker[:-1].isdigit() and marker[-1] in ".)"):
        return "".join(rest)
    return line
