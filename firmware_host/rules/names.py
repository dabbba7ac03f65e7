"""When two spellings are one name, and when a name is nobody's."""

import re
import unicodedata
from functools import cache

from firmware_host.language import catalogue, languages, tr, translatable

STAND_IN = translatable("Player {number}")
ALIKE = str.maketrans(
    dict.fromkeys("’‘‛ʼʻʹ′´`＇", "'")
    | dict.fromkeys("‐‑–—", "-")
    | dict.fromkeys("\u200c\u200d\ufe0f", "")
)


def name_key(name: str) -> str:
    """Alike for names that differ only in case, kind of apostrophe, spacing or Unicode form."""
    plain = unicodedata.normalize("NFKC", name.translate(ALIKE)).casefold()
    spaced = " ".join(unicodedata.normalize("NFKC", plain).split())
    # A space between letters stays: Dan A is not Dana.
    return re.sub(" ?([-'.]) ?", r"\1", spaced)


def stand_in_name(number: int) -> str:
    return tr(STAND_IN, number=number)


def is_stand_in(name: str) -> bool:
    """Whether this is what the box calls a seat with no name, in any of its languages."""
    return name[-1:].isdigit() and re.sub(r"\d+", "0", name_key(name)) in _stand_ins()


@cache
def _stand_ins() -> set[str]:
    return {name_key(catalogue(code).gettext(STAND_IN).format(number=0)) for code in languages()}
