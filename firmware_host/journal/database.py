"""The journal's SQLite file: its schema, and opening it without ever harming it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from firmware_host.journal.folder import Unusable, is_odd, make_way, sync_folder
from firmware_host.journal.seal import FORMAT

FILE = "journal.db"
COMPANIONS = ("-wal", "-shm", "-journal")
PAGE_SIZE = 4096
LOG_PAGES = 20  # about ten moves
LONGEST_VALUE = 2**25

# SQLite quotes a damaged schema in its message, and believes a damaged length.
TROUBLE = (OSError, sqlite3.Error, Unusable, UnicodeDecodeError, MemoryError)

# Every journal holds this very text, comments and all, and is checked against it.
SCHEMA = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    began TEXT NOT NULL DEFAULT (datetime('now')),  -- only ever shown: a Pi's clock may be wrong
    setup TEXT NOT NULL
);
CREATE INDEX games_by_kind ON games (kind, id);
CREATE TABLE moves (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    move TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE standings (
    game INTEGER PRIMARY KEY REFERENCES games,
    moves INTEGER NOT NULL,
    touched INTEGER NOT NULL,  -- higher is more recently played
    summary TEXT NOT NULL
);
"""


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, rather than a disk that is full, read-only or failing."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return not isinstance(error, OSError) and code in (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_ERROR,  # such as a missing table
        sqlite3.SQLITE_CONSTRAINT,
        sqlite3.SQLITE_TOOBIG,
    )


def is_newer(error: Exception) -> bool:
    return isinstance(error, Unusable) and error.why == "newer"


@contextmanager
def despite_damage() -> Iterator[None]:
    try:
        yield
    except TROUBLE as error:
        if not is_damage(error):
            raise


def is_sound(database: sqlite3.Connection) -> bool:
    """Whether every page and index is in order. It reads the whole file."""
    return database.execute("PRAGMA integrity_check(1)").fetchall() == [(b"ok",)]


def format_of(database: sqlite3.Connection) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    return version


def companion(path: Path, ending: str) -> Path:
    return Path(f"{path}{ending}")


def strays(path: Path) -> list[Path]:
    """What SQLite would take for a companion of the file, and hang or choke on."""
    odd = [part for end in ("-wal", "-shm") if is_odd(part := companion(path, end))]
    return odd + [part for part in [companion(path, "-journal")] if os.path.lexists(part)]


def open_to_read(path: Path) -> sqlite3.Connection | None:
    """A connection that cannot change the file, or None if nothing has been saved yet."""
    log = companion(path, "-wal")
    has_log = log.is_file() and log.stat().st_size > 0
    if not os.path.lexists(path) and not has_log:
        return None
    if not path.is_file() or not _has_our_header(path):
        raise Unusable("damaged")
    try:
        return _checked(path, "immutable=1" if strays(path) else "mode=ro")
    except sqlite3.OperationalError as error:
        if has_log or is_damage(error):
            raise
        # Even a reader needs a scratch file, which a full or read-only disk refuses.
        return _checked(path, "immutable=1")


def open_to_write(path: Path) -> sqlite3.Connection:
    if reader := open_to_read(path):
        reader.close()
    else:
        with drafting(path):
            pass
    database = _checked(path, "mode=rw")
    try:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")  # NORMAL loses commits in a power cut
        database.execute("PRAGMA cache_size = -128")
        # SQLite takes a bad byte in the log for its end, so little should be only there.
        database.execute(f"PRAGMA wal_autocheckpoint = {LOG_PAGES}")
    except BaseException:
        database.close()
        raise
    return database


@contextmanager
def drafting(path: Path) -> Iterator[sqlite3.Connection]:
    """A new journal to fill, which appears at `path` whole or not at all."""
    draft = path.with_suffix(".draft")
    for ending in ("", *COMPANIONS):
        make_way(companion(draft, ending))
    try:
        with closing(sqlite3.connect(draft)) as database:
            database.text_factory = bytes
            database.executescript(
                f"PRAGMA page_size = {PAGE_SIZE}; PRAGMA journal_mode = OFF; "
                f"BEGIN; {SCHEMA} PRAGMA user_version = {FORMAT};"
            )
            yield database
            database.commit()
            database.execute("PRAGMA journal_mode = WAL")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def _has_our_header(path: Path) -> bool:
    """SQLite takes damage to these fields for a read-only file, or one that shrinks itself."""
    with path.open("rb") as file:
        header = file.read(100)
    return header[18:20] in (b"\1\1", b"\2\2") and header[52:56] == bytes(4)


def _checked(path: Path, access: str) -> sqlite3.Connection:
    # A second of patience is for `tablebox history`, the only other user.
    uri = f"{path.absolute().as_uri()}?{access}"
    database = sqlite3.connect(uri, uri=True, timeout=1, check_same_thread=False)
    try:
        database.text_factory = bytes  # so that bad text costs its row, not the whole query
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
        database.execute("PRAGMA cell_size_check = ON")
        if (version := format_of(database)) > FORMAT:
            raise Unusable("newer")
        schema = {sql for (sql,) in database.execute("SELECT sql FROM sqlite_master")}
        if version < 1 or not schema >= {s.strip() for s in SCHEMA.encode().split(b";")[:-1]}:
            raise Unusable("damaged")
    except BaseException:
        database.close()
        raise
    return database
