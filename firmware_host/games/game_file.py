"""Loads a game that is one Python file. docs/adding-a-game.md gives the recipe."""

import re
import sys
import traceback
from collections.abc import Collection
from pathlib import Path
from types import ModuleType

import msgspec

from firmware_host.errors import BadInput
from firmware_host.games.entry import Entry
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Prompt
from firmware_host.rules.seats import MAX_PLAYERS, fill_names
from firmware_host.screen import plain
from firmware_host.settings.reading.text import read_text

MAX_BYTES = 1_000_000
MUSTS = ("start", "prompt", "advance", "skip_turn", "standing", "how_to_play")


class Unfit(Exception):
    """The file runs, but is no game."""


def load_game(path: Path, taken_names: Collection[str]) -> Entry:
    source = read_text(path, what="game", limit=MAX_BYTES)
    module = ModuleType(f"tablebox_game_{path.stem}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # where msgspec looks up its annotations
    try:
        exec(compile(source, path, "exec"), vars(module))
        rules = _rules_in(module, taken_names)
        _try_out(rules)
    except (Exception, SystemExit) as error:
        why = str(error) if isinstance(error, Unfit) else _described(error)
        place = f"{path.name} line {_line_of(error, path, source)}"
        raise BadInput(f"{place}: {why}. Mend it, or take it out of games.") from None
    return Entry(rules, getattr(module, "draw", plain.draw))


def _rules_in(module: ModuleType, taken_names: Collection[str]) -> type[Game]:
    classes = (value for value in vars(module).values() if isinstance(value, type))
    games = [c for c in classes if issubclass(c, Game) and c.__module__ == module.__name__]
    if len(games) != 1:
        raise Unfit(f"the file needs one subclass of Game, not {len(games)}")
    [rules] = games
    name, title = getattr(rules, "name", None), getattr(rules, "title", None)
    if not (isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9_]*", name)):
        raise Unfit('the game needs a name in small letters, like name = "pig"')
    if not (isinstance(title, str) and title):
        raise Unfit('the game needs a title, like title = "Pig"')
    rules.kind = vars(rules).get("kind", name)
    if name in taken_names or rules.kind in taken_names:
        raise Unfit(f"the name {name} is taken")
    if not 1 <= rules.min_players <= rules.max_players <= MAX_PLAYERS:
        raise Unfit(f"min_players and max_players go from 1 to {MAX_PLAYERS}")
    for must in MUSTS:
        if next(c for c in rules.__mro__ if must in vars(c)) is Game:
            raise Unfit(f"the game has no {must}()")
    return rules


def _try_out(rules: type[Game]) -> None:
    """Start a game as the box would, so that the commonest slips show now and not at the table."""
    try:
        options = rules.options_type()
    except TypeError:
        raise Unfit(f"every field of {rules.options_type.__name__} needs a default") from None
    options = msgspec.convert(msgspec.to_builtins(options), rules.options_type)
    game = rules.start(rules.seating(fill_names((), rules.min_players)), options)
    if not isinstance(game, rules) or not isinstance(game.prompt(), Prompt):
        raise Unfit("start() must return the game, and prompt() a prompt")
    game.ranking()
    game.how_to_play()


def _described(error: BaseException) -> str:
    reason = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {reason[:200].rstrip('.')}"


def _line_of(error: BaseException, path: Path, source: str) -> int:
    """Where it was raised, or else where the game's class begins."""
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return error.lineno or 1
    calls = traceback.extract_tb(error.__traceback__)
    lines = [call.lineno for call in calls if call.filename == str(path) and call.lineno]
    heading = re.search(r"(?m)^class \w+\(.*Game\b", source)
    return lines[-1] if lines else source.count("\n", 0, heading.start() if heading else 0) + 1
