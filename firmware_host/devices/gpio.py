"""The Pi's header pins, through lgpio: the one gpiozero backend that works on every model."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, Literal

from gpiozero import Factory

from firmware_host.devices import board
from firmware_host.devices.fault import BrokenPart, join_group

# The header's chip number changes with the kernel and with USB adapters. Its label does not.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def open_header(chip: int | Literal["auto"]) -> Factory:
    """Always name the factory: left to itself, gpiozero hides a failure by trying others."""
    try:
        with _in_a_scratch_folder():  # importing lgpio makes a pipe in the current folder
            import lgpio
            from gpiozero.pins.lgpio import LGPIOFactory
    except Exception as error:  # one published lgpio is an empty file
        problem = "lgpio is missing" if isinstance(error, ImportError) else "lgpio does not load"
        raise BrokenPart("GPIO", problem, "Run sudo apt install python3-lgpio") from error
    number = _find_header(lgpio) if chip == "auto" else chip
    try:
        return LGPIOFactory(chip=number)
    except lgpio.error as error:
        _require_access([number])
        raise BrokenPart("GPIO", f"No chip {number}", 'Set pins.chip to "auto"') from error


def _find_header(lgpio: Any) -> int:
    devices = (board.ROOT / "dev").glob("gpiochip*")
    numbers = sorted(int(device.name.removeprefix("gpiochip")) for device in devices)
    for number in numbers:
        with suppress(lgpio.error), ExitStack() as opened:
            handle = lgpio.gpiochip_open(number)
            opened.callback(lgpio.gpiochip_close, handle)
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
            if label in HEADER_LABELS:
                return number
    _require_access(numbers)
    raise BrokenPart("GPIO", "Header chip not found", "Set pins.chip to its number in gpiodetect")


def _require_access(numbers: list[int]) -> None:
    for number in numbers:
        device = board.ROOT / f"dev/gpiochip{number}"
        if device.exists() and not os.access(device, os.R_OK | os.W_OK):
            raise BrokenPart("GPIO", "No access to the pins", join_group("gpio"))


@contextmanager
def _in_a_scratch_folder() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="tablebox-") as scratch, ExitStack() as way_back:
        # Under `sudo -u`, the current folder may be one that this user can neither use nor enter.
        with suppress(PermissionError):
            here = os.open(".", os.O_PATH)
            way_back.callback(os.close, here)
            way_back.callback(os.fchdir, here)
        os.chdir(scratch)
        yield
