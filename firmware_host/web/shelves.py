"""One setting's boards or decks, as the page's editor opens, checks and saves them."""

from hashlib import sha256
from pathlib import Path, PurePath

from firmware_host.errors import BadInput
from firmware_host.games.door.page import Draft, Editor
from firmware_host.language import tr
from firmware_host.settings.changes.on_box import adjustables, shelf_folder
from firmware_host.settings.changes.own_files import LONGEST_NAME, path_for, read_own_file
from firmware_host.settings.schema import Settings
from firmware_host.table.config import Setting
from firmware_host.table.effects import KeepFile
from firmware_host.web.big_screen import Part
from firmware_host.web.requests import Store

LARGEST_FILE = 256 * 1024


class SavedMeanwhile(BadInput):
    """The file is no longer the one that the draft began as. The message asks what to do."""

    def __init__(self, name: str, version: str) -> None:
        super().__init__(tr("{name} has been changed on another device.", name=name))
        self.version = version


class OwnShelf:
    def __init__(self, setting: Setting, editor: Editor, settings: Settings, state: Path) -> None:
        self._setting, self._key, self._editor = setting, setting.key, editor
        self._settings, self._state = settings, state

    def form(self) -> Part:
        kept = {file.stem: _version((self._state / file).read_bytes()) for file in self._files()}
        return {
            "key": self._key,
            "label": self._setting.label,
            "own": list(kept),
            "versions": list(kept.values()),  # so that an open editor sees one change
            "in_use": self._setting.current,
            "largest": LARGEST_FILE,
            "longest_name": LONGEST_NAME,
        } | self._editor.form(self._settings)

    def opened(self, name: str | None) -> Part:
        if name is None:
            in_use = (f.stem for f in self._files() if self._setting.current.endswith(str(f)))
            if (name := next(in_use, None)) is None:
                value = adjustables(self._settings)[self._key].value_in(self._settings)
                return {"name": "", "version": "", "draft": self._editor.draft(value)}
        if not name:
            return {"name": "", "version": "", "draft": self._editor.blank(self._settings)}
        content = self._content(name)
        draft = self._editor.draft(self._read(name, content), content)
        return {"name": name, "version": _version(content), "draft": draft}

    def uploaded(self, file_name: str, content: bytes) -> Part:
        content = self._editor.uploaded(PurePath(file_name).suffix.lower(), content)
        draft = self._editor.draft(self._read(tr("Upload"), content), content)
        return {"name": "", "version": "", "draft": draft}

    def preview(self, draft: Draft, players: int) -> Part:
        try:
            if faults := self._editor.faults(draft, self._settings):
                return {"faults": faults, "trouble": self._first(faults)}
            value = self._read(tr("Draft"), self._editor.content(draft))
        except BadInput as trouble:
            return {"trouble": str(trouble)}
        return self._editor.preview(value, draft, self._settings, players)

    def storing(self, wish: Store) -> KeepFile:
        name, content = wish.name.strip(), self._editor.content(wish.draft)
        if faults := self._editor.faults(wish.draft, self._settings):
            raise BadInput(self._first(faults))
        self._read(name, content)
        if (kept := self._content(name)) and kept != content:
            if name != wish.opened_as:
                raise BadInput(tr("There is already one called {name}.", name=name))
            if _version(kept) != wish.version:
                raise SavedMeanwhile(name, _version(kept))
        return KeepFile(self._key, name, content)

    def removing(self, name: str) -> KeepFile:
        self._path(name)
        return KeepFile(self._key, name, None)

    def receipt(self, done: KeepFile) -> Part:
        """Once the box has acted: a file is only called saved if it is there."""
        if self._content(done.name) != (content := done.content or b""):
            raise BadInput(tr("The box could not store that. Its card may be full."))
        return {"name": done.name, "version": _version(content)}

    def _first(self, faults: dict[int, str]) -> str:
        return tr("Number {number}: {fault}", number=min(faults), fault=faults[min(faults)])

    def _files(self) -> list[Path]:
        """As the setting would name them."""
        files = (self._state / shelf_folder(self._key)).glob(f"*{self._setting.file_suffix}")
        return sorted(file.relative_to(self._state) for file in files)

    def _path(self, name: str) -> Path:
        return self._state / path_for(self._settings, self._state, self._key, name)

    def _content(self, name: str) -> bytes:
        try:
            return self._path(name).read_bytes()
        except OSError:
            return b""

    def _read(self, name: str, content: bytes) -> object:
        if len(content) > LARGEST_FILE:
            raise BadInput(too_large())
        return read_own_file(self._settings, self._key, name, content)


def too_large() -> str:
    return tr("That is too long. Keep it to {size} KB.", size=LARGEST_FILE // 1024)


def _version(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]
