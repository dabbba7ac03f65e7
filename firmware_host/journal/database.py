"""The journal's SQLite file: its schema, and opening it without ever harming it."""

import sqlite3
from contextlib import closing
from pathlib import Path

FILE = "journal.db"
COMPANIONS = ("-wal", "-shm")
FORMAT = 1

SCHEMA = f"""
BEGIN;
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
COMMIT;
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
    log = Path(f"{path}-wal")
    has_log = log.exists() and log.stat().st_size > 0
    if not path.exists() or path.stat().st_size == 0:
        if has_log:  # SQLite would delete it
            raise Unusable("damaged")
        return None
    try:
        return _checked(path, "mode=ro")
    except sqlite3.OperationalError as error:
        if has_log or is_damage(error):
            raise
        # Even a reader needs a scratch file, which a full or read-only disk refuses.
        return _checked(path, "immutable=1")


def open_to_write(path: Path) -> sqlite3.Connection:
    if reader := open_to_read(path):
        reader.close()
    # A second of patience is for `tablebox history`, the only other user.
    database = sqlite3.connect(path, timeout=1, check_same_thread=False)
    try:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")  # NORMAL loses commits in a power cut
        database.execute("PRAGMA cache_size = -128")
        if reader is None:
            database.executescript(SCHEMA)
    except BaseException:
        database.close()
        raise
    return database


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
