"""The one button, wired between its pin and ground."""

import logging
from collections.abc import Callable

from gpiozero import DigitalInputDevice, Factory

# lgpio reports an edge only once the level has been steady this long, so more loses quick taps.
BOUNCE_SECONDS = 0.01


class Button:
    """Calls `on_edge(down)` at every edge, from gpiozero's thread, so it should only queue."""

    def __init__(self, pin: int, factory: Factory, on_edge: Callable[[bool], None]) -> None:
        self._on_edge = on_edge
        # gpiozero's own Button would add a thread that wakes ten times a second.
        self._input = DigitalInputDevice(
            pin, pull_up=True, bounce_time=BOUNCE_SECONDS, pin_factory=factory
        )
        self._input.when_activated = lambda: self._report(True)
        self._input.when_deactivated = lambda: self._report(False)

    @property
    def is_down(self) -> bool:
        return bool(self._input.is_active)

    def close(self) -> None:
        self._input.close()

    def _report(self, down: bool) -> None:
        try:
            self._on_edge(down)
        except Exception:
            # One exception would end lgpio's only callback thread, and the button with it.
            logging.getLogger(__name__).exception("A button edge was lost")
