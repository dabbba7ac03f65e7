"""A deck in YAML. It is built from the parser's events, so no tag runs and "no" stays a word."""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from firmware_host.errors import BadInput
from firmware_host.games.oddshot.decks.labels import names_cards
from firmware_host.games.oddshot.decks.outline import (
    DEEPEST,
    MOST_VALUES,
    TOO_DEEP,
    TOO_MUCH,
    outline_entries,
)
from firmware_host.games.oddshot.decks.source import Candidate, Source

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
NOTHING = ("~", "null", "Null", "NULL", "true", "True", "false", "False")
# People write cards without quotes, where YAML would cut them at a colon or a "#", or give up.
UNQUOTED = r"""(?mx)
      ^ (?P<indent> [ ]*+ ) [^\n#]* [ ] [|>] [-+\d]* [ ]*+ \n (?: (?P=indent) [ ] .* \n | \n )*+
    | ^ (?P<before> [ ]*+ (?: -[ ]++ (?: [\w<-]++:[ ]++ )?+ | [\w-]++:[ ]++ ) )
      (?P<card> (?: \{player\} | \[[^]\n]*+\][ ]*+\w | \*++[^*\n]++\* | (?<=-[ ])\#\S | \#\d | @
                  | (?P<quote>["']) [^"'\\\n]*+ (?P=quote) [ ]++ \w
                  | [^-\s"'\[{&*!|>\#] (?: (?![ ]\#[ ]) . ){0,999}?
                    (?: :[ ]++[^\s\[|>&\#] | [ ]\#[^\s\#] ) )
                .*? ) (?: [ ]\#[ ] .* )? $
"""


def yaml_entries(text: str, source: Source) -> Iterator[Candidate]:
    text = re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(2), text)
    errors = []
    for spelling in dict.fromkeys([re.sub(UNQUOTED, _quoted, text), text]):
        try:
            documents = _documents(spelling, source)
        except yaml.YAMLError as error:
            errors.append(error)
        else:
            return outline_entries(documents[0] if len(documents) == 1 else documents, source)
    raise BadInput(f"{source.name} {_explained(errors[0])}")


def _explained(error: yaml.YAMLError) -> str:
    if not isinstance(error, yaml.MarkedYAMLError):
        return "has a control character. Retype it."
    if "nesting depth" in str(error.problem):
        return TOO_DEEP
    # An unclosed quote is noticed only at the end of the file.
    mark = error.context_mark if "scanning" in str(error.context) else error.problem_mark
    return (
        f"line {mark.line + 1 if mark else 1} is not valid YAML. "
        'Line it up with the others, or put its text in "quotes".'
    )


def _quoted(line: re.Match[str]) -> str:
    if not line["card"]:
        return line[0]
    return line["before"] + "'" + line["card"].replace("'", "''") + "'"


def _documents(text: str, source: Source) -> list[Any]:
    """An alias shares its anchor's value, so nothing is multiplied before it can be counted."""
    anchors: dict[str | None, Any] = {}
    opened: list[tuple[Any, list[Any]]] = [(None, [])]
    for count, event in enumerate(yaml.parse(text, LOADER)):
        if len(opened) > DEEPEST + 1 or count > 2 * MOST_VALUES:
            raise BadInput(f"{source.name} {TOO_DEEP if count <= 2 * MOST_VALUES else TOO_MUCH}")
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event, []))
        elif isinstance(event, yaml.CollectionEndEvent):
            start, parts = opened.pop()
            is_list = isinstance(event, yaml.SequenceEndEvent)
            anchors[start.anchor] = _list(parts) if is_list else _object(parts)
            opened[-1][1].append(anchors[start.anchor])
        elif isinstance(event, yaml.ScalarEvent):
            anchors[event.anchor] = (
                "" if not event.style and event.value in NOTHING else event.value
            )
            opened[-1][1].append(anchors[event.anchor])
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise BadInput(
                    f"{source.name} uses *{event.anchor} before it is set. Set it first."
                )
            opened[-1][1].append(anchors[event.anchor])
    return [document for document in opened[0][1] if document]


def _list(items: list[Any]) -> list[Any]:
    """Among plain cards, "Truth: who snores?" is one more."""
    if not any(item and isinstance(item, str) for item in items):
        return items
    return [
        _rejoined(item) if isinstance(item, dict) and len(item) == 1 else item for item in items
    ]


def _rejoined(item: dict[str, Any]) -> Any:
    [(key, value)] = item.items()
    return f"{key}: {value}" if isinstance(value, str) and not names_cards(key) else item


def _object(parts: list[Any]) -> dict[str, Any]:
    """A repeated key adds to the first, where YAML would drop cards."""
    repeats: dict[str, list[Any]] = {}
    for key, value in zip(parts[::2], parts[1::2], strict=True):
        if isinstance(key, str) and key != "<<":  # what is merged in is only ever details
            repeats.setdefault(key, []).append(_lines(value))
    return {key: values[0] if len(values) == 1 else values for key, values in repeats.items()}


def _lines(value: Any) -> Any:
    """A block of text is a list if its lines all begin alike, and else one wrapped card."""
    if not isinstance(value, str) or len(value) > 200_000 or "\n" not in value.strip():
        return value
    lines = [line for line in value.split("\n") if line]
    return lines if len({line[0].islower() for line in lines}) == 1 else value
