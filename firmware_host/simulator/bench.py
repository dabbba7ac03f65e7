"""A box with no Pi: gpiozero's mock pins, and an emulated panel on the far side of luma."""

import logging
from collections import deque

import smbus2
from gpiozero.pins.mock import MockFactory, MockPin, MockPWMPin
from luma.core.interface.serial import i2c

from firmware_host.daemon.box import Box
from firmware_host.devices import oled
from firmware_host.devices.button import OnEdge
from firmware_host.devices.hardware import Hardware
from firmware_host.devices.header import Header
from firmware_host.devices.pins import Pins
from firmware_host.devices.pointer import PERIOD_US, Pointer
from firmware_host.devices.substitute import substituted
from firmware_host.settings.schema import OledSettings, Settings
from firmware_host.simulator.panel import EmulatedBus, EmulatedPanel

log = logging.getLogger(__name__)

PI_4_REVISION = "c03111"


class _Forgetful:
    """A mock pin would otherwise keep every change that it ever saw."""

    def clear_states(self) -> None:
        MockPin.clear_states(self)
        self.states: deque[object] = deque(self.states, maxlen=1)


class _Pin(_Forgetful, MockPin):  # type: ignore[misc]
    pass


class _PwmPin(_Forgetful, MockPWMPin):  # type: ignore[misc]
    pass


class MockBench:
    """The outside of the box: press its button, and look at its pins and its panel.

    The pin of a part that the settings leave out is None.
    """

    def __init__(self, settings: Settings) -> None:
        pins, screen = settings.pins, settings.oled
        self.factory = MockFactory(revision=PI_4_REVISION, pin_class=_Pin)
        self.button_pin = self.factory.pin(pins.button)
        self.led_pin = self._pin(pins.led, _Pin)
        self.buzzer_pin = self._pin(pins.buzzer, _Pin)
        self.servo_pin = self._pin(pins.servo, _PwmPin)
        self.panel = EmulatedPanel(screen.driver, address=screen.address, rotation=screen.rotation)

    def press(self) -> None:
        self.button_pin.drive_low()

    def release(self) -> None:
        self.button_pin.drive_high()

    def connect_oled(self, settings: OledSettings) -> i2c:
        # Handing luma a bus instead would send it down another path than the one a Pi takes.
        with substituted(smbus2, "SMBus", lambda _port: EmulatedBus(self.panel.receive)):
            return oled.connect(settings)

    def _pin(self, number: int | None, kind: type) -> MockPin | None:
        return None if number is None else self.factory.pin(number, pin_class=kind)


class MockServo:
    """Servo pulses on a mock pin, whose state is the share of each period that it is high."""

    def __init__(self, pin: MockPWMPin) -> None:
        self._pin = pin
        pin.function = "output"
        pin.frequency = 1e6 / PERIOD_US

    def send(self, pulse_us: float) -> float:
        self._pin.state = pulse_us / PERIOD_US
        return round(float(self._pin.state) * PERIOD_US, 3)

    def stop(self) -> None:
        self._pin.state = 0

    def close(self) -> None:
        self._pin.close()


class MockHardware(Hardware):
    def __init__(self, settings: Settings, on_edge: OnEdge) -> None:
        self.bench = bench = MockBench(settings)
        pins = Pins(settings.pins, on_edge, Header(bench.factory))
        super().__init__(
            pins, Pointer(settings.pointer), oled.Oled(settings.oled, bench.connect_oled)
        )
        if bench.servo_pin is not None:
            self.pointer.connect(MockServo(bench.servo_pin))

    def power_off(self) -> None:
        log.info("a real box would shut down now; a press switches this one back on")


def bench_of(box: Box) -> MockBench:
    """The outside of a box that was launched with MockHardware."""
    assert isinstance(box.hardware, MockHardware)
    return box.hardware.bench
