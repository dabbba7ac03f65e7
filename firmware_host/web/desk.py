"""Setting the box up from the page: its settings, its players, and boards and decks of one's own.

This reads files and times boards, so it is done off the server's thread. It changes nothing
itself: it gives an effect for the box's loop, which checks it again.
"""

from pathlib import Path, PurePath

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.errors import BadInput
from firmware_host.games.door.page import Editor, GamePage
from firmware_host.games.registry import all_games
from firmware_host.language import tr
from firmware_host.settings.changes.on_box import shelf_folder
from firmware_host.settings.changes.own_files import LONGEST_NAME, path_for, read_own_file
from firmware_host.table.champions import Champions
from firmware_host.table.config import Setting
from firmware_host.table.effects import (
    Adjustment,
    ChangeSetting,
    KeepFile,
    KeepPlayers,
    ResetSettings,
)
from firmware_host.table.menus.champions_pages import by_person
from firmware_host.table.roster import Roster
from firmware_host.web import requests
from firmware_host.web.big_screen import Part

LARGEST_FILE = 256 * 1024


class Desk:
    def __init__(self, snapshot: Snapshot, state: Path | None) -> None:
        self._snapshot, self._settings, self._state = snapshot, snapshot.settings, state
        self._groups = snapshot.config.settings()
        editors: dict[str, Editor] = {}
        for entry in all_games(self._settings) if state else ():
            editors |= entry.part(GamePage).editors()
        # Only those of settings that are on offer, so none that family mode hides.
        on_offer = [setting for group in self._groups for setting in group.settings]
        self._editors = {s.key: (s, editors[s.key]) for s in on_offer if s.key in editors}

    def answer(self, request: requests.Look) -> Part:
        match request:
            case requests.Open(key, name):
                return {"draft": self._draft(key, name)}
            case requests.Upload(key, file_name, content):
                content = self._editor(key).uploaded(PurePath(file_name).suffix.lower(), content)
                rows = self._editor(key).draft(self._read(key, tr("Upload"), content))
                return {"draft": {"key": key, "name": "", "draft": rows}}
            case requests.Preview(key, draft):
                editor, players = self._editor(key), len(self._snapshot.config.names)
                try:
                    value = self._read(key, tr("Draft"), editor.content(draft))
                except BadInput as trouble:
                    return {"preview": {"key": key, "trouble": str(trouble)}}
                return {"preview": {"key": key, **editor.preview(value, self._settings, players)}}
        return {"desk": self._overview()}

    def adjustment(self, request: requests.Adjust) -> Adjustment:
        match request:
            case requests.Set(key, value):
                return ChangeSetting(key, value)
            case requests.Reseat():
                return KeepPlayers(_reseated(self._snapshot.config.roster, request))
            case requests.Store(key, name, draft, opened_as):
                content, name = self._editor(key).content(draft), name.strip()
                if name != opened_as and self._path(key, name).exists():
                    raise BadInput(tr("There is already one called {name}.", name=name))
                self._read(key, name, content)
                return KeepFile(key, name, content)
            case requests.Remove(key, name):
                self._path(key, name)
                return KeepFile(key, name, None)
        return ResetSettings()

    def receipt(self, done: Adjustment) -> Part:
        """Once the box has acted: a file is only called saved if it is there."""
        if not isinstance(done, KeepFile) or done.content is None:
            return {}
        if self._content(done.key, done.name) != done.content:
            raise BadInput(tr("The box could not store that. Its card may be full."))
        return {"kept": {"key": done.key, "name": done.name}}

    def _overview(self) -> Part:
        champions = self._snapshot.champions
        return {
            "groups": [
                {"title": group.title, "settings": [_setting(s) for s in group.settings]}
                for group in self._groups
            ],
            "people": self._snapshot.config.roster.people,
            "champions": None if champions is None else _champions(champions),
            "editors": [
                {"key": key, "label": setting.label, "own": self._own(setting)}
                | {"largest": LARGEST_FILE, "longest_name": LONGEST_NAME}
                | editor.form(self._settings)
                for key, (setting, editor) in self._editors.items()
            ],
        }

    def _draft(self, key: str, name: str) -> Part:
        editor = self._editor(key)
        if not name:
            return {"key": key, "name": "", "draft": editor.blank(self._settings)}
        value = self._read(key, name, self._content(key, name))
        return {"key": key, "name": name, "draft": editor.draft(value)}

    def _editor(self, key: str) -> Editor:
        if key not in self._editors:
            raise BadInput(tr("That setting takes no file."))
        return self._editors[key][1]

    def _own(self, setting: Setting) -> list[str]:
        assert self._state is not None
        files = (self._state / shelf_folder(setting.key)).glob(f"*{setting.file_suffix}")
        return sorted(file.stem for file in files)

    def _path(self, key: str, name: str) -> Path:
        self._editor(key)
        assert self._state is not None
        return self._state / path_for(self._settings, self._state, key, name)

    def _content(self, key: str, name: str) -> bytes:
        try:
            return self._path(key, name).read_bytes()
        except OSError:
            return b""

    def _read(self, key: str, name: str, content: bytes) -> object:
        if len(content) > LARGEST_FILE:
            raise BadInput(too_large())
        return read_own_file(self._settings, key, name, content)


def too_large() -> str:
    return tr("That is too long. Keep it to {size} KB.", size=LARGEST_FILE // 1024)


def _setting(setting: Setting) -> Part:
    values = setting.values()
    return {
        "key": setting.key,
        "label": setting.label,
        "current": setting.current,
        "values": values,
    }


def _reseated(roster: Roster, request: requests.Reseat) -> Roster:
    """People go by name, so that a change from a list that is out of date hits nobody else."""
    if request.how == "add":
        return roster.adding(request.name)
    if (place := roster.place_of(request.name)) is None:
        return roster
    if request.how == "earlier":
        return roster.moving(request.name, max(place - 1, 0))
    if request.how == "remove":
        return roster.removing(request.name)
    return roster.ticking(request.name, is_playing=request.how == "in")


def _champions(champions: Champions) -> list[Part]:
    records = [
        (f"{best.rules.record_title(best.record)}: {best.value}", best.holder)
        for best in champions.records
    ]
    lists = {
        tr("Tonight"): by_person(champions.tonight),
        tr("Wins"): by_person(champions.wins),
        tr("Records"): records,
    }
    return [{"title": title, "rows": rows} for title, rows in lists.items() if rows]
