"""The user's settings laid over the shipped defaults, with the files that they name read in."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import NODEFAULT, Struct, structs, to_builtins

from firmware_host.errors import BadInput
from firmware_host.language import ENGLISH
from firmware_host.settings.conflicts import conflicts
from firmware_host.settings.fields import Field, game_files, read_field
from firmware_host.settings.reading.shipped import SHIPPED
from firmware_host.settings.reading.toml_file import read_toml
from firmware_host.settings.reading.values import match, read_keys
from firmware_host.settings.schema import CoreSettings, Settings, SettingsFile

DEFAULTS = SHIPPED / "box.toml"
TABLE_TRAVEL = 360.0
PUT_BACK = "This file holds every default, so put it back."

Keys = dict[str, Any]
Sections = Mapping[str, type[Struct] | None]  # None is that of a game which did not load


def read_settings(
    path: Path | None, sections_for: Callable[[Sequence[str], Keys], Sections]
) -> Settings:
    """Read a file that holds only what differs; None gives the defaults.

    `sections_for` takes the game files that it names and its keys, and gives the games' sections.
    """
    source = path or DEFAULTS
    typed = read_toml(path, what="settings file") if path else {}
    named: object = next((value for key, value in typed.items() if match(key, ["games"])), [])
    files = game_files(Field(named, None, f"{source.name}: games", source.parent))
    found = sections_for(files, typed)
    sections = {name: section for name, section in found.items() if section}
    typed = {key: it for key, it in typed.items() if not match(key, found.keys() - sections.keys())}
    defaults = _defaults(sections)
    file = SettingsFile(source, _spell_keys(typed, defaults, source), defaults)
    core: Keys = {}
    for key, kind in kinds(CoreSettings).items():
        is_section = isinstance(defaults[key], dict)
        core[key] = _section(file, key, kind) if is_section else read_setting(file, "", key, kind)
    if core["pointer"].layout == "table" and "travel" not in file.given["pointer"]:
        core["pointer"] = structs.replace(core["pointer"], travel=TABLE_TRAVEL)
    games = {name: _section(file, name, kind, core["language"]) for name, kind in sections.items()}
    settings = Settings(**core, of_game=games, file=file)
    if conflict := next(conflicts(settings), None):
        raise BadInput(f"{source.name}: {conflict}")
    return settings


def with_sections(settings: Settings, sections: Mapping[str, type[Struct]]) -> Settings:
    """For games that are loaded later, and of which the file says nothing."""
    file = structs.replace(
        settings.file,
        given=settings.file.given | {name: {} for name in sections},
        defaults=settings.file.defaults
        | {name: _own_defaults(it) for name, it in sections.items()},
    )
    games = {name: section() for name, section in sections.items()}
    return structs.replace(settings, of_game=settings.of_game | games, file=file)


def kinds(section: type[Struct]) -> Keys:
    return {field.name: field.type for field in structs.fields(section)}


def read_setting(
    file: SettingsFile, section: str, key: str, kind: Any, language: str = ENGLISH
) -> Any:
    place = f"{file.path.name}: [{section}] {key}" if section else f"{file.path.name}: {key}"
    return read_field(
        Field(file.typed(section, key), kind, place, file.path.parent, language, file.named)
    )


def _section(file: SettingsFile, name: str, section: type[Struct], language: str = ENGLISH) -> Any:
    values = {k: read_setting(file, name, k, kind, language) for k, kind in kinds(section).items()}
    try:
        return section(**values)
    except Exception as error:  # a game's own check of its options
        raise BadInput(f"{file.path.name}: [{name}] {error}") from None


def _defaults(sections: Mapping[str, type[Struct]]) -> Keys:
    """The shipped file's, and those of the games that it leaves out. People edit it in a clone."""
    place, schema = f"{DEFAULTS}:", kinds(CoreSettings) | dict(sections)
    own = {name: _own_defaults(section) for name, section in sections.items()}
    defaults = own | read_keys(read_toml(DEFAULTS, what="settings file"), schema, place)
    for name, kind in schema.items():
        if name not in defaults:
            raise BadInput(f"{place} {name} is missing. {PUT_BACK}")
        if keys := getattr(kind, "__struct_fields__", ()):
            defaults[name] = read_keys(defaults[name], keys, f"{place} [{name}]")
            if missing := [key for key in keys if key not in defaults[name]]:
                raise BadInput(f"{place} [{name}] {missing[0]} is missing. {PUT_BACK}")
    return defaults


def _own_defaults(section: type[Struct]) -> Keys:
    fields = structs.fields(section)
    is_whole = all(f.default is not NODEFAULT or f.default_factory is not NODEFAULT for f in fields)
    return to_builtins(structs.asdict(section())) if is_whole else {}


def _spell_keys(typed: Keys, defaults: Keys, source: Path) -> Keys:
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
