"""Every part of the box. A broken part is recorded, never raised, and may come back."""

from collections.abc import Callable
from contextlib import ExitStack

from firmware_host.devices import pwm
from firmware_host.devices.button import OnEdge
from firmware_host.devices.fault import BrokenPart, Fault
from firmware_host.devices.oled import Oled
from firmware_host.devices.pins import Pins
from firmware_host.devices.pointer import Pointer
from firmware_host.devices.power import power_off
from firmware_host.settings.schema import Settings


class Hardware:
    """`button` is None if it cannot be read. Any other missing part quietly does nothing."""

    def __init__(self, pins: Pins, pointer: Pointer, oled: Oled) -> None:
        self.button, self.led, self.buzzer = pins.button, pins.led, pins.buzzer
        self.pointer = pointer
        self.oled = oled
        self.faults = tuple(pins.faults.values())  # as found on opening
        self._pins = pins
        self._open_parts = ExitStack()
        for close in (pins.close, oled.close, pointer.close):
            self._open_parts.callback(close)

    @property
    def needs_mending(self) -> bool:
        """Whether `mend` has anything to try. The OLED is tried whenever it is written to."""
        return False

    def is_mended(self, fault: Fault) -> bool:
        return False

    def mend(self) -> None:
        """Try once more to open the parts that are missing, without waiting for any."""

    def power_off(self) -> Fault | None:
        raise NotImplementedError

    def close(self) -> None:
        """Stop the servo, blank the panel, switch the LED off and release the pins, once."""
        self._open_parts.close()


OpenHardware = Callable[[Settings, OnEdge], Hardware]


class PiHardware(Hardware):
    def __init__(self, settings: Settings, on_edge: OnEdge) -> None:
        super().__init__(
            Pins(settings.pins, on_edge), Pointer(settings.pointer), Oled(settings.oled)
        )
        # Without the button, another tablebox may be running, and the servo is that one's.
        self._servo_pin = settings.pins.servo if self.button else None
        found = self._connect_servo(pwm.UDEV_PATIENCE_SECONDS), self.oled.probe()
        self.faults += tuple(fault for fault in found if fault)

    @property
    def needs_mending(self) -> bool:
        lacks_servo = self._servo_pin is not None and not self.pointer.is_connected
        return self.button is not None and (lacks_servo or bool(self._pins.faults))

    def is_mended(self, fault: Fault) -> bool:
        if fault.part == "servo":
            return self.pointer.is_connected
        return fault not in self._pins.faults.values()

    def mend(self) -> None:
        self._pins.mend()
        self._connect_servo(patience=0)

    def power_off(self) -> Fault | None:
        return power_off()

    def _connect_servo(self, patience: float) -> Fault | None:
        if self._servo_pin is None or self.pointer.is_connected:
            return None
        try:
            channel = pwm.find_channel(self._servo_pin)
            channel.open(patience)
        except BrokenPart as broken:
            return broken.fault
        self.pointer.connect(channel)
        return None
