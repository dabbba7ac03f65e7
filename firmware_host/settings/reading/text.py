"""People's files as text, however their editor saved them."""

import stat
from pathlib import Path

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.settings.reading.shipped import is_shipped

WINDOWS = "cp1252"
ENCODINGS = ["utf_8", "utf_16", "utf_32", WINDOWS, "utf_16_le", "utf_16_be"]
DOCUMENT_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")  # docx, doc, rtf, pdf
FROM_THE_PAGE = "files/*.*/*"  # in the state folder, under a setting's key
NOT_TEXT = "{name} is not text that the box can read. Save it as plain text, UTF-8."


class TextFile(Struct, frozen=True):
    text: str  # its lines end in "\n"
    encoding: str


def read_text(path: Path, *, what: str, limit: int) -> str:
    """Read a `what` ("deck", "script") of at most `limit` bytes. Its lines end in "\\n"."""
    return read_text_file(path, what=what, limit=limit).text


def read_text_file(path: Path, *, what: str, limit: int) -> TextFile:
    data = _read_bytes(path, what, limit)
    if not (is_shipped(path) or path.match(FROM_THE_PAGE)):
        return decoded(data, path.name)
    try:
        return TextFile(_tidied(data.decode(), path.name), "utf_8")  # as the box wrote it
    except UnicodeDecodeError:
        raise BadInput(NOT_TEXT.format(name=path.name)) from None


def decoded(data: bytes, name: str) -> TextFile:
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=ENCODINGS).best()
    if best is None or data.startswith(DOCUMENT_MARKS):
        raise BadInput(NOT_TEXT.format(name=name))
    return TextFile(_tidied(str(best), name), best.encoding)


def _tidied(text: str, name: str) -> str:
    """Joining files leaves byte order marks in the middle, and DOS's end-of-file mark last."""
    text = text.replace("\ufeff", "").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadInput(f"{name} line {line} has a NUL character. Save it as plain text, UTF-8.")
    return text


def _read_bytes(path: Path, what: str, limit: int) -> bytes:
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
        size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1024} KB"
        raise BadInput(f"{path.name} is too big for a {what}. Keep it to {size}.")
    return data


def _missing_file_cure(path: Path) -> str:
    from difflib import get_close_matches

    try:
        names = {entry.name.casefold(): entry.name for entry in path.parent.iterdir()}
    except (OSError, ValueError):
        return "Check the folder."
    # Notepad adds ".txt" unasked, and Windows hides it and ignores letter case.
    close = get_close_matches(path.name.casefold(), names, n=1, cutoff=0.7)
    return f"Did you mean {names[close[0]]}?" if close else "Check the name."
