"""A deck of cards, from a list as people keep or publish one. docs/cards.md gives the forms."""

import re
from functools import lru_cache
from pathlib import Path

from firmware_host.errors import BadInput
from firmware_host.games.oddshot.decks.formats import EXACTLY, entries
from firmware_host.games.oddshot.decks.fragments import LIST_MARKER, made_whole
from firmware_host.games.oddshot.decks.source import Candidate, Source
from firmware_host.language import ENGLISH, catalogue, languages, tr
from firmware_host.rules.oddshot.deck import Cards
from firmware_host.settings.reading.text import read_text
from firmware_host.settings.reading.values import INVISIBLE, fold, read_words

MAX_BYTES = 1024 * 1024
MAX_CARDS = 5000
MAX_CARD_LENGTH = 300  # without its opening words


class BadCard(BadInput):
    def __init__(self, message: str, card: str) -> None:
        super().__init__(message)
        self.card = card


def read_deck(path: Path, *, lead_in: str = "", language: str = ENGLISH) -> Cards:
    """`lead_in` is the deck's opening words in English, and `language` is the box's."""
    text = read_text(path, what="deck", limit=MAX_BYTES)
    return cards_in(text, Source(path.name, lead_in, language))


@lru_cache(maxsize=8)  # each change of settings reads the decks in use again
def cards_in(text: str, source: Source) -> Cards:
    """Blanks and # notes are skipped, a fragment gets the lead-in, and a repeat counts once."""
    lead_ins, cards = _lead_ins(source.lead_in), dict[str, str]()
    for entry in entries(text, source):
        if card := _card(entry, source, lead_ins):
            cards.setdefault(card.casefold(), card)
        if len(cards) > MAX_CARDS:
            too_many = tr("{name} has too many cards. Keep it to {most}.")
            raise BadInput(too_many.format(name=source.name, most=MAX_CARDS))
    if not cards:
        raise BadInput(tr("{name} has no cards. Write one on each line.", name=source.name))
    return tuple(cards.values())


def as_text(cards: Cards, lead_in: str, language: str) -> str:
    """A plain list that reads back as just these cards."""
    source, lead_ins = Source("", lead_in, language), _lead_ins(lead_in)

    def reads_as(text: str, *wanted: str) -> bool:
        try:
            return tuple(_card(e, source, lead_ins) for e in entries(text, source)) == wanted
        except BadInput:
            return False

    text = "\n".join(card if reads_as(card, card) else EXACTLY + card for card in cards)
    return text if reads_as(text, *cards) else "\n".join(EXACTLY + card for card in cards)


def _lead_ins(english: str) -> dict[str, str]:
    return {code: catalogue(code).gettext(english) for code in languages()} if english else {}


def _card(entry: Candidate, source: Source, lead_ins: dict[str, str]) -> str:
    """Empty if the entry is only a note or a heading."""
    lead_in = "" if entry.is_exact else lead_ins.get(entry.language or source.language, "")
    line = entry.text.translate(INVISIBLE).strip()
    if not entry.is_exact:
        line = line[marker.end() :] if (marker := re.match(LIST_MARKER, line)) else line
        if re.match(r"#+(?:\s|$)", line) or _is_heading(line, lead_in):
            return ""
    if not line:
        return ""
    opening = max(
        (len(words) + 1 for words in lead_ins.values() if line.startswith(words)), default=0
    )
    place = f"{source.name} {entry.where}: the card"
    try:
        return made_whole(read_words(line, place, longest=opening + MAX_CARD_LENGTH), lead_in)
    except BadInput as error:
        raise BadCard(str(error), line) from None


def _is_heading(line: str, lead_in: str) -> bool:
    """The lead-in by itself, as it stands above a list of fragments."""
    return 0 <= len(line) - len(lead_in) <= 4 and bool(lead_in) and fold(line) == fold(lead_in)
