"""The camera as the daemon sees it.

OpenCV lives in a worker process of low priority, so it can neither delay the button nor take the
game down with it. This module must stay free of OpenCV and numpy.
"""

import contextlib
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator

from msgspec import json

from firmware_host.readers.camera.messages import (
    LIBRARY_SETTINGS,
    CameraState,
    Expect,
    FromWorker,
    ReadNow,
    Seen,
    ToWorker,
)
from firmware_host.readers.reader import Report
from firmware_host.table.inputs import ReaderLink, Unsettled

log = logging.getLogger(__name__)

RESTART_SECONDS = 2
DIED = "The camera's process stopped. Check the camera's cable and the power supply."


class CameraReader:
    def __init__(self, camera: int | str, report: Report) -> None:
        self._camera, self._report = camera, report
        self._stopped = threading.Event()
        self._lock = threading.Lock()  # Keeps requests in sequence while the worker is replaced.
        self._worker: _Worker | None = None
        self._expected = Expect(None)
        self._state: CameraState | None = None

    def run(self) -> None:
        while not self._stopped.is_set():
            try:
                with _Worker(self._camera) as worker:
                    self._relay(worker)
            except OSError as error:  # There may be no memory for another process just now.
                self._note(CameraState(f"Cannot start the camera's process: {error.strerror}."))
            self._stopped.wait(None if self._state and self._state.final else RESTART_SECONDS)

    def expect(self, dice: int | None, *, may_keep: bool = False) -> None:
        self._expected = Expect(dice, may_keep)
        self._send(self._expected)

    def read_now(self) -> None:
        self._send(ReadNow())

    def stop(self) -> None:
        self._stopped.set()
        with self._lock:
            if self._worker:
                self._worker.kill()

    def _send(self, request: ToWorker) -> None:
        with self._lock:
            if self._worker:
                self._worker.send(request)

    def _relay(self, worker: "_Worker") -> None:
        with self._lock:
            if self._stopped.is_set():  # `stop` came too early to find this worker.
                return
            self._worker = worker
            worker.send(self._expected)
        try:
            for message in worker.messages():
                if self._stopped.is_set():
                    return
                if isinstance(message, Seen):
                    self._report(message.reading or Unsettled())
                else:
                    self._note(message)
        finally:
            with self._lock:  # Before its pipe closes, and another file takes that number.
                self._worker = None

    def _note(self, state: CameraState) -> None:
        before, self._state = self._state, state
        if state.problem and state != before:
            log.warning("%s", state.problem)
        if before is None or bool(before.problem) != bool(state.problem):
            self._report(ReaderLink(working=not state.problem))


def probe(camera: int | str) -> str | None:
    """None if the camera gives a picture, or else the problem and its cure."""
    with _Worker(camera) as worker:
        return next(
            message.problem for message in worker.messages() if isinstance(message, CameraState)
        )


class _Worker(subprocess.Popen[bytes]):
    def __init__(self, camera: int | str) -> None:
        ours = {"PYTHONPATH": os.pathsep.join(sys.path)}
        super().__init__(
            [sys.executable, "-P", "-m", f"{__package__}.worker", str(camera).replace("\0", "?")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=LIBRARY_SETTINGS | dict(os.environ) | ours,
            process_group=0,  # Ctrl-C is for the daemon.
        )
        assert self.stdin
        self._requests = self.stdin.fileno()
        os.set_blocking(self._requests, False)

    def send(self, request: ToWorker) -> None:
        with contextlib.suppress(BrokenPipeError, BlockingIOError):
            os.write(self._requests, json.encode(request) + b"\n")

    def messages(self) -> Iterator[FromWorker]:
        """Ends with a lost link."""
        assert self.stdout
        for line in self.stdout:
            message: FromWorker = json.decode(line, type=FromWorker)
            yield message
            if isinstance(message, CameraState) and message.final:
                return
        yield CameraState(DIED)

    def __exit__(self, *_: object) -> None:
        self.kill()
        super().__exit__(None, None, None)
