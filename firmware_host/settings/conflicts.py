"""Settings that are each in range, but that no box could be built to."""

from collections.abc import Iterator

from firmware_host.settings.schema import PinSettings, PointerSettings, Settings
from firmware_host.table.dial import LEAST_PULSE_SPAN

PWM_PINS = (12, 13, 18, 19)
HAT_PINS = (0, 1)
I2C_PINS = (2, 3)
UART_PINS = (14, 15)
HEADER_UARTS = ("/dev/serial0", "/dev/ttyAMA0", "/dev/ttyS0")
MIN_TABLE_TRAVEL = 330  # where the last of 12 evenly spaced players sits


def conflicts(settings: Settings) -> Iterator[str]:
    yield from _pin_conflicts(settings)
    yield from _pointer_conflicts(settings.pointer)


def device_pins(pins: PinSettings) -> dict[str, int]:
    """The pin of each device that is fitted."""
    devices = {"button": pins.button, "led": pins.led, "servo": pins.servo, "buzzer": pins.buzzer}
    return {device: pin for device, pin in devices.items() if pin is not None}


def _pin_conflicts(settings: Settings) -> Iterator[str]:
    owners: dict[int, str] = {}
    if settings.oled.bus == 1:
        owners |= dict.fromkeys(I2C_PINS, "the OLED")
    if settings.dice.source == "serial" and settings.dice.port in HEADER_UARTS:
        owners |= dict.fromkeys(UART_PINS, "the serial dice")
    pins = settings.pins
    for device, pin in device_pins(pins).items():
        if pin in HAT_PINS:  # and whoever writes 0 most likely means "not fitted"
            spare = "" if device == "button" else ', or "none"'
            yield f"[pins] {device} cannot be GPIO{pin}, which the Pi keeps. Use 4 to 27{spare}."
        if pin in owners:
            yield f"[pins] {owners[pin]} and {device} are both on GPIO{pin}. Move one."
        owners[pin] = device
    if pins.servo not in (None, *PWM_PINS):
        yield f"[pins] servo needs hardware PWM, not GPIO{pins.servo}. Use 12, 13, 18 or 19."


def _pointer_conflicts(pointer: PointerSettings) -> Iterator[str]:
    if abs(pointer.start_pulse - pointer.end_pulse) < LEAST_PULSE_SPAN:
        yield (
            f"[pointer] start_pulse and end_pulse are too close. Set them {LEAST_PULSE_SPAN} apart."
        )
    if pointer.layout == "table" and pointer.travel < MIN_TABLE_TRAVEL and not pointer.seat_angles:
        yield (
            f"[pointer] travel under {MIN_TABLE_TRAVEL} cannot reach round a table. "
            'Give seat_angles, or use layout = "dial".'
        )
    for seat, angle in enumerate(pointer.seat_angles, 1):
        if angle > pointer.travel:
            yield (
                f"[pointer] seat_angles: seat {seat} at {angle:g} is out of reach. "
                f"Keep within travel, {pointer.travel:g}."
            )
