"""Lines for standard output or error, which may be unread, closed or on a full disk."""

import logging
from select import select
from typing import TextIO

from firmware_host.outputs.outlet import Outlet

BACKLOG = 1000  # lines


def line_outlet(name: str, stream: TextIO | None) -> Outlet[str]:
    """Python gives None for a standard stream that was closed before it started."""

    def write(line: str) -> None:
        if stream is None:
            return
        # Past the buffer: Python cannot exit while a blocked thread holds the buffer's lock.
        file = getattr(stream.buffer, "raw", stream.buffer)
        unsent = f"{line}\n".encode(stream.encoding, "backslashreplace")
        while unsent:
            if (sent := file.write(unsent)) is None:  # full, and set not to block
                select([], [file], [])
            else:
                unsent = unsent[sent:]

    return Outlet(name, write, capacity=BACKLOG)


class LogLines(logging.Handler):
    def __init__(self, lines: Outlet[str]) -> None:
        super().__init__()
        self._lines = lines

    def emit(self, record: logging.LogRecord) -> None:
        self._lines.put(self.format(record))
