"""A note beside the journal of how far it had got.

SQLite takes damage to its log for a write that a power cut stopped, and drops the rest without a
word. The bookmark is written after each commit and never synced, so it may lag but cannot lead:
a journal that is behind it has lost moves. A bad bookmark is only a missing one.
"""

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec
from msgspec import Struct

from firmware_host.journal.folder import BAD_JSON, Unusable, is_odd, make_way, read_small
from firmware_host.journal.rows import Count

FILE = "journal.mark"


class Bookmark(Struct, frozen=True):
    touched: Count = 0
    reported: frozenset[int] = frozenset()  # rows of lost games that the table has been told of


def read_bookmark(folder: Path) -> Bookmark:
    with suppress(*BAD_JSON, Unusable, OSError):
        text, crc, _ = (read_small(folder / FILE) or b"").split(b"\n", 2)
        if int(crc) == crc32(text):
            return msgspec.json.decode(text, type=Bookmark)
    return Bookmark()


def write_bookmark(folder: Path, bookmark: Bookmark) -> None:
    path, text = folder / FILE, msgspec.json.encode(bookmark)
    with suppress(OSError):
        if is_odd(path):
            make_way(path)
        # Over the old one, since ext4 flushes a file that is emptied and written again.
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o666), "wb") as file:
            file.write(b"%s\n%d\n" % (text, crc32(text)))
            file.truncate()
