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

from firmware_host.readers.camera.messages import Expect, Link, News, Order, ReadNow, Seen
from firmware_host.readers.reader import Report
from firmware_host.table.inputs import ReaderLink

log = logging.getLogger(__name__)

RESTART_SECONDS = 2
DIED = "The camera's process stopped. Check the camera's cable and the power supply."


class CameraReader:
    def __init__(self, camera: int | str, report: Report) -> None:
        self._camera, self._report = camera, report
        self._stopped = threading.Event()
        self._lock = threading.Lock()  # Keeps orders in sequence while the worker is replaced.
        self._worker: _Worker | None = None
        self._expected = Expect(None)
        self._link: Link | None = None

    def run(self) -> None:
        while not self._stopped.is_set():
            self._relay_one_worker()
            self._stopped.wait(None if self._link and self._link.final else RESTART_SECONDS)

    def expect(self, dice: int | None) -> None:
        self._expected = Expect(dice)
        self._send(self._expected)

    def read_now(self) -> None:
        self._send(ReadNow())

    def stop(self) -> None:
        self._stopped.set()
        with self._lock:
            if self._worker:
                self._worker.kill()

    def _send(self, order: Order) -> None:
        with self._lock:
            if self._worker:
                self._worker.send(order)

    def _relay_one_worker(self) -> None:
        with _Worker(self._camera) as worker:
            with self._lock:
                if self._stopped.is_set():
                    return
                self._worker = worker
                worker.send(self._expected)
            for news in worker.news():
                if isinstance(news, Seen):
                    self._report(news.reading)
                elif not self._stopped.is_set():
                    self._note(news)
            with self._lock:
                self._worker = None

    def _note(self, link: Link) -> None:
        before, self._link = self._link, link
        if link.problem and link != before:
            log.warning("%s", link.problem)
        if before is None or bool(before.problem) != bool(link.problem):
            self._report(ReaderLink(working=not link.problem))


def probe(camera: int | str) -> str | None:
    """None if the camera gives a picture, or else the problem and its cure."""
    with _Worker(camera) as worker:
        return next(news.problem for news in worker.news() if isinstance(news, Link))


class _Worker(subprocess.Popen[bytes]):
    def __init__(self, camera: int | str) -> None:
        quiet = {
            "OPENCV_LOG_LEVEL": "OFF",
            "OPENCV_FFMPEG_LOGLEVEL": "-8",
            "LIBCAMERA_LOG_LEVELS": "ERROR",
        }
        ours = {"PYTHONPATH": os.pathsep.join(sys.path), "OPENBLAS_NUM_THREADS": "1"}
        super().__init__(
            [sys.executable, "-P", "-m", f"{__package__}.worker", str(camera).replace("\0", "?")],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=quiet | dict(os.environ) | ours,
            process_group=0,  # Ctrl-C is for the daemon.
        )
        assert self.stdin
        self._orders = self.stdin.fileno()
        os.set_blocking(self._orders, False)

    def send(self, order: Order) -> None:
        with contextlib.suppress(BrokenPipeError, BlockingIOError):
            os.write(self._orders, json.encode(order) + b"\n")

    def news(self) -> Iterator[News]:
        """Ends with a lost link."""
        assert self.stdout
        for line in self.stdout:
            news: News = json.decode(line, type=News)
            yield news
            if isinstance(news, Link) and news.final:
                return
        yield Link(DIED)

    def __exit__(self, *_: object) -> None:
        self.kill()
        super().__exit__(None, None, None)
