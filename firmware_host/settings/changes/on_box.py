"""The settings that can be changed on the box, and those changes laid over the file's values.

The schema says which they are: a field marked `OnBox`, or any simple field of a game's section.
A change is always one of the values on offer, so it can name no path, pin or host.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.settings.conflicts import conflicts
from firmware_host.settings.fields import Field, OnBox, Shelf, Value, marker, read_field
from firmware_host.settings.load import kinds, read_setting
from firmware_host.settings.reading.values import match, shown
from firmware_host.settings.schema import CoreSettings, Settings

ROUND_NUMBERS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 250)
ROUND_NUMBERS_ABOVE = (300, 500, 1000, 2000, 3000, 5000, 10_000)
REACH = 5  # a number with no list of its own is offered from a fifth to five times its default


class Change(Struct, frozen=True):
    value: Any  # as it would be typed in the file
    file_said: str  # at the time, so that a later edit of the file can win


class Adjustable(Struct, frozen=True):
    section: str  # empty above the first
    name: str
    kind: Any
    how: OnBox

    @property
    def key(self) -> str:
        return f"{self.section}.{self.name}" if self.section else self.name

    def value_in(self, settings: Settings) -> Any:
        return getattr(settings.by_section(self.section), self.name)

    def in_file(self, settings: Settings) -> Any:
        """The value as the file or the defaults give it, or for a shelf, as they name it."""
        if self.how.shelf is None:
            return read_setting(settings.file, self.section, self.name, self.kind)
        typed = settings.file.typed(self.section, self.name)
        return (isinstance(typed, str) and match(typed, self.how.shelf.shipped)) or typed

    def file_says(self, settings: Settings) -> str:
        given = settings.file.given[self.section] if self.section else settings.file.given
        return str(given.get(self.name, ""))

    def values(self, settings: Settings, state: Path | None) -> list[Value]:
        """Those on offer. The file's own is always among them."""
        how, own = self.how, self.in_file(settings)
        if how.shelf:
            values = how.shelf.values(shelf_files(state, self.key, how.shelf))
        else:
            listed = how.values() if callable(how.values) else how.values
            offered = listed or _plain_values(self.kind, own)
            values = [Value(value, how.label_of(value)) for value in offered]
        if own not in [value.typed for value in values]:
            values.append(Value(own, tr("As in the file") if how.shelf else how.label_of(own)))
        return values

    def read(self, settings: Settings, typed: Any, state: Path | None) -> Any:
        folder = state or Path()
        return read_field(Field(typed, self.kind, self.key, folder, settings.language))

    def set_in(self, settings: Settings, value: Any) -> Settings:
        changed = replace(settings.by_section(self.section), **{self.name: value})
        if self.section in settings.of_game:
            return replace(settings, of_game=settings.of_game | {self.section: changed})
        whole: Settings = replace(settings, **{self.section: changed}) if self.section else changed
        return whole


def adjustables(settings: Settings) -> dict[str, Adjustable]:
    return {found.key: found for found in _adjustables(settings)}


def current_changes(settings: Settings, changes: Mapping[str, Change]) -> dict[str, Change]:
    """Less those whose value in the file has since been edited. A game may yet come back."""
    known = adjustables(settings) if changes else {}
    return {
        key: change
        for key, change in changes.items()
        if key not in known or change.file_said == known[key].file_says(settings)
    }


def with_changes(
    base: Settings, changes: Mapping[str, Change], state: Path | None
) -> tuple[Settings, dict[str, str]]:
    """The settings in force, and what is wrong with any change that had to be left out."""
    settings, problems = base, {}
    for key, setting in adjustables(base).items() if changes else ():
        try:
            if key in changes:
                settings = with_value(settings, setting, changes[key].value, state)
            elif settings.language != base.language and setting.how.shelf:
                place = setting.section, setting.name, setting.kind
                settings = setting.set_in(
                    settings, read_setting(base.file, *place, settings.language)
                )
        except BadInput as error:
            problems[key] = str(error)
    return settings, problems


def with_value(settings: Settings, setting: Adjustable, typed: Any, state: Path | None) -> Settings:
    value = setting.read(settings, typed, state)
    try:
        changed = setting.set_in(settings, value)
    except Exception as error:  # a game's own check of its options
        raise BadInput(f"{setting.key} cannot be {shown(typed)}: {error}") from None
    if conflict := next(conflicts(changed), None):
        raise BadInput(conflict)
    return changed


def shelf_folder(key: str) -> Path:
    """Where, in the state folder, the files that were made for a setting are kept."""
    return Path("files", key)


def shelf_files(state: Path | None, key: str, shelf: Shelf) -> dict[str, str]:
    """Each file's name, and how the setting would name it."""
    files = sorted((state / shelf_folder(key)).glob(f"*{shelf.suffix}")) if state else []
    return {file.stem: str(shelf_folder(key) / file.name) for file in files}


def _adjustables(settings: Settings) -> Iterator[Adjustable]:
    for name, kind in kinds(CoreSettings).items():
        is_section = isinstance(settings.file.defaults[name], dict)
        for key, field_kind in kinds(kind).items() if is_section else [(name, kind)]:
            if how := marker(field_kind, OnBox):
                yield Adjustable(name if is_section else "", key, field_kind, how)
    for game, section in settings.of_game.items():
        for key, kind in kinds(type(section)).items():
            how = marker(kind, OnBox)
            if how or _plain_values(kind, getattr(section, key)):
                yield Adjustable(game, key, kind, how or OnBox(key.replace("_", " ").capitalize()))


def _plain_values(kind: Any, usual: Any) -> list[Any]:
    """What a switch, a choice or a number can be, going by its type."""
    if kind is bool:
        return [False, True]
    if kind in (int, float):
        usual = usual if isinstance(usual, int | float) else 1
        numbers = (*ROUND_NUMBERS, *ROUND_NUMBERS_ABOVE)
        return [n for n in numbers if usual / REACH <= n <= max(usual, 2) * REACH]
    if isinstance(kind, str | int):
        return [kind]
    is_container = getattr(kind, "__origin__", None) in (tuple, list, dict, set, frozenset)
    parts = () if is_container else get_args(kind)
    return [value for part in parts for value in _plain_values(part, usual)]
