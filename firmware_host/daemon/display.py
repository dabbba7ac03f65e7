"""Gets frames onto the OLED, and keeps them there through loose wires."""

from collections.abc import Callable
from math import inf
from threading import Condition

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.devices.oled import Oled

RETRY = 1.0
# A panel that lost power for a moment stays dark and reports nothing, so it is set up afresh.
REFRESH = 5.0


class Display:
    """Sends in the caller's thread, until `run` is given one of its own: then the newest wins."""

    def __init__(self, oled: Oled, rotation: int, clock: Callable[[], float]) -> None:
        self.watchers: list[Callable[[Snapshot], None]] = []  # told once the panel has the frame
        self.threaded = False
        self._oled, self._rotation, self._clock = oled, rotation, clock
        self._changed = Condition()
        self._waiting: Snapshot | None = None
        self._stopped = False
        self._refresh_at = inf

    def show(self, snapshot: Snapshot) -> None:
        if not self.threaded:
            self._send(snapshot)
            return
        with self._changed:
            self._waiting = snapshot
            self._changed.notify()

    def run(self) -> None:
        shown = None
        while True:
            with self._changed:
                patience = None if self._refresh_at == inf else self._refresh_at - self._clock()
                self._changed.wait_for(lambda: self._waiting or self._stopped, patience)
                shown, self._waiting = self._waiting or shown, None
                if self._stopped:
                    return
            if shown is not None:
                self._send(shown)

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()

    def _send(self, snapshot: Snapshot) -> None:
        now, brightness = self._clock(), snapshot.view.brightness
        # The driver keeps the rotation that it was opened with.
        turn, image = snapshot.settings.oled.rotation - self._rotation, snapshot.frame.image
        answered = self._oled.show(image.rotate(turn) if turn else image, brightness)
        if answered and now >= self._refresh_at and not snapshot.frame.moving:
            answered, self._refresh_at = self._oled.refresh(), inf
        if brightness == "off":
            self._refresh_at = inf
        elif not answered or now >= self._refresh_at:
            self._refresh_at = now + RETRY
        else:
            self._refresh_at = min(self._refresh_at, now + REFRESH)
        for watcher in self.watchers:
            watcher(snapshot)
