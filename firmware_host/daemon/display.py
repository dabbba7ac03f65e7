"""Gets frames onto the OLED, and keeps them there through loose wires."""

from collections.abc import Callable
from math import inf
from threading import Condition

from PIL import Image

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.devices.oled import Oled
from firmware_host.screen.canvas import Canvas
from firmware_host.screen.pages import draw_page
from firmware_host.settings.schema import Settings
from firmware_host.table.view import Page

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

    def show_at_once(self, page: Page, settings: Settings) -> None:
        """For work that holds the loop up."""
        draw_page(canvas := Canvas(0), page)
        self._oled.show(self._turned(canvas.frame().image, settings))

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
        answered = self._oled.show(
            self._turned(snapshot.frame.image, snapshot.settings), brightness
        )
        if answered and now >= self._refresh_at and not snapshot.frame.moving:
            answered = self._oled.refresh(gives_way=lambda: self._waiting is not None)
            self._refresh_at = now if self._waiting else inf
        if brightness == "off":
            self._refresh_at = inf
        elif not answered or now >= self._refresh_at:
            self._refresh_at = now + RETRY
        else:
            self._refresh_at = min(self._refresh_at, now + REFRESH)
        for watcher in self.watchers:
            watcher(snapshot)

    def _turned(self, image: Image.Image, settings: Settings) -> Image.Image:
        """The driver keeps the rotation that it was opened with."""
        turn = settings.oled.rotation - self._rotation
        return image.rotate(turn) if turn else image
