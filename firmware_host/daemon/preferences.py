"""What people have set up on the box itself: settings, players, boards and decks."""

import logging
from collections.abc import Collection
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from firmware_host.errors import BadInput, GameFault
from firmware_host.games.door.entry import Entry
from firmware_host.games.registry import (
    all_games,
    allowed_games,
    entry_of,
    more_games,
    with_more_games,
)
from firmware_host.journal.notices import Notice
from firmware_host.journal.state_files import ChangedSettings, KnownPlayers, StateFiles
from firmware_host.language import speak, tr
from firmware_host.settings.changes.on_box import (
    Change,
    adjustables,
    current_changes,
    with_changes,
    with_value,
)
from firmware_host.settings.changes.setting_groups import setting_groups, value_id
from firmware_host.settings.schema import Settings
from firmware_host.table.config import TableConfig
from firmware_host.table.effects import (
    Adjustment,
    ChangeSetting,
    KeepFile,
    KeepPlayers,
    ResetSettings,
)
from firmware_host.table.match.offer import Offer
from firmware_host.table.roster import Roster

log = logging.getLogger(__name__)


def settings_in_force(base: Settings, state: Path) -> tuple[Settings, dict[str, Change]]:
    """For a command that leaves the folder as it is. Also gives the changes that were used."""
    kept = StateFiles(state).peek(ChangedSettings)
    changes = current_changes(base, kept.changes) if kept else {}
    settings, problems = with_changes(base, changes, state)
    used = changes.keys() & adjustables(base).keys() - problems.keys() if changes else set()
    return settings, {key: change for key, change in changes.items() if key in used}


class Preferences:
    def __init__(self, base: Settings, files: StateFiles) -> None:
        self.settings = self._base = base
        self.is_unlocked = False  # by holding the button at power-on
        self._files = files
        kept = files.recall(ChangedSettings)
        self._changes = kept.changes if kept else {}
        self._use(current_changes(base, self._changes))
        known = files.recall(KnownPlayers)
        self._known = KnownPlayers.in_force(known, base.players)
        if known and known.file_said != self._known.file_said:
            files.keep(self._known)

    def load_games(self, names: Collection[str]) -> bool:
        """Says whether any of these more games was not yet on offer."""
        was, self._base = self._base, with_more_games(self._base, names)
        if self._base is not was:
            self._use(current_changes(self._base, self._changes))
        return self._base is not was

    def table_config(self) -> TableConfig:
        settings, changes, state = self.settings, self._changes, self._files.folder
        more, players = more_games(settings), len(self._roster.playing)
        allowed = allowed_games(settings, unlocked=self.is_unlocked)
        offered = tuple(
            replace(offer, is_among_more=offer.rules.name in more)
            for offer in filter(None, map(self._offer, allowed))
        )
        return TableConfig(
            offers=offered,
            more_games=more,
            kinds=frozenset([*(entry.rules.kind for entry in allowed), *more]),
            reworded=lambda kind, options: entry_of(settings, kind).reworded(options, settings),
            player_for=lambda kind: entry_of(settings, kind).player(),
            box_plays_best=settings.box_strength == "best",
            roster=self._roster,
            dim_after=60 * settings.oled.dim_minutes,
            blank_after=60 * settings.oled.blank_minutes,
            has_voice=settings.voice.enabled,
            settings=partial(
                setting_groups,
                settings,
                changes,
                state,
                offered,
                players,
                is_locked=self._is_locked,
            ),
        )

    def adjust(self, adjustment: Adjustment) -> None:
        """It may come from the network, so whatever is not on offer is refused."""
        match adjustment:
            case ChangeSetting(key, value):
                self._change(key, value)
            case ResetSettings():
                kept = {"family"} if self._is_locked else set()
                self._use({k: change for k, change in self._changes.items() if k in kept})
            case KeepPlayers(roster):
                self._keep_players(roster.merged().following(self._roster))
            case KeepFile():
                self._keep_file(adjustment)

    @property
    def _roster(self) -> Roster:
        return self._known.roster

    @property
    def _is_locked(self) -> bool:
        return self.settings.family and not self.is_unlocked

    def _offer(self, entry: Entry) -> Offer | None:
        try:
            if not entry.is_offered(self.settings):
                return None
            offer = entry.offer(self.settings)
        except GameFault as fault:
            self._files.notices.append(Notice("game_fault", {"fault": str(fault)}))
            return None
        keys = {answer.key for answer in offer.question.answers} if offer.question else set()
        is_answered = any(key in self._changes or self._base.file.names(key) for key in keys)
        return replace(offer, question=None) if is_answered else offer

    def _answers_a_question(self, key: str) -> bool:
        """Then even the default is worth keeping, or the box would ask again."""
        questions = filter(
            None, (entry.description.first_question for entry in all_games(self._base))
        )
        is_asked = any(answer.key == key for question in questions for answer in question.answers)
        return is_asked and key != "family" and not self._base.file.names(key)

    def _is_on_offer(self, key: str) -> bool:
        groups = self.table_config().settings()
        return any(setting.key == key for group in groups for setting in group.settings)

    def _change(self, key: str, wanted: str) -> None:
        """Only the value that is wanted is tried, since the others may be large files."""
        setting, state = adjustables(self._base).get(key), self._files.folder
        values = setting.values(self.settings, state) if setting and self._is_on_offer(key) else []
        by_id = {value_id(value.typed): value.typed for value in values}
        would_unlock = key == "family" and self._is_locked and not by_id.get(wanted)
        if not setting or wanted not in by_id or would_unlock:
            raise BadInput(tr("That is not on offer now."))
        typed = by_id[wanted]
        changes = self._changes_without(key)
        if typed != setting.in_file(self._base) or self._answers_a_question(key):
            with_value(self.settings, setting, typed, state)
            changes[key] = Change(typed, setting.file_says(self._base))
        self.is_unlocked &= key != "family"
        self._use(changes)

    def _use(self, changes: dict[str, Change]) -> None:
        was_family = self.settings.family
        self.settings, problems = with_changes(self._base, changes, self._files.folder)
        self.is_unlocked &= was_family or not self.settings.family
        speak(self.settings.language)
        for key, problem in problems.items():
            log.warning("%s is back to the file's value: %s", key, problem)
            self._files.notices.append(Notice("setting_lost", {"setting": key}))
        changes = {key: change for key, change in changes.items() if key not in problems}
        if changes != self._changes:
            self._files.keep(ChangedSettings(changes=changes))
        self._changes = changes

    def _keep_players(self, roster: Roster) -> None:
        self._known = replace(self._known, roster=roster)
        self._files.keep(self._known)

    def _keep_file(self, file: KeepFile) -> None:
        from firmware_host.settings.changes.own_files import path_for, read_own_file

        if not self._is_on_offer(file.key):
            raise BadInput(tr("That setting takes no file."))
        path = path_for(self.settings, self._files.folder, file.key, file.name)
        file_id, change = path.as_posix(), self._changes.get(file.key)
        is_in_use = change is not None and file_id in value_id(change.value)
        if file.content is None:
            if is_in_use:
                self._use(self._changes_without(file.key))
            self._files.remove(path)
            return
        read_own_file(self.settings, file.key, file.name, file.content)
        if not self._files.keep_bytes(path, file.content):
            return
        if is_in_use:  # perhaps together with our deck, so the choice stays and is read afresh
            self._use(self._changes)
        else:
            self._change(file.key, file_id)

    def _changes_without(self, key: str) -> dict[str, Change]:
        return {other: change for other, change in self._changes.items() if other != key}
