"""Words come last: facts become sentences here, in the language that the box is set to.

A message is one whole English sentence with named slots, and its own key in the catalogues.
"""

import re
from collections.abc import Sequence
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

CATALOGUES = Path(__file__).parent / "catalogues"
ENGLISH = "en"

_code, _catalogue = ENGLISH, NullTranslations()


def languages() -> list[str]:
    return [ENGLISH, *sorted(file.stem for file in CATALOGUES.glob("*.mo"))]


def language_name(code: str) -> str:
    """In that language, so that it can be found from any other."""
    return catalogue(code).gettext(translatable("English"))


def language() -> str:
    return _code


def speak(code: str) -> None:
    """Use this language from now on, in every thread."""
    global _code, _catalogue
    if code != _code:
        _catalogue, _code = catalogue(code), code


def catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)


def tr(message: str, **slots: object) -> str:
    translated = _catalogue.gettext(message) if message else ""
    return translated.format(**slots) if slots else translated


def trn(one: str, many: str, n: int, **slots: object) -> str:
    """The form that suits the number `n`, which is also a slot."""
    return _catalogue.ngettext(one, many, n).format(n=n, **slots)


def trc(context: str, message: str) -> str:
    """For a word that English uses in two senses. The `context` tells a translator which."""
    return _catalogue.pgettext(context, message)


def translatable(message: str) -> str:
    """Marks a message for the catalogues where it is defined. It goes through `tr` when shown."""
    return message


def listed(names: Sequence[str]) -> str:
    *most, last = names
    both = tr("{names} and {last}")
    if re.match(r"(?i)h?[ií](?![aeo])|y[^aeiouáéíóú]", last):
        both = trc("before an i sound, as in Isabel", "{names} and {last}")
    return both.format(names=", ".join(most), last=last) if most else last
