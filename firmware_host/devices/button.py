"""The one button, wired between its pin and ground."""

import logging
from collections.abc import Callable

from gpiozero import InputDevice

from firmware_host.devices.header import Header

# Given whether the contact closed, and when by time.monotonic, or None if the driver cannot say.
OnEdge = Callable[[bool, float | None], None]


class Button:
    """Calls `on_edge` at every edge, from the driver's thread, so it should only queue.

    Bounces and spikes are passed on, so that a press shows at once. The table sorts them out.
    """

    def __init__(self, pin: int, header: Header, on_edge: OnEdge) -> None:
        self._on_edge, self._times_edges = on_edge, header.times_edges
        # gpiozero's own Button hides each edge's time, and its thread wakes ten times a second.
        self._input = InputDevice(pin, pull_up=True, pin_factory=header.factory)
        self._input.pin.bounce = header.bounce_seconds
        self._input.pin.edges = "both"
        self._input.pin.when_changed = self._report

    @property
    def is_down(self) -> bool:
        return bool(self._input.is_active)

    def close(self) -> None:
        if not self._input.closed:
            self._input.pin.when_changed = None
        self._input.close()

    def _report(self, ticks: float, level: int) -> None:
        try:
            self._on_edge(not level, ticks if self._times_edges else None)
        except Exception:
            # One exception would end the driver's only thread, and the button with it.
            logging.getLogger(__name__).exception("A button edge was lost")
