"""Examine a box part by part. Nothing moves or lights, and a running game is left alone."""

from collections.abc import Iterator

from msgspec.structs import replace

from firmware_host.daemon import doctor_system as system
from firmware_host.daemon.doctor_system import Finding
from firmware_host.devices import board, pwm
from firmware_host.devices.fault import BrokenPart, Fault
from firmware_host.devices.hardware import open_real_pins
from firmware_host.devices.oled import Oled
from firmware_host.settings.schema import DiceSettings, OledSettings, PinSettings, Settings

OTHER_OLED_ADDRESS = {0x3C: 0x3D, 0x3D: 0x3C}
PI_CHECKS = ("permissions", "gpio", "i2c", "oled", "pwm", "power")
STOP_THE_SERVICE = "To test it, first run: sudo systemctl stop tablebox"


def examine(settings: Settings) -> Iterator[Finding]:
    """One finding for each check, always in the same order."""
    if not board.on_a_pi():
        yield Finding("board", "skip", "Not a Raspberry Pi, so tablebox uses mock pins here")
        yield from (Finding(check, "skip", "Needs a Raspberry Pi") for check in PI_CHECKS)
        yield _check_reader(settings.dice, service_running=False)
        return
    service_running = system.service_is_running()
    yield Finding("board", "ok", str(board.model()))
    yield system.check_permissions(settings.oled.bus)
    gpio, pins_were_ours = _check_gpio(settings.pins, service_running=service_running)
    yield gpio
    yield from _check_screen(settings.oled)
    yield _check_pwm(settings.pins.servo, may_touch=pins_were_ours)
    yield system.check_power()
    yield _check_reader(settings.dice, service_running=service_running)


def _failure(check: str, fault: Fault) -> Finding:
    return Finding(check, "fail", fault.problem, fault.cure)


def _check_gpio(settings: PinSettings, *, service_running: bool) -> tuple[Finding, bool]:
    """Also say whether the button was free, which shows that no game is running."""
    pins = open_real_pins(settings, lambda _down: None)
    try:
        free = pins.button is not None
        if pins.factory is not None and not free and service_running:
            held = "The running service holds the pins"
            return Finding("gpio", "skip", held, STOP_THE_SERVICE), free
        if pins.faults:
            problems = "; ".join(fault.problem for fault in pins.faults)
            return Finding("gpio", "fail", problems, pins.faults[0].cure), free
        if pins.button is not None and pins.button.is_down:
            cure = "If nobody is pressing it, move its wire from the switch's NC tab to NO"
            return Finding("gpio", "warn", "The button reads as pressed", cure), free
        return Finding("gpio", "ok", f"The button on GPIO{settings.button} reads as up"), free
    finally:
        pins.close()


def _check_screen(settings: OledSettings) -> Iterator[Finding]:
    fault = _probe_oled(settings)
    if fault is not None and fault.part == "I2C":
        yield _failure("i2c", fault)
        yield Finding("oled", "skip", "Needs I2C")
        return
    yield system.check_bus_speed(settings.bus)
    if fault is None:
        # The three controllers cannot be told apart over the bus.
        found = f"A panel answers at 0x{settings.address:02X}, driven as {settings.driver}"
        yield Finding("oled", "ok", found)
        return
    other = OTHER_OLED_ADDRESS.get(settings.address, 0x3C)
    if _probe_oled(replace(settings, address=other)) is None:
        fault = replace(fault, cure=f"Something answers at 0x{other:02X}: set oled.address to that")
    yield _failure("oled", fault)


def _probe_oled(settings: OledSettings) -> Fault | None:
    oled = Oled(settings)
    try:
        return oled.probe()
    finally:
        oled.close()


def _check_pwm(pin: int | None, *, may_touch: bool) -> Finding:
    if pin is None:
        return Finding("pwm", "skip", "The settings name no servo")
    try:
        channel = pwm.find_channel(pin)
        if may_touch:
            channel.open()
            channel.close()
    except BrokenPart as broken:
        return _failure("pwm", broken.fault)
    where = f"GPIO{pin} is {channel.folder.parent.name}/{channel.folder.name}"
    return system.check_pwm_boot_lines(pin) or Finding("pwm", "ok", where)


def _check_reader(dice: DiceSettings, *, service_running: bool) -> Finding:
    if dice.source == "box":
        return Finding("reader", "skip", "The box rolls its own dice")
    if service_running:  # opening a serial port restarts many readers
        return Finding("reader", "skip", "The running service holds the reader", STOP_THE_SERVICE)
    if dice.source == "serial":
        from firmware_host.readers import serial_reader

        problem = serial_reader.probe(dice.port, dice.baud)
    else:
        from firmware_host.readers.camera import reader

        problem = reader.probe(dice.camera)
    if problem is None:
        return Finding("reader", "ok", f"The {dice.source} reader opens")
    detail, _, cure = problem.removesuffix(".").partition(". ")
    return Finding("reader", "fail", detail, cure or "Check its cable and the [dice] settings")
