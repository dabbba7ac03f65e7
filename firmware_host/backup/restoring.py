"""Putting an unpacked backup in the box's place, all or nothing.

The files that the settings name go in first, and never over another. Then one rename of the
settings file decides for the state folder too.
"""

import filecmp
import os
import re
import shutil
from pathlib import Path

from msgspec.structs import replace

from firmware_host.backup.unpacking import Unpacked
from firmware_host.errors import BadInput
from firmware_host.games.registry import check_settings
from firmware_host.journal.folder import sync_folder
from firmware_host.journal.seal import sealed
from firmware_host.journal.state_files import ChangedSettings, StateFiles
from firmware_host.journal.swap import hand_over, next_aside, replacing_the_box
from firmware_host.settings.reading.text import read_text
from firmware_host.settings.reading.toml_file import MAX_BYTES
from firmware_host.settings.reading.values import WINDOWS_SEPARATORS, read_path


class Restoring:
    """It changes nothing but its scratch folder until it is carried out."""

    def __init__(self, backup: Unpacked, state: Path, config: Path | None, scratch: Path) -> None:
        if backup.settings and config is None:
            raise BadInput("The backup holds a settings file. Say where it goes: --config FILE")
        self._backup, self._state = backup, state
        self.aside = next_aside(state)
        self.config = config if config and (backup.settings or config.exists()) else None
        self.added: dict[Path, Path] = {}  # by their places beside the settings file
        self._moved: dict[str, str] = {}  # how the settings name a file, then and now
        self._settings = b""
        if config and backup.settings:
            self._place_named_files(config.parent)
            self._settings = backup.settings.read_bytes()
            if self._moved:
                text = read_text(backup.settings, what="settings file", limit=MAX_BYTES)
                self._settings = self._with_new_places(text).encode()
            self._rehearse(config, scratch / "rehearsal")

    def carry_out(self) -> None:
        """The state folder must be claimed."""
        with replacing_the_box(self._state, self._backup.state) as (plan, new):
            if self._moved and (kept := StateFiles(new).peek(ChangedSettings)):
                changes = {
                    key: replace(change, file_said=self._with_new_places(change.file_said))
                    for key, change in kept.changes.items()
                }
                (new / kept.file).write_bytes(sealed(replace(kept, changes=changes)))
            if self.config:
                plan.outside = self._draft_settings(self.config.resolve(), new)

    def _draft_settings(self, config: Path, new: Path) -> tuple[str, str]:
        assert self.config is not None
        for place, source in self.added.items():
            (target := self.config.parent / place).parent.mkdir(parents=True, exist_ok=True)
            _drafted(target, source.read_bytes()).replace(target)
            sync_folder(target.parent)
        if config.exists():
            shutil.copyfile(config, new / (old := f"{self.aside}.toml"))
            (new / old).chmod(0o600)
        config.parent.mkdir(parents=True, exist_ok=True)
        return str(_drafted(config, self._settings, mode=0o600)), str(config)

    def _place_named_files(self, folder: Path) -> None:
        """Where they were, if that is free and inside the folder. Or else in a new one."""
        elsewhere = next_aside(folder, "restored")
        for number, (typed, source) in enumerate(self._backup.named.items(), 1):
            there, place = read_path(typed, folder), Path(typed.translate(WINDOWS_SEPARATORS))
            is_inside = there.resolve().is_relative_to(folder.resolve()) and not place.is_absolute()
            is_plain = is_inside and not any(part[0] in ".~" for part in place.parts)
            is_there = there.is_file() and filecmp.cmp(there, source, shallow=False)
            if is_there and (place.is_absolute() or typed.startswith("~")):
                continue
            if not is_plain or (os.path.lexists(there) and not is_there):
                place = Path(elsewhere, str(number), place.name.lstrip(".") or "file")
                self._moved[typed] = place.as_posix()
            self.added[place] = source

    def _with_new_places(self, text: str) -> str:
        spellings = {
            spelt: now
            for was, now in self._moved.items()
            for spelt in (was, was.replace("\\", r"\\"))
        }
        either = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
        return re.sub(rf"(?<![\w./\\~-])({either})(?![\w./\\-])", lambda it: spellings[it[0]], text)

    def _rehearse(self, config: Path, folder: Path) -> None:
        folder.mkdir()
        for place, source in self.added.items():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / place)
        if (folder / config.name).exists():
            raise BadInput(f"The backup holds another file called {config.name}. Rename --config.")
        (folder / config.name).write_bytes(self._settings)
        try:
            check_settings(folder / config.name)
        except BadInput as error:
            raise BadInput(f"The backup's settings cannot be used. {error}") from None


def _drafted(path: Path, content: bytes, mode: int = 0o644) -> Path:
    """Ready to take this file's place, with its owner and mode if it has any."""
    (draft := path.with_name(f".{path.name}.restoring")).unlink(missing_ok=True)
    draft.touch(path.stat().st_mode & 0o777 if path.exists() else mode)
    draft.write_bytes(content)
    hand_over(draft, like=path if path.exists() else path.parent)
    sync_folder(draft)
    sync_folder(draft.parent)
    return draft
