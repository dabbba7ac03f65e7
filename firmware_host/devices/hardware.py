"""Open every part of the box, on real or mock pins. A broken part is recorded, never raised."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, TypeVar

from gpiozero import Factory
from msgspec import Struct

from firmware_host.devices.board import on_a_pi
from firmware_host.devices.button import Button
from firmware_host.devices.fault import REINSTALL, BrokenPart, Fault
from firmware_host.devices.light import Light
from firmware_host.devices.oled import Oled
from firmware_host.devices.pointer import Pointer, PulseOutput
from firmware_host.settings.schema import PinSettings, Settings

if TYPE_CHECKING:
    from firmware_host.devices.bench import MockBench

__all__ = ["Fault", "Hardware", "on_a_pi", "open_hardware"]

Part = TypeVar("Part")
OnEdge = Callable[[bool], None]


class Pins(Struct, frozen=True):
    """The parts that gpiozero drives."""

    factory: Factory | None
    button: Button | None
    led: Light
    buzzer: Light
    faults: tuple[Fault, ...]

    def close(self) -> None:
        with ExitStack() as parts:  # last first, and each one even if another fails
            for part in (self.factory, self.button, self.led, self.buzzer):
                if part is not None:
                    parts.callback(part.close)


class Hardware:
    """`button` is None if it cannot be read. Any other missing part quietly does nothing."""

    def __init__(
        self,
        pins: Pins,
        pointer: Pointer,
        oled: Oled,
        faults: tuple[Fault, ...],
        mock: "MockBench | None" = None,
    ) -> None:
        self.button, self.led, self.buzzer = pins.button, pins.led, pins.buzzer
        self.pointer = pointer
        self.oled = oled
        self.faults = faults  # as found on opening: the OLED may yet come back
        self.mock = mock
        self._open_parts = ExitStack()
        for close in (pins.close, oled.close, pointer.close):
            self._open_parts.callback(close)

    def close(self) -> None:
        """Stop the servo, blank the panel, switch the LED off and release the pins, once."""
        self._open_parts.close()


def open_hardware(settings: Settings, on_edge: OnEdge, *, mock: bool) -> Hardware:
    return _open_mock(settings, on_edge) if mock else _open_real(settings, on_edge)


def open_real_pins(settings: PinSettings, on_edge: OnEdge) -> Pins:
    from firmware_host.devices.gpio import open_header

    try:
        return _claim_pins(open_header(settings.chip), settings, on_edge)
    except BrokenPart as broken:
        return Pins(None, None, Light(), Light(), (broken.fault,))


def _open_mock(settings: Settings, on_edge: OnEdge) -> Hardware:
    from firmware_host.devices.bench import MockBench, MockServo

    bench = MockBench(settings)
    pins = _claim_pins(bench.factory, settings.pins, on_edge)
    servo = None if bench.servo_pin is None else MockServo(bench.servo_pin)
    oled = Oled(settings.oled, bench.connect_oled)
    return Hardware(pins, Pointer(servo, settings.pointer), oled, pins.faults, bench)


def _open_real(settings: Settings, on_edge: OnEdge) -> Hardware:
    from firmware_host.devices.pwm import find_channel

    pins = open_real_pins(settings.pins, on_edge)
    faults = list(pins.faults)
    servo: PulseOutput | None = None
    # Without the button, another tablebox may be running, and the servo is that one's.
    if pins.button is not None and settings.pins.servo is not None:
        try:
            channel = find_channel(settings.pins.servo)
            channel.open()
            servo = channel
        except BrokenPart as broken:
            faults.append(broken.fault)
    oled = Oled(settings.oled)
    if fault := oled.probe():
        faults.append(fault)
    return Hardware(pins, Pointer(servo, settings.pointer), oled, tuple(faults))


def _claim_pins(factory: Factory, settings: PinSettings, on_edge: OnEdge) -> Pins:
    faults = []

    def claim(part: str, pin: int | None, make: Callable[[int, Factory], Part]) -> Part | None:
        try:
            return None if pin is None else make(pin, factory)
        except Exception as error:  # lgpio's errors and gpiozero's share no other base
            if "busy" in str(error):
                cure = "Stop the tablebox service, or whatever uses it"
                faults.append(Fault(part, f"GPIO{pin} is busy", cure))
            else:
                faults.append(Fault(part, f"GPIO{pin}: {error}", REINSTALL))
            return None

    button = claim("button", settings.button, lambda pin, factory: Button(pin, factory, on_edge))
    led = claim("LED", settings.led, Light) or Light()
    buzzer = claim("buzzer", settings.buzzer, Light) or Light()
    return Pins(factory, button, led, buzzer, tuple(faults))
