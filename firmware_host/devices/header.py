"""The Pi's header pins, through either of the two drivers that work on every model."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Literal

from gpiozero import Factory
from msgspec import Struct

from firmware_host.devices import board
from firmware_host.devices.fault import BrokenPart
from firmware_host.settings.schema import PinSettings

# The header's chip number changes with the kernel and with USB adapters. Its label does not.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
# lgpio reports an edge only once the level has been steady this long, so more loses quick taps.
LGPIO_BOUNCE_SECONDS = 0.01

ChipSetting = int | Literal["auto"]


def _is_ebusy(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno == errno.EBUSY


class Header(Struct, frozen=True):
    """A pin factory, and what differs from one driver to the next."""

    factory: Factory
    times_edges: bool = False  # its ticks are the kernel's own, on the monotonic clock
    bounce_seconds: float | None = None
    means_busy: Callable[[Exception], bool] = _is_ebusy


def open_header(pins: PinSettings) -> Header:
    """Always name the factory: left to itself, gpiozero hides a failure by trying others."""
    if pins.driver == "lgpio":
        return _open_lgpio(pins.chip)
    device = find_gpiod_chip(pins.chip)
    from firmware_host.devices.gpiod_pins import GpiodFactory

    return Header(GpiodFactory(device), times_edges=True)


def find_gpiod_chip(chip: ChipSetting) -> Path:
    try:
        from firmware_host.devices.gpiod_pins import chip_label
    except ImportError as error:  # which the older gpiod 1 gives too
        raise BrokenPart("gpio", "gpiod_broken") from error
    return _device(_find_chip(chip, lambda number: chip_label(_device(number)), OSError))


def _open_lgpio(chip: ChipSetting) -> Header:
    try:
        with _in_a_scratch_folder():  # importing lgpio makes a pipe in the current folder
            import lgpio
            from gpiozero.pins.lgpio import LGPIOFactory
    except Exception as error:  # one published lgpio is an empty file
        kind = "lgpio_missing" if isinstance(error, ImportError) else "lgpio_broken"
        raise BrokenPart("gpio", kind) from error

    def label_of(number: int) -> str:
        handle = lgpio.gpiochip_open(number)
        try:
            _status, _lines, _name, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        return str(label)

    def means_busy(error: Exception) -> bool:
        # Its errors keep no code, only the text that it gives for one.
        return isinstance(error, lgpio.error) and error.value == lgpio.error_text(lgpio.GPIO_BUSY)

    factory = LGPIOFactory(chip=_find_chip(chip, label_of, lgpio.error))
    return Header(factory, bounce_seconds=LGPIO_BOUNCE_SECONDS, means_busy=means_busy)


def _find_chip(chip: ChipSetting, label_of: Callable[[int], str], refusal: type[Exception]) -> int:
    """The number of the header's chip, once it is known to open."""
    devices = (board.ROOT / "dev").glob("gpiochip*")
    present = sorted(int(device.name.removeprefix("gpiochip")) for device in devices)
    candidates = present if chip == "auto" else [chip]
    for number in candidates:
        with suppress(refusal):
            if label_of(number) in HEADER_LABELS or number == chip:
                return number
    if any(n in present and not os.access(_device(n), os.R_OK | os.W_OK) for n in candidates):
        raise BrokenPart("gpio", "pins_denied")
    if chip == "auto":
        raise BrokenPart("gpio", "no_header")
    raise BrokenPart("gpio", "no_chip", chip=chip)


def _device(number: int) -> Path:
    return board.ROOT / f"dev/gpiochip{number}"


@contextmanager
def _in_a_scratch_folder() -> Iterator[None]:
    import tempfile

    with tempfile.TemporaryDirectory(prefix="tablebox-") as scratch, ExitStack() as way_back:
        # Under `sudo -u`, the current folder may be one that this user can neither use nor enter.
        with suppress(PermissionError):
            here = os.open(".", os.O_PATH)
            way_back.callback(os.close, here)
            way_back.callback(os.fchdir, here)
        os.chdir(scratch)
        yield
