"""A few checksums of where a game stands, to tell whether its moves still lead there.

Only numbers count, since words change with the language and names with a rename. A field that an
edit has added or removed is left out of the comparison, but a renamed one must keep its value.
"""

from collections.abc import Iterator, Mapping
from zlib import crc32

from msgspec import Struct

from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Over

Fingerprint = dict[str, int]


def fingerprint(game: Game) -> Fingerprint:
    prompt, seats = game.prompt(), range(len(game.seats))
    parts: dict[str, object] = {"standing()": [[*game.standing(seat).values()] for seat in seats]}
    parts |= _fields(game)
    if not isinstance(prompt, Over):
        parts["prompt()"] = [crc32(type(prompt).__name__.encode()), prompt.seat]
    found = ((name, _numbers(part)) for name, part in parts.items())
    return {name: crc32(numbers.encode()) for name, numbers in found if numbers}


def agree(one: Mapping[str, int], other: Mapping[str, int]) -> bool:
    both = one.keys() & other.keys()
    own, others = ({marks[name] for name in marks.keys() - both} for marks in (one, other))
    return all(one[name] == other[name] for name in both) and (own <= others or others <= own)


def _fields(state: Struct, within: str = "") -> Iterator[tuple[str, object]]:
    for name in state.__struct_fields__:
        if isinstance(value := getattr(state, name), Struct):
            yield from _fields(value, f"{within}{name}.")
        elif name != "news":
            yield within + name, value


def _numbers(value: object) -> str:
    if value is None or isinstance(value, int | float):
        return repr(value)
    if isinstance(value, Struct):
        value = [field for _, field in _fields(value)]
    if isinstance(value, Mapping):
        value = {_numbers(item) for item in value.items()}
    elif isinstance(value, set | frozenset):
        value = set(map(_numbers, value))
    elif isinstance(value, list | tuple):
        return f"({' '.join(_numbers(part) for part in value if not isinstance(part, str))})"
    return " ".join(sorted(value)) if isinstance(value, set) else ""
