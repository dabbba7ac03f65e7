"""People's files as text, however their editor saved them."""

import codecs
import re
import stat
from pathlib import Path

from firmware_host.errors import BadInput

# UTF-32 comes first, because its little-endian mark begins like UTF-16's.
BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
DOCUMENT_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")  # docx, doc, rtf, pdf
DOS_END_OF_FILE = "\x1a"


def read_text(path: Path, *, what: str, limit: int) -> str:
    """Read a `what` ("deck", "script") of at most `limit` bytes. Its lines end in "\\n"."""
    try:
        # Checked before opening: a pipe would block, and opening a device can reset it.
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadInput(f"{path} is not a plain file. Name the {what} itself.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise BadInput(f"No {what} at {path}. {_missing_file_cure(path)}") from None
    except OSError as error:
        raise BadInput(f"Cannot read the {what} {path}: {error.strerror}.") from None
    if len(data) > limit:
        size = f"{limit // 1024} KB" if limit >= 1024 else f"{limit} bytes"
        raise BadInput(f"{path.name} is too big for a {what}. Keep it to {size}.")
    return decode_text(data, name=path.name)


def decode_text(data: bytes, *, name: str) -> str:
    """Turn UTF-8, UTF-16, UTF-32 or Windows-1252 into text whose lines end in "\\n"."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        text = None
    if text is None or data.startswith(DOCUMENT_MARKS):
        raise BadInput(f"{name} is not text that the box can read. Save it as plain text, UTF-8.")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadInput(f"{name} line {line} has a NUL character. Save it as plain text, UTF-8.")
    # Joining two files leaves the second one's byte order mark in the middle.
    text = text.replace("\ufeff", "").rstrip(DOS_END_OF_FILE)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Unmarked UTF-16 has a zero beside every space and Latin letter, always on the same side.
    zeros_after = data[1::2].count(0) - data[::2].count(0)
    if abs(zeros_after) > max(1, len(data) / 20):
        return "utf-16-le" if zeros_after > 0 else "utf-16-be"
    if data.isascii() or not data.decode(errors="ignore").isascii():
        return "utf-8"
    # Whole words of high bytes are another alphabet's code page, which would read as nonsense.
    return "utf-8" if re.search(rb"[\xc0-\xff]{4}", data) else "cp1252"


def _missing_file_cure(path: Path) -> str:
    from difflib import get_close_matches

    try:
        names = {entry.name.casefold(): entry.name for entry in path.parent.iterdir()}
    except (OSError, ValueError):
        return "Check the folder."
    # Notepad adds ".txt" unasked, and Windows hides it and ignores letter case.
    close = get_close_matches(path.name.casefold(), names, n=1, cutoff=0.7)
    return f"Did you mean {names[close[0]]}?" if close else "Check the name."
