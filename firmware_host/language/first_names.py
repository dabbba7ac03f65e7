"""Guessing how a first name goes on, from names/, so that the button needs fewer presses."""

import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path
from string import ascii_lowercase

from firmware_host.language import language

NAMES = Path(__file__).parent / "names"


def completion(begun: str) -> str | None:
    """The likeliest name that begins so, less those passed over on the way. It supplies accents."""
    offered: list[str | None] = []
    for length in range(1, len(begun) + 1):
        plain, passed = _plain(begun[:length]), {*offered, begun[:length]}
        found = (name for name, its in _names(language()) if its.startswith(plain))
        offered.append(next((name for name in found if name not in passed), None))
    return offered[-1] if offered else None


def is_common(name: str) -> bool:
    return any(name == known for known, _ in _names(language()))


def likely_letters(begun: str, most: int) -> str:
    """Those that follow all of it in some name come first, then those that follow its end."""
    plain, votes = f"^{_plain(begun)}", Counter(ascii_lowercase)
    for place, (_, name) in enumerate(_names(language())):
        for weight, ending in ((10**6, plain), (10**3, plain[-2:]), (10**2, plain[-1:])):
            if letter := f"^{name}".partition(ending)[2][:1]:
                votes[letter] += weight * 100 // (place + 20)
    return "".join(letter for letter, _ in votes.most_common(most)).upper()


@cache
def _names(code: str) -> list[tuple[str, str]]:
    """This language's and then the others', each with its plain spelling."""
    files = sorted(NAMES.glob("*.txt"), key=lambda file: (file.stem != code, file.stem))
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    names = dict.fromkeys(name for line in lines if line[:1] != "#" for name in line.split())
    return [(name, _plain(name)) for name in names]


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
