"""What the state folder holds, by name, for whatever deals with all of it at once."""

from firmware_host.journal import bookmark, database
from firmware_host.journal.state_files import Calibration, ChangedSettings, KnownPlayers
from firmware_host.journal.tonight import EndedEvening

JOURNAL = [database.FILE + ending for ending in ("", *database.COMPANIONS)] + [bookmark.FILE]
UNSENT, HOTSPOT, OWN_FILES = "unsent-events.json", "hotspot.json", "files"
SMALL_FILES = (
    KnownPlayers.file,
    ChangedSettings.file,
    Calibration.file,
    EndedEvening.file,
    HOTSPOT,
)
WHOLE_BOX = (*JOURNAL, *SMALL_FILES, UNSENT, OWN_FILES)
