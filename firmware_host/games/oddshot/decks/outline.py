"""The cards in JSON's or YAML's lists and objects, however they are grouped."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from firmware_host.errors import BadInput
from firmware_host.games.oddshot.decks.card_tables import MOST_COLUMNS, SAMPLED, text_column
from firmware_host.games.oddshot.decks.fragments import opens_as_a_card
from firmware_host.games.oddshot.decks.labels import GROUPS, folded, names_a_note, names_cards
from firmware_host.games.oddshot.decks.source import Candidate, Source
from firmware_host.games.oddshot.decks.translations import (
    best_language,
    in_one_language,
    is_understood,
    language_named,
    stated_language,
)
from firmware_host.language import ENGLISH
from firmware_host.settings.reading.values import shown

DEEPEST = 20
MOST_VALUES = 200_000
LETTERS_IN_A_VALUE = 100  # a longer text counts as several, or an alias could repeat it for free
TOO_DEEP = f"is nested too deeply. Keep it to {DEEPEST} levels."
TOO_MUCH = f"has too many values, counting each use of an alias. Keep it to {MOST_VALUES:,}."
GAMES = ("neverhaveiever", "mostlikely")

Object = dict[str, Any]


def outline_entries(outline: object, source: Source) -> Iterator[Candidate]:
    _check_size(outline, source)
    if isinstance(outline, dict) and not _card_keys(outline):  # a lone list may have any name
        lists = [value for value in outline.values() if isinstance(value, list)]
        outline = lists[0] if len(lists) == 1 else outline
    return _entries(outline, "", "", source)


def _check_size(outline: object, source: Source) -> None:
    level, left = [outline], MOST_VALUES
    for _ in range(DEEPEST + 1):
        level = list(islice(chain.from_iterable(map(_inside, level)), left + 1))
        left -= sum(1 + len(v) // LETTERS_IN_A_VALUE if isinstance(v, str) else 1 for v in level)
        if left < 0:
            raise BadInput(f"{source.name} {TOO_MUCH}")
    if level:
        raise BadInput(f"{source.name} {TOO_DEEP}")


def _inside(node: object) -> Iterable[object]:
    return node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()


def _entries(node: object, where: str, language: str, source: Source) -> Iterator[Candidate]:
    if isinstance(node, str):
        yield Candidate(where.strip(), node, language)
    elif isinstance(node, list):
        yield from _list_entries(node, where, language, source)
    elif not isinstance(node, dict):
        raise BadInput(f"{source.name}{where} has no text. Write it like the others.")
    elif texts := _translations(node, source):
        code = best_language(texts, where.strip(), source)
        yield from _entries(texts[code], where, code, source)
    else:
        for key in _for_this_deck(_card_keys(node), source):
            yield from _entries(node[key], f"{where} {shown(key)}", language, source)


def _list_entries(
    items: list[Any], where: str, language: str, source: Source
) -> Iterator[Candidate]:
    if _are_rows(items):
        items = [{f"column {at}": cell for at, cell in enumerate(row, 1)} for row in items]
    objects = [item for item in items if isinstance(item, dict)]
    are_records = all(_is_record(item, source) for item in objects)
    are_records &= not any(isinstance(item, list) for item in items)
    field = _text_field(objects[:SAMPLED], source) if objects and are_records else None
    numbered = [
        (stated_language(item) if isinstance(item, dict) else "", (number, item))
        for number, item in enumerate(items, 1)
    ]
    for code, (number, item) in in_one_language(numbered, where.strip(), source):
        if isinstance(item, dict) and field is not None:
            item = item.get(field)
        elif isinstance(item, dict) and _is_record(item, source):  # a title among the groups?
            item = {key: value for key, value in item.items() if names_cards(key)}
        yield from _entries(item, f"{where} entry {number}", code or language, source)


def _are_rows(items: list[Any]) -> bool:
    """Lists of one length, as a spreadsheet exports them, with a column of numbers or labels."""
    if len(items) < 2 or not all(isinstance(r, list) and len(r) == len(items[0]) for r in items):
        return False
    columns = (list(column) for column in zip(*items[:SAMPLED], strict=True))
    return len({_has_sentences(column) for column in columns}) == 2


def _is_record(item: Object, source: Source) -> bool:
    """One card with its details, as opposed to a group of cards or one in several languages."""
    named = [value for key, value in item.items() if names_cards(key)]
    if any(isinstance(value, list | dict) for value in named) or _translations(item, source):
        return False
    inner = [item[key] for key in _card_keys(item) if not isinstance(item[key], str)]
    if named and not any(map(opens_as_a_card, _texts(inner))):
        return not inner or folded(str(named[0])) != folded(source.lead_in)
    own = {key: value for key, value in item.items() if isinstance(value, str)}
    if not _has_sentences(inner):
        return not inner or _has_sentences(list(own.values()))
    return max(map(len, _texts(own)), default=0) > max(map(len, _texts(inner)))


def _text_field(records: list[Object], source: Source) -> str | None:
    keys = list(dict.fromkeys(key for record in records for key in record))[:MOST_COLUMNS]
    columns = [[r[key] for r in records if isinstance(r.get(key), str)] for key in keys]
    return keys[text_column(keys, columns, source.name)] if keys else None


def _translations(node: Object, source: Source) -> Object:
    """By language, if that is what its keys are. A plain "text" beside them is the English."""
    more = node.get("translations")
    texts: Object = {}
    for key, value in chain(node.items(), more.items() if isinstance(more, dict) else ()):
        if (code := language_named(key)) and any(_texts(value)):
            texts.setdefault(code, value)
    others = [key for key in _card_keys(node) if not language_named(key)] if texts else []
    for key in filter(names_cards, others):
        if not any(isinstance(text, type(node[key])) for text in texts.values()):
            return {}  # they translate a group's title
        texts.setdefault(ENGLISH, node[key])
    return texts if is_understood(texts, source) or not others else {}


def _card_keys(node: Object) -> list[str]:
    """Those that are named for cards, or else hold lists, or else hold sentences."""
    parts = {k: v for k, v in node.items() if not _is_note(k, v) and any(_texts(v))}
    named = [key for key in parts if names_cards(key)]
    lists = dict.fromkeys(key for key, value in parts.items() if any(_listed_texts(value)))
    if any(key in lists for key in named):
        return [key for key in lists if names_cards(key) or _has_sentences(parts[key])]
    groups = [key for key, value in parts.items() if isinstance(value, dict)]
    if sure := [key for key in named if key in groups or opens_as_a_card(parts[key])]:
        return sure
    if lists and (not named or _has_sentences([parts[key] for key in lists])):
        return list(lists)
    return named[:1] or groups or [key for key, value in parts.items() if _has_sentences(value)]


def _for_this_deck(keys: list[str], source: Source) -> list[str]:
    """One file can have the cards of both games, each under its name."""
    by_game = {game: [key for key in keys if game in folded(key)] for game in GAMES}
    own = next((by_game[game] for game in GAMES if game in folded(source.lead_in)), keys)
    return own if all(by_game.values()) else keys


def _is_note(key: str, value: object) -> bool:
    flat = [*_inside(value)] or [value]
    is_flat = all(not isinstance(part, list | dict) for part in flat)
    if not (names_a_note(key) or (is_flat and folded(key) in GROUPS)):
        return False
    return not any(isinstance(part, str) and opens_as_a_card(part) for part in flat)


def _texts(node: object) -> Iterator[str]:
    """All that could be a card."""
    if isinstance(node, str):
        yield from [node] if any(map(str.isalpha, node)) else []
    for part in _without_notes(node):
        yield from _texts(part)


def _listed_texts(node: object) -> Iterator[str]:
    if isinstance(node, list):
        return _texts(node)
    return chain.from_iterable(map(_listed_texts, _without_notes(node)))


def _without_notes(node: object) -> Iterable[object]:
    if isinstance(node, dict):
        return (value for key, value in node.items() if not _is_note(key, value))
    return _inside(node)


def _has_sentences(node: object) -> bool:
    """Chinese has no spaces, so any text that is not ASCII will do."""
    return any(" " in text.strip() or not text.isascii() for text in _texts(node))
