"""A gpiozero pin factory over libgpiod 2, for plain inputs and outputs.

Its thread sleeps until the kernel has an edge, and passes on the time that the kernel saw it.
gpiozero's lgpio factory polls, a thousand times a second.
"""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from select import select
from threading import Thread
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero import PinInfo, PinSetInput
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

CONSUMER = "tablebox"  # the holder's name, as gpioinfo shows it
EDGE_BACKLOG = 256  # the kernel's own 16 are too few for one bouncy press

FUNCTIONS = {"input": Direction.INPUT, "output": Direction.OUTPUT}
PULLS = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}
EDGES = {"both": Edge.BOTH, "rising": Edge.RISING, "falling": Edge.FALLING}


def chip_label(device: Path) -> str:
    with gpiod.Chip(str(device)) as chip:
        return chip.get_info().label


def holder_of(device: Path, pin: int) -> str | None:
    """Who has claimed this pin, if anyone has. Asking disturbs nothing."""
    with gpiod.Chip(str(device)) as chip:
        line = chip.get_line_info(pin)
    return line.consumer if line.used else None


class GpiodFactory(LocalPiFactory):  # type: ignore[misc]
    def __init__(self, device: Path) -> None:
        super().__init__()
        self.device = device
        self.pin_class = GpiodPin
        self.pins: dict[PinInfo, GpiodPin] = {}  # gpiozero would share them between factories

    def close(self) -> None:
        for pin in list(self.pins.values()):
            pin.close()


class GpiodPin(LocalPiPin):  # type: ignore[misc]
    """Claimed from when it is made until it is closed. One that is taken raises EBUSY."""

    def __init__(self, factory: GpiodFactory, info: PinInfo) -> None:
        super().__init__(factory, info)
        self._function, self._pull, self._edges = "input", "floating", "both"
        self._settings = gpiod.LineSettings(direction=Direction.INPUT, bias=Bias.DISABLED)
        self._listener: tuple[Thread, int] | None = None  # and the pipe whose closing ends it
        with gpiod.Chip(str(factory.device)) as chip:
            self._line = chip.request_lines(
                {self._number: self._settings}, consumer=CONSUMER, event_buffer_size=EDGE_BACKLOG
            )

    def close(self) -> None:
        if self.factory.pins.pop(self.info, None):
            with suppress(OSError):  # the chip may have gone
                self.when_changed = None
                self.function = "input"  # a released output would go on driving its pin
            self._line.release()

    def _configure(self, **changes: Any) -> None:
        self._settings = replace(self._settings, **changes)
        self._line.reconfigure_lines({self._number: self._settings})

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        self._configure(direction=FUNCTIONS[value])
        self._function = value

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        self._configure(bias=PULLS[value])
        self._pull = value

    def _get_state(self) -> bool:
        return self._line.get_value(self._number) == Value.ACTIVE

    def _set_state(self, value: float) -> None:
        if self._function == "input":
            raise PinSetInput(f"cannot set state of pin {self!r}")
        self._line.set_value(self._number, Value.ACTIVE if value else Value.INACTIVE)

    def _get_edges(self) -> str:
        return self._edges

    def _set_edges(self, value: str) -> None:
        self._edges = value
        if self._listener:
            self._configure(edge_detection=EDGES[value])

    def _enable_event_detect(self) -> None:
        self._configure(edge_detection=EDGES[self._edges])
        stopped, stopper = os.pipe()
        thread = Thread(target=self._listen, args=[stopped], name=f"{self!r} edges", daemon=True)
        self._listener = thread, stopper
        thread.start()

    def _disable_event_detect(self) -> None:
        if self._listener:
            (thread, stopper), self._listener = self._listener, None
            os.close(stopper)
            thread.join()
            self._configure(edge_detection=Edge.NONE)

    def _listen(self, stopped: int) -> None:
        try:
            while stopped not in select([self._line.fd, stopped], [], [])[0]:
                for event in self._line.read_edge_events():
                    if report := self.when_changed:
                        rose = event.event_type == gpiod.EdgeEvent.Type.RISING_EDGE
                        report(event.timestamp_ns / 1e9, rose)
        finally:
            os.close(stopped)
