"""Bringing a journal up to today's format. The old file stays until a sound copy replaces it."""

import errno
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection

from firmware_host.journal import database
from firmware_host.journal.folder import Unusable
from firmware_host.journal.rescue import copy_game, survey

Progress = Callable[[int, int], None]  # games done, and of how many

REPORT_EVERY = 100  # games
COUNTS = "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM moves)"


def migrate(path: Path, old: Connection, progress: Progress) -> None:
    """`old` is open to write, and is closed on the way."""
    if shutil.disk_usage(path.parent).free < path.stat().st_size:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    found = survey(old)
    games = len(found.standings)
    progress(0, games)
    if not (found.is_whole and database.is_sound(old)):
        raise Unusable("damaged")  # a rescue migrates too, and keeps the old file for good
    with database.drafting(path) as fresh:
        for done, standing in enumerate(found.standings, 1):
            copy_game(old, fresh, standing)
            if done % REPORT_EVERY == 0:
                progress(done, games)
        fresh.commit()
        is_complete = fresh.execute(COUNTS).fetchone() == old.execute(COUNTS).fetchone()
        if not (is_complete and database.is_sound(fresh) and survey(fresh).is_whole):
            raise Unusable("damaged")
        # The old log must not outlive its file, or SQLite would apply it to the new one.
        if old.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise BlockingIOError(errno.EBUSY, os.strerror(errno.EBUSY))
        old.close()
        for ending in database.COMPANIONS:
            database.companion(path, ending).unlink(missing_ok=True)
