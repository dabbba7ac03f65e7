"""People's files as text, however their editor saved them."""

import codecs
import io
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.settings.shipped import is_as_shipped

WINDOWS = "cp1252"
# A typed line is too short to be told from UTF-16 that has no byte order mark.
STREAM_ENCODINGS = ("utf_8", "utf_16", "utf_32", WINDOWS)
FILE_ENCODINGS = (*STREAM_ENCODINGS, "utf_16_le", "utf_16_be")
DOCUMENT_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF-")  # docx, doc, rtf, pdf
FEWEST_BYTES = 40  # for the detector to judge
LONGEST_SAMPLE = 160  # characters of a line, shown as read
PIECE_BYTES = 64 * 1024
NOT_TEXT = "{name} is not text that the box can read. Save it as plain text, UTF-8."


class Guess(Struct, frozen=True):
    """How a file that is not Unicode was read. Only a person can tell 1250 from 1252."""

    encoding: str
    line: str  # the one with the most letters in doubt


class TextFile(Struct, frozen=True):
    text: str  # its lines end in "\n"
    encoding: str

    @property
    def guess(self) -> Guess | None:
        if self.encoding != WINDOWS:
            return None
        line = max(self.text.split("\n"), key=lambda line: len(line.encode()) - len(line))
        first_in_doubt = next((at for at, letter in enumerate(line) if not letter.isascii()), 0)
        start = max(0, first_in_doubt - LONGEST_SAMPLE // 2)
        return Guess("Windows-1252", line[start : start + LONGEST_SAMPLE].strip())


def read_text(path: Path, *, what: str, limit: int) -> str:
    """Read a `what` ("deck", "script") of at most `limit` bytes. Its lines end in "\\n"."""
    return read_text_file(path, what=what, limit=limit).text


def read_text_file(path: Path, *, what: str, limit: int) -> TextFile:
    data = _read_bytes(path, what, limit)
    # Ours are known, so a box with no files of its own starts without loading the detector.
    encoding = "utf_8" if is_as_shipped(path) else _encoding(data, path.name)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        raise BadInput(NOT_TEXT.format(name=path.name)) from None
    text = _without_marks(text).replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise BadInput(
            f"{path.name} line {line} has a NUL character. Save it as plain text, UTF-8."
        )
    return TextFile(text, encoding)


def read_long_text(path: Path, *, what: str, limit: int) -> Iterator[str]:
    """The file's text in pieces, since all of it at once can take four times its size."""
    return stream_text(io.BytesIO(_read_bytes(path, what, limit)), path.name, FILE_ENCODINGS)


def stream_text(
    source: io.BufferedIOBase, name: str, among: Sequence[str] = STREAM_ENCODINGS
) -> Iterator[str]:
    """Text in pieces, each as soon as it arrives. The first piece tells the encoding."""
    data = source.read1(PIECE_BYTES)
    # A piece can end inside a character. A line does not, at an even length in UTF-16.
    end = data.rfind(b"\n")
    encoding = _encoding(data[: end + end % 2] or data, name, among)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("replace"), True)
    while data:
        yield _without_marks(decoder.decode(data))
        data = source.read1(PIECE_BYTES)


def _encoding(data: bytes, name: str, among: Sequence[str] = FILE_ENCODINGS) -> str:
    from charset_normalizer import from_bytes

    # Any few bytes could be Chinese in UTF-16, so a short text is repeated, an odd number of times.
    sample = data * (FEWEST_BYTES // (len(data) or 1) | 1)
    readings = from_bytes(sample, cp_isolation=list(among), preemptive_behaviour=False)
    # They come best first, but little else is sound UTF-8 by chance.
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if best is None or data.startswith(DOCUMENT_MARKS):
        raise BadInput(NOT_TEXT.format(name=name))
    return best.encoding


def _without_marks(text: str) -> str:
    """Joining files leaves byte order marks in the middle, and DOS's end-of-file mark last."""
    return text.replace("\ufeff", "").rstrip("\x1a")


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
