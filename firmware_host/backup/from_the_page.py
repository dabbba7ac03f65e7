"""Cutting a backup down to what the page could have set by itself: no path, pin or code.

Its settings file is never loaded, since that would open whatever it names. Each value that the
page offers becomes a change made on the box, and each board or deck one of the page's own.
"""

import re
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePath
from typing import Any

from msgspec.structs import replace

from firmware_host.backup.unpacking import Unpacked
from firmware_host.errors import BadInput
from firmware_host.games.door.page import Editor
from firmware_host.journal import database
from firmware_host.journal.seal import sealed
from firmware_host.journal.state_files import Calibration, ChangedSettings, KnownPlayers, StateFiles
from firmware_host.journal.tonight import EndedEvening
from firmware_host.settings.changes.on_box import Adjustable, Change, adjustables
from firmware_host.settings.changes.own_files import LONGEST_NAME, path_for, read_own_file
from firmware_host.settings.changes.setting_groups import value_id
from firmware_host.settings.fields import Field, players
from firmware_host.settings.reading.toml_file import read_toml
from firmware_host.settings.reading.values import match, read_path
from firmware_host.settings.schema import Settings


class CutDown:
    """Fills `folder` as a state folder for a box with these settings."""

    def __init__(
        self, backup: Unpacked, settings: Settings, editors: Mapping[str, Editor], folder: Path
    ) -> None:
        self._backup, self._settings, self._editors = backup, settings, editors
        self.folder = folder
        self.left_out: list[str] = []  # keys of the settings, and names of files
        for name in (database.FILE, Calibration.file, EndedEvening.file):
            if (backup.state / name).exists():
                shutil.copyfile(backup.state / name, folder / name)
        for file in sorted(backup.state.glob("files/*/*")):
            try:
                self._shelve(file.parent.name, file.stem, file.read_bytes())
            except BadInput:
                self.left_out.append(file.name)
        typed = read_toml(backup.settings, what="settings file") if backup.settings else {}
        in_file = dict(_by_key(typed, settings.file.defaults))
        self._keep_people(players(Field(in_file.pop("players", []), None, "players", folder)))
        self._keep_settings(in_file)

    def _keep_people(self, in_file: tuple[str, ...]) -> None:
        known = KnownPlayers.in_force(StateFiles(self._backup.state).peek(KnownPlayers), in_file)
        known = replace(known, file_said=self._settings.players, file_sum=0)
        (self.folder / known.file).write_bytes(sealed(known))

    def _keep_settings(self, in_file: dict[str, Any]) -> None:
        file, on_offer = self._settings.file, adjustables(self._settings)
        kept = StateFiles(self._backup.state).peek(ChangedSettings)
        changed = {
            key: change.value
            for key, change in (kept.changes if kept else {}).items()
            if change.file_said == str(in_file.get(key, ""))
        }
        ours, usual = dict(_by_key(file.given, {})), dict(_by_key(file.defaults, {}))
        wanted = {key: usual[key] for key in ours.keys() & on_offer} | in_file | changed
        changes: dict[str, Change] = {}
        for key, value in wanted.items():
            try:
                if key in on_offer:
                    changes |= self._change(on_offer[key], value, is_in_file=key not in changed)
                elif value != (usual | ours).get(key):
                    self.left_out.append(key)
            except BadInput:
                self.left_out.append(key)
        if self._settings.family:
            if not ("family" in changes and changes["family"].value):
                self.left_out.append("family")
            changes |= self._change(on_offer["family"], True, is_in_file=False)
        (self.folder / ChangedSettings.file).write_bytes(sealed(ChangedSettings(changes=changes)))

    def _change(self, setting: Adjustable, value: Any, *, is_in_file: bool) -> dict[str, Change]:
        settings = self._settings
        if not setting.how.shelf:
            value = setting.read(settings, value, self.folder)
        elif is_in_file and self._is_as_ours(setting, value):
            return {}
        elif is_in_file:
            value = self._from_the_shelf(setting, value)
        offered = {value_id(it.typed): it.typed for it in setting.values(settings, self.folder)}
        if value_id(value) not in offered:
            raise BadInput(setting.key)
        return {setting.key: Change(offered[value_id(value)], setting.file_says(settings))}

    def _is_as_ours(self, setting: Adjustable, value: Any) -> bool:
        """Then the settings file may as well go on naming it."""
        file, named = self._settings.file, self._backup.named
        ours = {name: read_path(name, file.path.parent) for name in _names(value) if name in named}
        return value == file.typed(setting.section, setting.name) and all(
            path.is_file() and path.read_bytes() == named[name].read_bytes()
            for name, path in ours.items()
        )

    def _from_the_shelf(self, setting: Adjustable, value: Any) -> Any:
        """The value that stands for these names, with their files made into one on the shelf."""
        shelf, named = setting.how.shelf, self._backup.named
        assert shelf is not None
        own = [name for name in _names(value) if name in named]
        values = [match(name, shelf.shipped) for name in _names(value) if name not in named]
        if own and (editor := self._editors.get(setting.key)):
            parts = (
                editor.uploaded(PurePath(n).suffix.lower(), named[n].read_bytes()) for n in own
            )
            name = re.sub(r"[\W_]+", " ", PurePath(own[0]).stem)[: LONGEST_NAME - 2].strip()
            values.append(self._shelve(setting.key, name, b"\n".join(parts)))
        return values[0] if len(values) == 1 else values

    def _shelve(self, key: str, name: str, content: bytes) -> str:
        read_own_file(self._settings, key, name, content)
        if (self.folder / path_for(self._settings, self.folder, key, name)).exists():
            name += " 2"
        file = path_for(self._settings, self.folder, key, name)
        (self.folder / file).parent.mkdir(parents=True, exist_ok=True)
        with (self.folder / file).open("xb") as new:
            new.write(content)
        return str(file)


def _by_key(typed: Mapping[str, Any], known: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """As in "oled.rotation", and spelt as the known ones are."""
    for key, value in typed.items():
        name = match(key, known) or key
        if isinstance(value, dict):
            inner = known[name] if isinstance(known.get(name), dict) else {}
            yield from ((f"{name}.{match(k, inner) or k}", it) for k, it in value.items())
        else:
            yield name, value


def _names(value: Any) -> list[str]:
    return [*map(str, value if isinstance(value, list) else [value])]
