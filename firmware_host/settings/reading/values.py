"""Keys and values as people type them, read against the types that they should have.

A value has a few possible readings ("17" is 17, "Yes" is true), and the first that its type
accepts is taken. `place` is how a message names the spot, such as "box.toml: [pins] led".
"""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from firmware_host.errors import BadInput
from firmware_host.settings.printable import is_harmless

YES = ("true", "yes", "on", "y", "1")
NO = ("false", "no", "off", "n", "0")
OFF = ("false", "no", "off", "none", "never")
SPELLINGS = {"color": "colour"}
DASHES = str.maketrans("−–—‑", "----")
# In "boards\new.toml", TOML has already taken the \n for a newline.
WINDOWS_SEPARATORS = str.maketrans(
    {"\\": "/", "\b": "/b", "\f": "/f", "\n": "/n", "\r": "/r", "\t": "/t"}
)
INVISIBLE = str.maketrans("", "", "\u00ad\u200b\u200e\u200f\u2060")
MAX_SHOWN = 30
# Normalising takes time that grows with the square of a run of accents, so length comes first.
MAX_FOLDED = 200
MOST_PARTS_OF_A_LETTER = 4


def fold(word: str) -> str:
    """Drop what does not tell keys or choices apart: case, spaces and punctuation."""
    plain = unicodedata.normalize("NFKC", word[:MAX_FOLDED]).casefold().replace("&", "and")
    folded = "".join(filter(str.isalnum, plain))
    return SPELLINGS.get(folded, folded)


def match(word: str, known: Collection[str]) -> str | None:
    """The known key or choice that `word` is a way of writing."""
    if word in known:
        return word
    folded = fold(word)
    return next((name for name in known if fold(name) == folded), None)


def suggest(word: str, known: Collection[str]) -> str:
    guess = closest(word, known)
    return f"Did you mean {guess}?" if guess else f"Use {either(known)}."


def closest(word: str, known: Collection[str]) -> str | None:
    from difflib import get_close_matches

    names = {fold(name): name for name in known}
    close = get_close_matches(fold(word), names, n=1)
    return names[close[0]] if close else None


def either(options: Collection[str]) -> str:
    *most, last = options or ["nothing"]
    return f"{', '.join(most)} or {last}" if most else last


def shown(value: object) -> str:
    """A value as a message quotes it: short, and harmless to a terminal."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    if isinstance(value, int) and value.bit_length() > 64:
        return "so long a number"
    if not isinstance(value, str):
        return str(value).lower()
    if "://" in value and "@" in value:  # it may hold a password
        return "an address with a login"
    text = "".join(letter if is_harmless(letter) else "?" for letter in value[:MAX_SHOWN])
    return f'"{text}..."' if len(value) > MAX_SHOWN else f'"{text}"'


def read_keys(
    table: object, known: Collection[str], place: str, elsewhere: Mapping[str, str] | None = None
) -> dict[str, Any]:
    """Spell a table's keys as `known` does. `elsewhere` tells where other tables' keys go."""
    if not isinstance(table, dict):
        raise BadInput(f"{place} cannot be {shown(table)}. It holds keys: {either(known)}.")
    values: dict[str, Any] = {}
    for typed, value in table.items():
        key = match(typed, known)
        if key is None:
            if elsewhere and (stray := match(typed, elsewhere)):
                raise BadInput(f"{place} {stray} is misplaced. Put it {elsewhere[stray]}.")
            raise BadInput(f"{place} {shown(typed)} is unknown. {suggest(typed, known)}")
        if key in values:
            raise BadInput(f"{place} {key} is set twice. Keep one.")
        values[key] = value
    return values


def read_value(value: object, kind: Any, place: str, *, also: str = "") -> Any:
    """Read a number, switch or choice of type `kind`. `also` is a word the caller accepts too."""
    for reading in _readings(value, kind):
        with suppress(msgspec.ValidationError):
            return msgspec.convert(reading, kind)
    raise BadInput(
        f"{place} cannot be {shown(value)}. {_cure(value, kind, [also] if also else [])}"
    )


def _cure(value: object, kind: Any, also: list[str]) -> str:
    from firmware_host.settings.reading.cures import accepted

    if isinstance(value, str) and (guess := closest(value, choices(kind) + also)):
        return f"Did you mean {guess}?"
    return f"Use {either(accepted(kind) + also)}."


def _readings(value: object, kind: Any) -> Iterator[object]:
    yield value
    if isinstance(value, str):
        if choice := match(value, choices(kind)):
            yield choice
        value = read_number(value)
        yield value
    if isinstance(value, float) and value.is_integer():
        yield int(value)
    if isinstance(value, str) or value in (0, 1):
        word = str(value).strip().casefold()
        if word in YES + NO:
            yield word in YES


def choices(kind: Any) -> list[str]:
    """The words of a Literal, or of the Literals in a union."""
    if isinstance(kind, str):
        return [kind]
    return [word for part in getattr(kind, "__args__", ()) for word in choices(part)]


def read_number(text: str) -> int | float | str:
    """The number that `text` spells, or else `text`."""
    digits = text.strip().translate(DASHES)
    with suppress(ValueError):
        return int(digits, 0 if digits[:2].lower() in ("0x", "0o", "0b") else 10)
    with suppress(ValueError):
        return float(digits)
    return text


def is_off(value: object) -> bool:
    return value is False or (isinstance(value, str) and value.strip().casefold() in OFF)


def read_string(value: object, place: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise BadInput(f'{place} cannot be {shown(value)}. Use some text in "quotes".')
    return value.strip()


def read_words(value: object, place: str, *, longest: int) -> str:
    """Text for the screen: one line, evenly spaced, with its accents composed."""
    text = " ".join(read_string(value, place).translate(INVISIBLE).split())
    if len(text) <= longest * MOST_PARTS_OF_A_LETTER:
        text = unicodedata.normalize("NFC", text)
    if len(text) > longest:
        raise BadInput(f"{place} is {len(text)} characters long. Cut it to {longest}.")
    if not text.isprintable() and any(unicodedata.category(c) in ("Cc", "Cs") for c in text):
        raise BadInput(f"{place} has a control character. Retype it.")
    return read_string(text, place)


def read_path(text: str, folder: Path) -> Path:
    """An absolute path. Links are not followed, since a device's link moves when replugged."""
    path = Path(text.translate(WINDOWS_SEPARATORS))
    with suppress(RuntimeError, ValueError):  # no such user's home
        path = path.expanduser()
    return (folder / path).absolute()
