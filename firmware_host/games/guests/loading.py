"""Loads a game from one Python file, or from a room: a folder with an `__init__.py`."""

import ast
import re
import sys
from collections.abc import Collection
from functools import partial
from importlib.machinery import FileFinder, SourceFileLoader
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType

import msgspec
from msgspec.structs import replace

from firmware_host.errors import GameFault
from firmware_host.games.door.description import Description
from firmware_host.games.door.entry import Entry, descriptions_in, fetch_part
from firmware_host.games.guests.expectations import Unfit
from firmware_host.games.guests.guard import Guard
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import must_be
from firmware_host.rules.seats import MAX_PLAYERS, fill_names
from firmware_host.settings.reading.text import read_text
from firmware_host.table.match.offer import FirstQuestion

MAX_BYTES = 1_000_000
LOADING_TIME = 5.0  # seconds, since it may import a large library
MUSTS = ("start", "prompt", "advance", "skip_turn", "standing", "how_to_play")
FUNCTIONS = ("options", "is_offered", "reminders", "reworded")
# What the box asks of every game, and a field of the same name would hide.
RESERVED = {"kind", *(name for name in vars(Game) if callable(getattr(Game, name)))}
RESERVED -= {"latest", "leaders", "say", "pass_turn", "grant", "add_player"}

_loads = count()


class Guest:
    """A file that the settings name. If it has a `fault`, it has no `entries`."""

    def __init__(self, path: Path, taken_names: Collection[str], source: str | None = None) -> None:
        path = path / "__init__.py" if path.is_dir() else path
        source = _read(path) if source is None else source
        self.guard = Guard(path)
        self.entries: tuple[Entry, ...] = ()
        self.fault: GameFault | None = None
        if heading := re.search(r"(?m)^(class \w+\(.*Game\b|GAME\b)", source):
            self.guard.line += source.count("\n", 0, heading.start())
        try:
            self.entries = self.guard.call(self._load, source, taken_names, seconds=LOADING_TIME)
            self.name = self.entries[0].rules.name
        except GameFault as fault:
            # Its settings and its saved games go by the name that it would have had.
            named = re.search(r"""(?m)^ +name\b[^=\n]*= *["'](\w+)""", source)
            room = path.parent if path.name == "__init__.py" else path
            self.fault, self.name = fault, named[1] if named else room.stem

    def _load(self, source: str, taken_names: Collection[str]) -> tuple[Entry, ...]:
        path = self.guard.path
        module = ModuleType(f"tablebox_game_{next(_loads)}")
        module.__file__ = str(path)
        if path.name == "__init__.py":
            module.__path__, module.__package__ = [room := str(path.parent)], module.__name__
            sys.path_importer_cache[room] = FileFinder(room, (_RoomLoader, [".py"]))
        sys.modules[module.__name__] = module  # where msgspec looks up its annotations
        exec(_compiled(source, path), vars(module))
        if not hasattr(module, "GAME"):
            vars(module)["GAME"] = Description(
                _rules_in(module), draw=getattr(module, "draw", None)
            )
        must_be(Description, "GAME", descriptions := descriptions_in(module))
        return tuple(self._admit(description, module, taken_names) for description in descriptions)

    def _admit(self, description: Description, room: ModuleType, taken: Collection[str]) -> Entry:
        guard = self.guard
        _check_rules(description.rules, taken)
        for translations in description.words.values():
            must_be(str, "A translation", translations.values())
        if description.first_question is not None:
            must_be(FirstQuestion, "first_question", [description.first_question])
        guard.watch_rules(description.rules)
        description = replace(
            description,
            draw=description.draw or getattr(room, "draw", None),
            **{
                n: guard.guarding(own)
                for n in FUNCTIONS
                if (own := getattr(description, n)) is not None
            },
        )
        fetch = partial(guard.call, fetch_part, description, room, seconds=LOADING_TIME)
        _try_out(entry := Entry(description, lambda field: guard.watch_part(fetch(field))))
        return entry


class _RoomLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return _compiled(_read(Path(self.path)), Path(self.path))


def _read(path: Path) -> str:
    return read_text(path, what="game", limit=MAX_BYTES)


def _compiled(source: str, path: Path) -> CodeType:
    """A bare `except:` in an endless loop would swallow the watchdog's call to stop."""
    for node in ast.walk(tree := ast.parse(source, path)):
        if isinstance(node, ast.ExceptHandler) and node.type is None:
            node.type = ast.copy_location(ast.Name("Exception", ast.Load()), node)
    return compile(tree, path, "exec", dont_inherit=True)


def _rules_in(module: ModuleType) -> type[Game]:
    classes = (value for value in vars(module).values() if isinstance(value, type))
    games = [c for c in classes if issubclass(c, Game) and c.__module__ == module.__name__]
    if len(games) != 1:
        raise Unfit(f"the file needs one subclass of Game, not {len(games)}")
    return games[0]


def _check_rules(rules: type[Game], taken_names: Collection[str]) -> None:
    if not (isinstance(rules, type) and issubclass(rules, Game)):
        raise Unfit("a description begins with a subclass of Game")
    if hidden := RESERVED.intersection(rules.__struct_fields__):
        raise Unfit(f"the box uses the name {min(hidden)}, so call that field something else")
    name, title = getattr(rules, "name", None), getattr(rules, "title", None)
    if not (isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9_]*", name)):
        raise Unfit('the game needs a name in small letters, like name = "pig"')
    if not (isinstance(title, str) and title.encode()):
        raise Unfit('the game needs a title, like title = "Pig"')
    must_be(str, "kind", [kind := vars(rules).get("kind", name)])
    if name in taken_names or kind in taken_names:
        raise Unfit(f"the name {name if name in taken_names else kind} is taken")
    rules.kind = kind
    limits = (rules.min_players, rules.max_players)
    if not (all(type(n) is int for n in limits) and 1 <= limits[0] <= limits[1] <= MAX_PLAYERS):
        raise Unfit(f"min_players and max_players go from 1 to {MAX_PLAYERS}")
    for must in (*MUSTS, *["add_player"] * bool(rules.takes_latecomers)):
        if next(c for c in rules.__mro__ if must in vars(c)) is Game:
            raise Unfit(f"the game has no {must}()")


def _try_out(entry: Entry) -> None:
    """Offer and start a game as the box would, so that slips show now and not in a menu or play."""
    rules = entry.rules
    if any(field.required for field in msgspec.structs.fields(entry.section)):
        raise Unfit(f"every field of {entry.section.__name__} needs a default")
    entry.description.is_offered(section := entry.section())
    must_be(str, "A title", [rules.titled(), rules.record_title(rules.title)])
    stored = msgspec.json.encode(options := entry.options_from(section))
    if msgspec.json.decode(stored, type=rules.options_type) != options:
        raise Unfit("the options must read back from JSON as they are. Check their types")
    rules.start(rules.seating(fill_names((), rules.min_players)), options).how_to_play()
