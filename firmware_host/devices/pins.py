"""The parts that gpiozero drives: the button, the coin LED and the buzzer."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from gpiozero import GPIOPinInUse

from firmware_host.devices.button import Button, OnEdge
from firmware_host.devices.fault import BrokenPart, Fault, Part
from firmware_host.devices.header import Header, open_header
from firmware_host.devices.light import Light
from firmware_host.settings.schema import PinSettings


class Pins:
    """On the Pi's header, unless given another. A pin that cannot be had is among the `faults`."""

    def __init__(
        self, settings: PinSettings, on_edge: OnEdge, header: Header | None = None
    ) -> None:
        self.button: Button | None = None
        self.led, self.buzzer = Light(), Light()
        self.faults: dict[Part, Fault] = {}
        self._lights: dict[Part, tuple[Light, int | None]] = {
            "led": (self.led, settings.led),
            "buzzer": (self.buzzer, settings.buzzer),
        }
        self._claimed = ExitStack()  # closes last first, and each one even if another fails
        try:
            self._header = header or open_header(settings)
        except BrokenPart as broken:
            self.faults["gpio"] = broken.fault
            return
        self._claimed.callback(self._header.factory.close)
        with self._claiming("button", settings.button):
            self.button = Button(settings.button, self._header, on_edge)
            self._claimed.callback(self.button.close)
        for part in self._lights:
            self._connect_light(part)

    def mend(self) -> None:
        """Try again for the pin of each light that has none."""
        for part in self._lights:
            if self.faults.pop(part, None):
                self._connect_light(part)

    def close(self) -> None:
        self._claimed.close()

    def _connect_light(self, part: Part) -> None:
        light, pin = self._lights[part]
        if pin is not None:
            with self._claiming(part, pin):
                light.connect(pin, self._header.factory)
                self._claimed.callback(light.close)

    @contextmanager
    def _claiming(self, part: Part, pin: int) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # the drivers' errors and gpiozero's share no other base
            if isinstance(error, GPIOPinInUse) or self._header.means_busy(error):
                self.faults[part] = Fault(part, "pin_busy", {"pin": pin})
            else:
                self.faults[part] = Fault(part, "pin_failed", {"pin": pin, "reason": str(error)})
