"""The user's settings laid over the shipped defaults, with the board and decks read in."""

import tomllib
from pathlib import Path
from typing import Any

from msgspec import structs

from firmware_host.errors import BadInput
from firmware_host.rules.oddshot.board import Board
from firmware_host.settings.boards import read_board
from firmware_host.settings.conflicts import conflicts
from firmware_host.settings.fields import Field, read_field
from firmware_host.settings.schema import Settings
from firmware_host.settings.shipped import SHIPPED, locate
from firmware_host.settings.toml_file import read_toml
from firmware_host.settings.values import read_keys

DEFAULTS = SHIPPED / "box.toml"
TABLE_TRAVEL = 360.0

Table = dict[str, Any]


def load_settings(path: Path | None) -> Settings:
    """Read a settings file, which holds only what differs. None gives the defaults."""
    defaults = tomllib.loads(DEFAULTS.read_text(encoding="utf-8"))
    source = path or DEFAULTS
    typed = read_toml(path, what="settings file") if path else {}
    given = _spell_keys(typed, defaults, source)
    settings: Settings = _build(Settings, defaults, given, source)
    if settings.pointer.layout == "table" and "travel" not in given["pointer"]:
        pointer = structs.replace(settings.pointer, travel=TABLE_TRAVEL)
        settings = structs.replace(settings, pointer=pointer)
    if conflict := next(conflicts(settings), None):
        raise BadInput(f"{source.name}: {conflict}")
    return settings


def load_board(name_or_path: str, relative_to: Path) -> Board:
    """Read a shipped board, or a file whose path starts from the folder `relative_to`."""
    return read_board(locate(name_or_path, "boards", relative_to))


def _spell_keys(typed: Table, defaults: Table, source: Path) -> Table:
    """The user's keys as the defaults spell them, with every section present."""
    sections = {name: keys for name, keys in defaults.items() if isinstance(keys, dict)}
    homes = {key: "above the first [section]" for key in defaults if key not in sections}
    for section, keys in sections.items():
        for key in keys:
            homes[key] = f"{homes[key]} or [{section}]" if key in homes else f"under [{section}]"
    given = read_keys(typed, defaults, f"{source.name}:", homes)
    for section, keys in sections.items():
        place = f"{source.name}: [{section}]"
        given[section] = read_keys(given.get(section, {}), keys, place, homes)
    return given


def _build(struct: Any, defaults: Table, given: Table, source: Path, section: str = "") -> Any:
    values = {}
    for key, kind in struct.__annotations__.items():
        if isinstance(defaults[key], dict):
            values[key] = _build(kind, defaults[key], given[key], source, key)
            continue
        name, label = (f"{section}.{key}", f"[{section}] {key}") if section else (key, key)
        field = Field(given.get(key, defaults[key]), kind, f"{source.name}: {label}", source.parent)
        values[key] = read_field(name, field)
    return struct(**values)
