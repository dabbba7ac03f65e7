"""Lists that have each card in several languages."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from firmware_host.errors import BadInput
from firmware_host.games.oddshot.decks.labels import CARDS, folded
from firmware_host.games.oddshot.decks.source import Source
from firmware_host.language import ENGLISH

# As in "de", "en-US", "zh_Hans" and "text_de".
CODE = rf"(?:(?:{'|'.join(CARDS)})[-_ ]?)?([a-z]{{2}})(?:[-_](?:[a-z]{{2}}|\d{{3}}|han[st]))?"
NOT_CODES = ("id", "no", "nr", "pg")
NAMES = {"english": "en", "german": "de", "deutsch": "de", "spanish": "es", "español": "es"}
LANGUAGE_FIELDS = ("lang", "language", "locale", "sprache", "idioma")

Row = TypeVar("Row")


@lru_cache(1000)
def language_named(label: str) -> str:
    """Its code, or nothing if the label is no language."""
    found = re.fullmatch(CODE, label.strip().lower())
    return found[1] if found and found[1] not in NOT_CODES else NAMES.get(folded(label), "")


def is_understood(codes: Collection[str], source: Source) -> bool:
    return source.language in codes or ENGLISH in codes


def best_language(codes: Collection[str], where: str, source: Source) -> str:
    """The box's, or else English, or else the only one."""
    for code in (source.language, ENGLISH, *(codes if len(codes) == 1 else ())):
        if code in codes:
            return code
    raise BadInput(
        f"{source.name} {where}".strip() + f" is in {', '.join(list(codes)[:8])}, but not in the "
        f"box's language, {source.language}. Add that, or keep just one language."
    )


def stated_language(fields: Mapping[str, object]) -> str:
    stated = (value for key, value in fields.items() if folded(key) in LANGUAGE_FIELDS)
    return language_named(label) if isinstance(label := next(stated, ""), str) else ""


def in_one_language(
    rows: Sequence[tuple[str, Row]], where: str, source: Source
) -> list[tuple[str, Row]]:
    """Of rows that each come with their language, those in the best one or in none."""
    codes = dict.fromkeys(code for code, _ in rows if code)
    best = best_language(codes, where, source) if codes else ""
    return [(code, row) for code, row in rows if code in ("", best)]
