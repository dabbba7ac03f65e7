"""Examine a box part by part. Nothing moves or lights, and a running game is left alone."""

from collections.abc import Iterator

from msgspec.structs import replace

from firmware_host.devices import board, pwm
from firmware_host.devices.fault import BrokenPart, Fault
from firmware_host.devices.header import find_gpiod_chip
from firmware_host.devices.oled import Oled
from firmware_host.devices.pins import Pins
from firmware_host.doctor import boot_config, outputs, system
from firmware_host.doctor.finding import Finding
from firmware_host.doctor.hotspot import check_hotspot
from firmware_host.settings.conflicts import device_pins
from firmware_host.settings.schema import DiceSettings, OledSettings, PinSettings, Settings

OTHER_OLED_ADDRESS = {0x3C: 0x3D, 0x3D: 0x3C}
PI_CHECKS = ("permissions", "gpio", "i2c", "oled", "pwm", "power")
STOP_THE_SERVICE = "To test it, first run: sudo systemctl stop tablebox"
ASK_THE_SERVICE = "Run sudo systemctl restart tablebox; if that fails, see journalctl -u tablebox"
LGPIO_CONSUMER = "lg"  # the name under which lgpio claims every pin


def examine(settings: Settings) -> Iterator[Finding]:
    """One finding for each check, always in the same order. Extras are checked when they are on."""
    yield from _examine_the_box(settings)
    if settings.voice.enabled:
        yield outputs.check_voice(settings.voice.card, settings.language)
    if settings.mqtt.host:
        yield outputs.check_broker(settings.mqtt)


def _examine_the_box(settings: Settings) -> Iterator[Finding]:
    if not board.on_a_pi():
        yield Finding("board", "skip", "Not a Raspberry Pi, so tablebox uses mock pins here")
        yield from (Finding(check, "skip", "Needs a Raspberry Pi") for check in PI_CHECKS)
        yield _check_reader(settings.dice, service_running=False)
        return
    service_running = system.service_is_running()
    yield Finding("board", "ok", str(board.model()))
    yield system.check_permissions(settings.oled.bus)
    if service_running:
        gpio, pins_were_ours = _check_held_pins(settings.pins), False
    else:
        gpio, pins_were_ours = _check_free_pins(settings.pins)
    yield gpio
    yield from _check_screen(settings.oled)
    yield _check_pwm(settings.pins.servo, may_touch=pins_were_ours, service_running=service_running)
    yield system.check_power()
    yield _check_reader(settings.dice, service_running=service_running)
    yield from check_hotspot()


def _failure(check: str, fault: Fault) -> Finding:
    return Finding(check, "fail", fault.problem, fault.cure)


def _check_held_pins(settings: PinSettings) -> Finding:
    """The kernel says who holds each pin, though only the holder may read its level."""
    try:
        chip = find_gpiod_chip(settings.chip)
    except BrokenPart as broken:
        return _failure("gpio", broken.fault)
    from firmware_host.devices.gpiod_pins import CONSUMER, holder_of

    pins = [pin for part, pin in device_pins(settings).items() if part != "servo"]
    for pin in pins:
        holder = holder_of(chip, pin)
        if holder is None:
            problem = f"The running service does not hold GPIO{pin}"
            return Finding("gpio", "warn", problem, ASK_THE_SERVICE)
        if holder != (LGPIO_CONSUMER if settings.driver == "lgpio" else CONSUMER):
            cure = "Stop that program or overlay, or choose another pin under [pins]"
            return Finding("gpio", "fail", f'GPIO{pin} is held by "{holder}"', cure)
    held = ", ".join(f"GPIO{pin}" for pin in pins)
    return Finding("gpio", "ok", f"The running service holds {held}, as the settings say")


def _check_free_pins(settings: PinSettings) -> tuple[Finding, bool]:
    """Also say whether the button was free, which shows that no game is running."""
    pins = Pins(settings, lambda _down, _at: None)
    try:
        free = pins.button is not None
        if faults := list(pins.faults.values()):
            problems = "; ".join(fault.problem for fault in faults)
            return Finding("gpio", "fail", problems, faults[0].cure), free
        if pins.button is not None and pins.button.is_down:
            cure = "If nobody is pressing it, move its wire from the switch's NC tab to NO"
            return Finding("gpio", "warn", "The button reads as pressed", cure), free
        return Finding("gpio", "ok", f"The button on GPIO{settings.button} reads as up"), free
    finally:
        pins.close()


def _check_screen(settings: OledSettings) -> Iterator[Finding]:
    fault = _probe_oled(settings)
    if fault is not None and fault.part == "i2c":
        if fault.kind == "bus_off" and settings.bus == 1 and boot_config.asks_for_i2c():
            yield Finding("i2c", "fail", fault.problem, boot_config.REBOOT)
        else:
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
        cure = f"Something answers at 0x{other:02X}: set oled.address to that"
        yield Finding("oled", "fail", fault.problem, cure)
    else:
        yield _failure("oled", fault)


def _probe_oled(settings: OledSettings) -> Fault | None:
    oled = Oled(settings)
    try:
        return oled.probe()
    finally:
        oled.close()


def _check_pwm(pin: int | None, *, may_touch: bool, service_running: bool) -> Finding:
    if pin is None:
        return Finding("pwm", "skip", "The settings name no servo")
    try:
        channel = pwm.find_channel(pin)
        if may_touch:
            channel.open(pwm.UDEV_PATIENCE_SECONDS)
            channel.close()
    except BrokenPart as broken:
        if broken.fault.kind == "pwm_off" and pin in boot_config.pwm_pins():
            return Finding("pwm", "fail", broken.fault.problem, boot_config.REBOOT)
        return _failure("pwm", broken.fault)
    if service_running and not channel.is_open:
        return Finding(
            "pwm", "warn", "The running service has not taken the servo", ASK_THE_SERVICE
        )
    where = f"GPIO{pin} is {channel.folder.parent.name}/{channel.folder.name}"
    return boot_config.check_pwm(pin) or Finding("pwm", "ok", where)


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
    return Finding("reader", "fail", problem, "Check its cable and the [dice] settings")
