"""Dice reported by a serial device, which may be unplugged and plugged in again at any time."""

import errno
import logging
import termios
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from serial import Serial

from firmware_host.errors import BadInput
from firmware_host.readers.reader import Report
from firmware_host.readers.serial_lines import LineBuffer
from firmware_host.readers.serial_throws import Throws
from firmware_host.settings.schema import DiceSettings
from firmware_host.table.inputs import ReaderLink, ReaderNews

DEV = Path("/dev")
RETRY_SECONDS = 0.5
REST_PER_WORK = 3  # so a flood gets at most a quarter of the interpreter's time
LOGGED_LINES = 20  # of those ignored on one connection
PORT_ERRORS = (OSError, termios.error)  # pyserial lets the second, which is no OSError, through

log = logging.getLogger(__name__)


class SerialReader:
    def __init__(
        self, settings: DiceSettings, report: Report, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._clock = clock
        self._settings = settings
        self._report = report
        self._stopping = threading.Event()
        self._lock = threading.Lock()  # guards the two below, and is never held while waiting
        self._throws = Throws(one_die_per_line=settings.one_die_per_line)
        self._port: Serial | None = None
        self._working: bool | None = None

    def run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._listen(open_port(self._settings.port, self._settings.baud))
            except BadInput as problem:
                self._set_link(False, str(problem))
            except PORT_ERRORS:
                self._set_link(False, "The serial dice were unplugged.")
            self._stopping.wait(RETRY_SECONDS)

    def expect(self, dice: int | None, *, may_keep: bool = False) -> None:
        with self._lock:
            self._tell(self._throws.expect(dice, may_keep=may_keep))

    def read_now(self) -> None:
        """Report a half-collected throw as it stands, so the table can say that dice are missing.

        Nothing else is safe: a sketch cannot be asked, and its last throw would be scored twice.
        """
        with self._lock:
            self._tell(self._throws.take_unfinished())

    def stop(self) -> None:
        self._stopping.set()  # first, or the woken thread could go back to sleep
        with self._lock:
            if self._port:
                self._port.cancel_read()

    def _listen(self, port: Serial) -> None:
        with self._lock:
            self._port = port
        try:
            lines = LineBuffer(opened_at=self._clock())
            self._set_link(True, f"Reading dice from {port.name}.")
            self._read_throws(port, lines)
        finally:
            with self._lock:
                self._port = None
                self._tell(self._throws.give_up())
            with suppress(*PORT_ERRORS):
                port.close()

    def _read_throws(self, port: Serial, lines: LineBuffer) -> None:
        ignored = 0
        while not self._stopping.is_set():
            data = port.read(port.in_waiting or 1)  # sleeps until a byte comes, or `stop`
            now, work_began = self._clock(), time.thread_time()
            for line, faces in lines.feed(data, now):
                if faces is None:
                    ignored += 1
                    if ignored <= LOGGED_LINES:
                        log.info("Ignored the serial line %r: not a throw.", line[:60])
                with self._lock:
                    if faces:
                        self._tell(self._throws.add(faces, now))
                    elif now >= lines.booted_at:
                        self._tell(self._throws.garble(line, now))
            self._stopping.wait((time.thread_time() - work_began) * REST_PER_WORK)

    def _tell(self, news: ReaderNews | None) -> None:
        """Called with the lock held, so that two threads' news stays in order."""
        if news:
            self._report(news)

    def _set_link(self, working: bool, news: str) -> None:
        if working != self._working:
            self._working = working
            log.log(logging.INFO if working else logging.WARNING, "%s", news)
            self._report(ReaderLink(working))


def probe(port: str, baud: int) -> str | None:
    """None if the port opens, or else the problem and its cure."""
    try:
        open_port(port, baud).close()
    except BadInput as problem:
        return str(problem)
    return None


def open_port(port: str, baud: int) -> Serial:
    path = find_port() if port == "auto" else port
    try:
        return Serial(path, baud, exclusive=True)
    except ValueError:
        raise BadInput(f"{path} cannot run at {baud} baud. Change [dice] baud.") from None
    except PORT_ERRORS as error:
        raise BadInput(_explain(path, getattr(error, "errno", None))) from None


def find_port() -> str:
    """The one USB serial device. Its name can change, so it is looked up at each opening."""
    found = sorted(DEV.glob("serial/by-id/*")) or sorted(
        [*DEV.glob("ttyACM*"), *DEV.glob("ttyUSB*")]
    )
    if not found:
        raise BadInput("No USB serial device is plugged in. Plug in the dice, or set [dice] port.")
    if len(found) > 1:
        names = ", ".join(map(str, found))
        raise BadInput(f"There are several serial devices. Set [dice] port to one of: {names}")
    return str(found[0])


def _explain(path: str, code: int | None) -> str:
    match code:
        case errno.ENOENT | errno.ENODEV | errno.ENXIO:
            return f"Nothing is at {path}. Plug in the dice, or change [dice] port."
        case errno.EACCES | errno.EPERM:
            return f"No permission to open {path}. Add this user to the dialout group."
        case errno.EBUSY | errno.EAGAIN:
            return f"{path} is in use. Stop the tablebox service, or close the serial monitor."
        case _:
            return f"{path} does not work as a serial port. Replug it, or change [dice] port."
