"""The serial dice protocol, with no I/O: bytes in, faces out.

A line is a throw only if all of it fits the grammar, since boot text and debug prints are full of
digits. docs/serial.md describes the grammar for people who write sketches.
"""

import re
from typing import Annotated

import msgspec

MAX_LINE_BYTES = 256
MAX_DICE = 12
BOOT_SECONDS = 2.0  # opening a port restarts most boards

Faces = tuple[int, ...]

# A dash with a space before it and none after is a minus sign, as in an error code.
SEPARATOR = rb"(?: \s*[,;]\s* | -\s* | \s+-\s+ | \s+ )"
THROW = re.compile(
    rb"(?P<prefix> (?:roll|dice) (?: \s*[:=]\s* | \s+ ) )?"
    rb"(?P<faces> [1-6] (?: %b [1-6] ){0,%d} ) (?: \s*[,;-] )?" % (SEPARATOR, MAX_DICE - 1),
    re.IGNORECASE | re.VERBOSE,
)


class JsonThrow(msgspec.Struct, frozen=True):
    dice: Annotated[
        tuple[Annotated[int, msgspec.Meta(ge=1, le=6)], ...],
        msgspec.Meta(min_length=1, max_length=MAX_DICE),
    ]


def parse_line(line: bytes, *, booting: bool = False) -> Faces | None:
    """The faces of a line without its ending. While `booting`, faces alone are not believed."""
    if len(line) > MAX_LINE_BYTES:
        return None
    line = line.strip()
    if line.startswith(b"{"):
        try:
            return msgspec.json.decode(line.decode(), type=JsonThrow).dice
        except (msgspec.DecodeError, UnicodeDecodeError):
            return None
    throw = THROW.fullmatch(line)
    if throw is None or (booting and not throw["prefix"]):
        return None
    return tuple(int(face) for face in re.findall(rb"\d", throw["faces"]))


class LineBuffer:
    """Joins one connection's bytes into whole lines, in bounded memory."""

    def __init__(self, opened_at: float) -> None:
        self.booted_at = opened_at + BOOT_SECONDS
        self._unfinished = b""
        self._began_at = opened_at

    def feed(self, data: bytes, now: float) -> list[tuple[bytes, Faces | None]]:
        """Each line that `data` ends, with its faces if it is a throw."""
        began_at = self._began_at if self._unfinished else now
        *lines, rest = (self._unfinished + data).replace(b"\r", b"\n").split(b"\n")
        parsed = []
        for line in lines:
            if line:
                parsed.append((line, parse_line(line, booting=began_at < self.booted_at)))
            began_at = now
        # One byte over the limit is kept, so that the end of an endless line is no throw.
        self._unfinished, self._began_at = rest[: MAX_LINE_BYTES + 1], began_at
        return parsed
