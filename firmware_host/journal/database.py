"""The journal's SQLite file: its schema, and opening it without ever harming it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from firmware_host.journal.folder import sync_folder

FILE = "journal.db"
COMPANIONS = ("-wal", "-shm")
FORMAT = 1
LOG_PAGES = 20  # about ten moves

SCHEMA = f"""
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
PRAGMA user_version = {FORMAT};
"""


class Unusable(Exception):
    """The file is no journal that this version can use. `why` goes into its set-aside name."""

    def __init__(self, why: str) -> None:
        self.why = why


def is_damage(error: sqlite3.Error) -> bool:
    """Whether the file is at fault, rather than a disk that is full, read-only or failing."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
    return code in (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_ERROR,  # such as a missing table
        sqlite3.SQLITE_CONSTRAINT,
    )


def open_to_read(path: Path) -> sqlite3.Connection | None:
    """A connection that cannot change the file, or None if nothing has been saved yet."""
    has_log = _has_content(Path(f"{path}-wal"))
    try:
        reader = _checked(path, "mode=ro") if _has_content(path) else None
    except sqlite3.OperationalError as error:
        if has_log or is_damage(error):
            raise
        # Even a reader needs a scratch file, which a full or read-only disk refuses.
        reader = _checked(path, "immutable=1")
    if reader is None and has_log:  # SQLite would delete it
        raise Unusable("damaged")
    return reader


def open_to_write(path: Path) -> sqlite3.Connection:
    if reader := open_to_read(path):
        reader.close()
    else:
        _create(path)
    # A second of patience is for `tablebox history`, the only other user.
    database = sqlite3.connect(path, timeout=1, check_same_thread=False)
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


def _create(path: Path) -> None:
    """Whole or not at all, so that a journal with no tables is known to be damaged."""
    draft = path.with_suffix(".draft")
    draft.unlink(missing_ok=True)
    with closing(sqlite3.connect(draft)) as database:
        database.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {SCHEMA} COMMIT;")
    draft.replace(path)
    sync_folder(path.parent)


def _has_content(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _checked(path: Path, access: str) -> sqlite3.Connection | None:
    database = sqlite3.connect(f"{path.absolute().as_uri()}?{access}", uri=True)
    try:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version == FORMAT:
            return database
        with closing(database):
            if version > FORMAT:
                raise Unusable("newer")
            if version or database.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise Unusable("damaged")
        return None
    except sqlite3.Error:
        database.close()
        raise
