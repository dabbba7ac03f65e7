"""Runs a box in real time: its loop, its worker threads, signals, and systemd's watchdog."""

import logging
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING

from firmware_host.daemon.box import Box
from firmware_host.daemon.launch import Launch
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.devices.systemd import Notifier
from firmware_host.errors import WorkerDied
from firmware_host.readers.reader import Reader, Report
from firmware_host.settings.schema import DiceSettings
from firmware_host.table.inputs import ReaderLink

if TYPE_CHECKING:
    from firmware_host.daemon.announce.feed import EventFeed

log = logging.getLogger(__name__)

WORKER_GRACE = 3.0


class Service:
    def __init__(self, launch: Launch, *, reads_dice: bool = True) -> None:
        self.box = Box(launch, time.monotonic)
        self._reads_dice = reads_dice
        self._dice: DiceSettings | None = None  # that the reader was made for
        self._reading = ExitStack()
        self._workers: list[tuple[str, Callable[[], None], Callable[[], None]]] = []
        self._stopping = self._signalled = False
        self._dead_worker: str | None = None
        self.add_worker("display", self.box.display.run, self.box.display.stop)
        self._has_voice = False
        self.box.watchers.append(self._add_voice_when_wanted)
        if launch.settings.mqtt.host:
            from firmware_host.daemon.announce.publishing import publish

            publish(self.box, self.events)

    @cached_property
    def events(self) -> "EventFeed":
        """Ask for it before `run`."""
        from firmware_host.daemon.announce.feed import EventFeed

        return EventFeed(self.box)

    def add_worker(self, name: str, run: Callable[[], None], stop: Callable[[], None]) -> None:
        """`run` gets a thread once the box is ready, and must not return until told to `stop`."""
        self._workers.append((name, run, stop))

    def stop(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._stopping = True
        self.box.post(None)

    def run(self, announcement: str = "ready") -> None:
        """Serve until stopped, then close the box."""
        box, notifier = self.box, Notifier.from_environment()
        with ExitStack() as running:
            running.callback(box.close)
            running.enter_context(self._reading)
            self._follow_dice_source()
            box.step()
            box.display.threaded = True
            box.display.show(box.snapshot)  # for its thread to keep fresh
            for worker in self._workers:
                running.enter_context(self._working(*worker))
            notifier.ready()
            log.info("%s", announcement)
            try:
                self._loop(notifier)
            finally:
                # After a plain `stop` another box may follow in this process, and systemd kills
                # a service that says it is stopping and then stays.
                if self._signalled or not self._stopping:
                    notifier.stopping()

    def run_until_signalled(self, announcement: str = "ready") -> bool:
        """As `run`, for the main thread. Says whether SIGTERM or Ctrl-C was what stopped it."""
        with on_stop_signal(self._on_signal):
            threading.excepthook = self._on_thread_death  # for the pin driver's thread
            self.run(announcement)
        return self._signalled

    def _add_voice_when_wanted(self, snapshot: Snapshot) -> None:
        if snapshot.settings.voice.enabled and not self._has_voice:
            from firmware_host.daemon.announce.voice import Voice

            Voice(self.box)
            self._has_voice = True

    def _on_signal(self) -> None:
        self._signalled = True
        self.stop()

    def _loop(self, notifier: Notifier) -> None:
        box = self.box
        ping_at = box.clock() if notifier.ping_every else inf
        while not self._stopping:
            if self._dead_worker:
                raise WorkerDied(f"the {self._dead_worker} thread died")
            if notifier.ping_every and box.clock() >= ping_at:
                notifier.ping()
                ping_at = box.clock() + notifier.ping_every
            self._follow_dice_source()
            wake_at = min(box.wake_at, ping_at)
            box.step(patience=None if wake_at == inf else max(wake_at - box.clock(), 0))

    def _follow_dice_source(self) -> None:
        """It can be changed in Settings."""
        box, dice = self.box, self.box.settings.dice
        if dice == self._dice or not self._reads_dice:
            return
        self._reading.close()
        if self._dice is not None:
            box.post(ReaderLink(None if dice.source == "box" else False))  # after its last words
        self._dice = dice
        box.use_reader(reader := _reader_for(dice, box.post))
        if reader:
            self._reading.enter_context(self._working("dice reader", reader.run, reader.stop))

    @contextmanager
    def _working(
        self, name: str, run: Callable[[], None], stop: Callable[[], None]
    ) -> Iterator[None]:
        def work() -> None:
            try:
                run()
            except Exception:
                log.exception("the %s thread failed", name)
            finally:
                if not was_stopped.is_set():
                    self._died(name)

        was_stopped = threading.Event()
        thread = threading.Thread(target=work, name=name, daemon=True)
        thread.start()
        try:
            yield
        finally:
            was_stopped.set()
            stop()
            thread.join(WORKER_GRACE)

    def _on_thread_death(self, death: threading.ExceptHookArgs) -> None:
        name = death.thread.name if death.thread else "unknown"
        log.error("the %s thread failed", name, exc_info=death.exc_value)
        self._died(name)

    def _died(self, name: str) -> None:
        self._dead_worker = name
        self.box.post(None)


@contextmanager
def on_stop_signal(stop: Callable[[], None]) -> Iterator[list[int]]:
    received: list[int] = []

    def handle(number: int, _frame: object) -> None:
        received.append(number)
        stop()

    earlier = {n: signal.signal(n, handle) for n in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)}
    try:
        yield received
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)


def _reader_for(dice: DiceSettings, report: Report) -> Reader | None:
    if dice.source == "serial":
        from firmware_host.readers.serial_reader import SerialReader

        return SerialReader(dice, report)
    if dice.source == "camera":
        from firmware_host.readers.camera.reader import CameraReader

        return CameraReader(dice.camera, report)
    return None
