"""Setting the box up from the page: its settings, and boards and decks of one's own.

This reads files and times boards, so it is done off the server's thread. It changes nothing
itself: it gives an effect for the box's loop, which checks it again.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.errors import BadInput
from firmware_host.games.door.page import Editor, GamePage
from firmware_host.games.registry import all_games
from firmware_host.language import languages, tr
from firmware_host.settings.changes.on_box import adjustables
from firmware_host.settings.changes.setting_groups import value_id
from firmware_host.settings.schema import Settings
from firmware_host.table.champions import champions_of
from firmware_host.table.config import Setting
from firmware_host.table.effects import Adjustment, ChangeSetting, KeepFile, ResetSettings
from firmware_host.table.match.past import Played
from firmware_host.table.menus.champions_pages import by_person
from firmware_host.table.roster import Roster
from firmware_host.table.view import Option
from firmware_host.web import requests
from firmware_host.web.big_screen import Part
from firmware_host.web.shelves import OwnShelf

log = logging.getLogger(__name__)


class Desk:
    def __init__(self, snapshot: Snapshot, state: Path | None) -> None:
        self._settings, self._state = snapshot.settings, state
        self._players, self._groups = len(snapshot.config.names), snapshot.config.settings()
        self._adjustables = adjustables(self._settings)
        self._on_offer = [setting for group in self._groups for setting in group.settings]
        editors = editors_of(self._settings)
        # Only those of settings that are on offer, so none that family mode hides.
        self._shelves = {
            setting.key: OwnShelf(setting, editors[setting.key], self._settings, state)
            for setting in self._on_offer
            if state and setting.key in editors
        }

    def answer(self, request: requests.Look) -> Part:
        match request:
            case requests.Open(key, name):
                return self._shelf(key).opened(name)
            case requests.Upload(key, file_name, content):
                return self._shelf(key).uploaded(file_name, content)
            case requests.Preview(key, draft):
                return self._shelf(key).preview(draft, self._players)
        return self._overview()

    def adjustment(self, request: requests.Adjust) -> Adjustment:
        self._read_ahead({request.key: request.value} if isinstance(request, requests.Set) else {})
        match request:
            case requests.Set(key, value):
                return ChangeSetting(key, value)
            case requests.Store():
                return self._shelf(request.key).storing(request)
            case requests.Remove(key, name):
                return self._shelf(key).removing(name)
        return ResetSettings()

    def receipt(self, done: Adjustment) -> Part:
        return self._shelf(done.key).receipt(done) if isinstance(done, KeepFile) else {}

    def _shelf(self, key: str) -> OwnShelf:
        if key not in self._shelves:
            raise BadInput(tr("That setting takes no file."))
        return self._shelves[key]

    def _overview(self) -> Part:
        groups, editors = [], []
        for group in self._groups:
            with _left_out_if_it_slips(group.title):
                settings = [
                    {"key": s.key, "label": s.label, "current": s.current}
                    | {"values": self._values(s)}
                    for s in group.settings
                ]
                groups.append({"title": group.title, "settings": settings})
        for key, shelf in self._shelves.items():
            with _left_out_if_it_slips(key):
                editors.append(shelf.form())
        return {"groups": groups, "editors": editors}

    def _values(self, setting: Setting) -> list[Option]:
        """Files are not tried, as the box's own list does: there may be sixty large ones."""
        if not setting.file_suffix:
            return list(setting.values())
        adjustable = self._adjustables[setting.key]
        about = adjustable.how.detail
        detail = about(adjustable.value_in(self._settings), self._players) if about else ""
        labels = {
            value_id(v.typed): v.label for v in adjustable.values(self._settings, self._state)
        }
        return [Option(id, labels[id], detail if id == setting.current else "") for id in labels]

    def _read_ahead(self, wanted: dict[str, str]) -> None:
        """Any change has the loop read the files in use again. Now it finds them parsed."""
        settings = self._settings
        if (language := wanted.get("language", "")) in languages():
            settings = replace(settings, language=language)
        for setting in (setting for setting in self._on_offer if setting.file_suffix):
            adjustable, id = (
                self._adjustables[setting.key],
                wanted.get(setting.key, setting.current),
            )
            for value in adjustable.values(settings, self._state):
                if value_id(value.typed) == id:
                    is_the_files = value.typed == adjustable.in_file(settings)
                    folder = settings.file.path.parent if is_the_files else self._state
                    with suppress(BadInput):  # which the loop will say
                        adjustable.read(settings, value.typed, folder)


def editors_of(settings: Settings) -> dict[str, Editor]:
    editors: dict[str, Editor] = {}
    for entry in all_games(settings):
        with _left_out_if_it_slips(entry.rules.name):
            editors |= entry.part(GamePage).editors()
    return editors


def champions_lists(games: list[Played], roster: Roster) -> list[Part]:
    champions = champions_of(games, roster)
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


@contextmanager
def _left_out_if_it_slips(what: str) -> Iterator[None]:
    """A guest's slip costs its own part of the desk."""
    try:
        yield
    except (Exception, SystemExit) as slip:
        log.warning("%s is left off the page: %s", what, slip)
