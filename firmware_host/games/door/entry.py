"""A game that has come in: its description, with each part fetched when it is first asked for."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from types import ModuleType
from typing import Any, ClassVar, TypeVar

import msgspec
from msgspec import Struct

from firmware_host.games.door.description import Description
from firmware_host.rules.player import Player
from firmware_host.screen.canvas import Canvas
from firmware_host.settings.schema import Settings
from firmware_host.table.match.offer import Offer
from firmware_host.table.view import Play


class GamePart:
    """The default of one part, which a game subclasses."""

    field: ClassVar[str]  # of the description


Kind = TypeVar("Kind", bound=GamePart)
Fetch = Callable[[str], Any]


class Entry:
    def __init__(self, description: Description, fetch: Fetch) -> None:
        """`fetch` gives the part in a field of the description, ready to use, or None."""
        self.description, self.rules, self._fetch = description, description.rules, cache(fetch)
        self.section = description.settings or self.rules.options_type
        self.rules.own_words = description.words

    def part(self, kind: type[Kind]) -> Kind:
        own: Kind | None = self._fetch(kind.field)
        return own or kind()

    def player(self) -> Player | None:
        own: Player | None = self._fetch("player")
        return own

    def draw(self, canvas: Canvas, play: Play) -> object:
        own = self._fetch("draw")
        return own(canvas, play) if own else False

    def options(self, settings: Settings) -> Struct:
        return self.options_from(settings.of_game[self.rules.name])

    def options_from(self, section: Struct) -> Struct:
        if self.description.options:
            return self.description.options(section)
        return msgspec.convert(section, self.rules.options_type, from_attributes=True)

    def is_offered(self, settings: Settings) -> bool:
        return self.description.is_offered(settings.of_game[self.rules.name])

    def offer(self, settings: Settings) -> Offer:
        description = self.description
        return Offer(
            self.rules,
            partial(self.options, settings),
            description.reminders(settings.of_game[self.rules.name]),
            description.first_question,
            has_player=description.player is not None,
        )

    def reworded(self, options: Struct, settings: Settings) -> Struct:
        reword = self.description.reworded
        return reword(options, settings.of_game[self.rules.name]) if reword else options


def descriptions_in(room: ModuleType) -> tuple[Description, ...]:
    """There are several if the settings choose among rules of one name."""
    found = room.GAME
    return found if isinstance(found, tuple) else (found,)


def fetch_part(description: Description, room: ModuleType, field: str) -> Any:
    part = getattr(description, field)
    if isinstance(part, str):
        module, _, name = part.partition(":")
        part = getattr(import_module(module, room.__name__), name)
    return part() if isinstance(part, type) else part
