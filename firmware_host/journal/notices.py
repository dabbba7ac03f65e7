"""What the table should be told about the state folder: facts, and their words in one place."""

from typing import Literal

from msgspec import Struct

from firmware_host.language import tr, translatable
from firmware_host.table.view import Page

NoticeId = Literal[
    "journal_damaged",
    "journal_newer",
    "journal_replaced",
    "game_lost",
    "game_changed",
    "game_fault",
    "moves_lost",
    "file_damaged",
    "file_newer",
    "file_unreadable",
    "file_not_saved",
    "calibration_lost",
    "setting_lost",
]

SAVED_GAMES = translatable("Saved games")
WORDS: dict[NoticeId, tuple[str, str]] = {
    "journal_damaged": (
        SAVED_GAMES,
        translatable("They were damaged. Rescued: {games}. Old file: {aside}"),
    ),
    "journal_newer": (
        SAVED_GAMES,
        translatable("They are from a newer tablebox. Set aside as {aside}."),
    ),
    "journal_replaced": (
        SAVED_GAMES,
        translatable("Their file was removed or changed. Play is saved again."),
    ),
    "game_lost": (
        SAVED_GAMES,
        translatable("The last game of {game} is damaged and cannot go on."),
    ),
    "game_changed": (
        SAVED_GAMES,
        translatable("{game} has changed, so its last game cannot go on. It is kept."),
    ),
    "game_fault": (translatable("A slip in a game"), "{fault}"),
    "moves_lost": (SAVED_GAMES, translatable("They were damaged, and the last moves are lost.")),
    "file_damaged": (
        translatable("Damaged file"),
        translatable("{file} was damaged. Set aside as {aside}."),
    ),
    "file_newer": (
        translatable("Newer file"),
        translatable("{file} is from a newer tablebox. Set aside as {aside}."),
    ),
    "file_unreadable": (
        translatable("Unreadable file"),
        translatable("{file} cannot be read. The box does without it."),
    ),
    "file_not_saved": (
        translatable("Not saved"),
        translatable("{reason}. The change lasts until the box is switched off."),
    ),
    "calibration_lost": (
        translatable("Pointer"),
        translatable("Its calibration was unreadable. Calibrate again."),
    ),
    "setting_lost": (
        translatable("Settings"),
        translatable("The choice of {setting} cannot be used. It is back as the file has it."),
    ),
}


class Notice(Struct, frozen=True):
    id: NoticeId
    slots: dict[str, str | int] = {}

    def page(self) -> Page:
        heading, sentence = WORDS[self.id]
        return Page(tr(heading), tr(sentence, **self.slots))
