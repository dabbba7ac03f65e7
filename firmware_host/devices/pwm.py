"""Servo pulses from the Pi's own PWM block, through sysfs.

gpiozero's Servo on lgpio moves in 200 us steps, too coarse for twelve seats. gpiozero must not
touch this pin at all: claiming it as a GPIO cuts it off from the PWM block, with no error.
"""

import time
from pathlib import Path

from firmware_host.devices import board
from firmware_host.devices.fault import BrokenPart
from firmware_host.devices.pointer import PERIOD_US

PERIOD_NS = PERIOD_US * 1000
UDEV_PATIENCE_SECONDS = 3.0

# Chip numbers move between kernels, and the Pi 5's fan has a chip that looks the same. So the
# header's block is known by the end of its address. Each maps a pin to its channel.
HEADER_BLOCKS = {
    "20c000.pwm": {12: 0, 13: 1, 18: 0, 19: 1},  # up to the Pi 4
    "1f00098000.pwm": {12: 0, 13: 1, 18: 2, 19: 3},  # Pi 5
}
PIN_FUNCTIONS = {12: 4, 13: 4, 18: 2, 19: 2}  # what the overlay calls PWM on each pin


def overlay_line(pin: int) -> str:
    return f"dtoverlay=pwm,pin={pin},func={PIN_FUNCTIONS[pin]}"


def header_chip() -> tuple[Path, dict[int, int]] | None:
    """The sysfs folder of the header's PWM block, and its channel for each pin."""
    for chip in (board.ROOT / "sys/class/pwm").glob("pwmchip*"):
        for address, channels in HEADER_BLOCKS.items():
            if (chip / "device").resolve().name.endswith(address):
                return chip, channels
    return None


def find_channel(pin: int) -> "PwmChannel":
    if pin not in PIN_FUNCTIONS:
        raise BrokenPart("servo", "not_a_pwm_pin", pin=pin)
    found = header_chip()
    if found is None:
        raise BrokenPart("servo", "pwm_off")
    chip, channels = found
    return PwmChannel(chip / f"pwm{channels[pin]}")


class PwmChannel:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def open(self, patience: float) -> None:
        """Get ready to send. udev grants access only some time after the export, so wait for it."""
        give_up_at = time.monotonic() + patience
        while True:
            try:
                return self._set_up()
            except PermissionError:
                if time.monotonic() >= give_up_at:
                    raise BrokenPart("servo", "pwm_denied") from None
                time.sleep(0.01)
            except OSError as error:
                raise BrokenPart("servo", "pwm_failed", reason=str(error.strerror)) from None

    @property
    def is_open(self) -> bool:
        """By this process or another."""
        try:
            return self.read("period") == PERIOD_NS and bool(self.read("enable"))
        except OSError:
            return False

    def send(self, pulse_us: float) -> float:
        self._write("duty_cycle", round(pulse_us * 1000))
        return self.read("duty_cycle") / 1000

    def stop(self) -> None:
        # Disabling could cut a pulse short, which the servo would take for a new position.
        self._write("duty_cycle", 0)

    def close(self) -> None:
        self.stop()
        self._write("enable", 0)

    def read(self, name: str) -> int:
        return int((self.folder / name).read_text())

    def _write(self, name: str, value: int) -> None:
        (self.folder / name).write_text(str(value))

    def _set_up(self) -> None:
        if not self.folder.exists():
            (self.folder.parent / "export").write_text(self.folder.name.removeprefix("pwm"))
        # The kernel refuses any setting while the period is 0, and a period below the duty.
        if self.read("period"):
            self.stop()
        self._write("period", PERIOD_NS)
        self._write("enable", 1)
