"""The box's hold on journal.db: locking it, noticing when it is changed, and replacing it."""

import logging
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from firmware_host.journal import bookmark, database
from firmware_host.journal.database import COMPANIONS, companion
from firmware_host.journal.folder import claim, make_way, set_aside, sync_folder
from firmware_host.journal.notices import Notice
from firmware_host.journal.seal import FORMAT
from firmware_host.journal.swap import settle

log = logging.getLogger(__name__)


class FileState(NamedTuple):
    """How a file looks from outside; all zeros if it is not there."""

    inode: int = 0
    size: int = 0
    modified: int = 0


class JournalFile:
    def __init__(self, folder: Path, tell: Callable[[Notice], None]) -> None:
        self.folder, self.path = folder, folder / database.FILE
        self.connection: sqlite3.Connection | None = None
        self._next = self.path.with_suffix(".next")  # whole, and about to become the journal
        # Made once: pathlib interns each name, and new ones at every save swell that table.
        self._parts = [companion(self.path, ending) for ending in ("", "-wal", "-shm")]
        self._tell = tell
        self._lock: int | None = None
        self._looks: list[FileState] = []

    def prepare(self) -> None:
        """Claim the folder, finish what a power cut interrupted, and clear SQLite's way."""
        if self._lock is not None and os.fstat(self._lock).st_ino != _look(self.folder).inode:
            self.close()
        if self._lock is None:
            self._lock = claim(self.folder)
        settle(self.folder)
        if self._next.is_file() and not os.path.lexists(self.path):
            set_aside(self.path, "damaged", COMPANIONS)
            self._promote_next()
        with suppress(OSError):  # on a read-only disk the journal is read around them
            for stray in database.strays(self.path):
                log.warning("set %s aside as %s", stray, set_aside(stray, "stray").name)

    def connect(self, progress: Callable[[int, int], None]) -> sqlite3.Connection:
        """A file of an older format is first migrated, with this report of its progress."""
        self.prepare()
        if strays := database.strays(self.path):
            raise FileExistsError(strays[0])
        connection = database.open_to_write(self.path)
        if database.format_of(connection) < FORMAT:
            from firmware_host.journal.migration import migrate

            with closing(connection):
                migrate(self.path, connection, progress)
            connection = database.open_to_write(self.path)
        self.connection = connection
        self._looks = self._look_at_all()
        return self.connection

    def note_own_write(self) -> None:
        looks = self._look_at_all()
        if [look.inode for look in looks] == [look.inode for look in self._looks]:
            self._looks = looks

    def let_go_if_changed(self) -> None:
        """SQLite would go on writing to a deleted file, or mix its log into another one."""
        if self.connection is None or (looks := self._look_at_all()) == self._looks:
            return
        (file, wal, _), (our_file, our_wal, _) = looks, self._looks
        self._tell(Notice("journal_replaced"))
        if file == our_file and wal == FileState():
            self.disconnect()  # which moves the deleted log's content into the file
            return
        if file != our_file and wal == our_wal:
            companion(self.path, "-wal").unlink()
        self._abandon()

    def replace(self, error: Exception) -> None:
        """Set the file aside, and put what can be rescued from it in its place."""
        from firmware_host.journal.rescue import rescue

        self._abandon()
        make_way(self.folder / bookmark.FILE)
        if database.is_newer(error):
            aside = set_aside(self.path, "newer", COMPANIONS)
            self._tell(Notice("journal_newer", {"aside": aside.name}))
            return
        make_way(self._next)
        games = rescue(self.path, self._next)
        aside = set_aside(self.path, "damaged", COMPANIONS)
        self._promote_next()
        self._tell(Notice("journal_damaged", {"games": games, "aside": aside.name}))

    def disconnect(self) -> None:
        if self.connection is not None:
            with suppress(sqlite3.Error):
                self.connection.close()
            self.connection = None

    def close(self) -> None:
        self.disconnect()
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None

    def _abandon(self) -> None:
        """Close without writing, which SQLite does only if the file has been moved away."""
        if self.connection is None or _look(self.path).inode != self._looks[0].inode:
            self.disconnect()
            return
        make_way(self._next)
        self.path.rename(self._next)
        self.disconnect()
        self._promote_next()

    def _promote_next(self) -> None:
        self._next.rename(self.path)
        sync_folder(self.folder)

    def _look_at_all(self) -> list[FileState]:
        file, wal, shm = map(_look, self._parts)
        return [file, wal, shm._replace(modified=0)]  # readers write to that one too


def _look(path: Path) -> FileState:
    try:
        status = path.stat()
    except OSError:
        return FileState()
    return FileState(status.st_ino, status.st_size, status.st_mtime_ns)
