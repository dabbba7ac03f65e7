"""Put a die on the OLED while Linux boots: a box that stays dark looks broken.

It runs long before the game, on a processor that is busy booting, so it imports only the standard
library. Usage: python -m firmware_host.devices.first_picture WIRING_FILE SERVICE_FOLDER
"""

import fcntl
import json
import sys
import time
from collections.abc import Iterator
from math import hypot
from pathlib import Path

from firmware_host.devices import board

I2C_SLAVE = 0x0703  # from linux/i2c-dev.h
COMMANDS, PIXELS = 0x00, 0x40  # a transfer's first byte
WIDTH, PAGES = 128, 8
# Start the charge pump, and write page by page. The rest is right as the panel powers up.
SSD1306_SET_UP = (0x8D, 0x14, 0x20, 0x02)
SH1106_SET_UP = (0xAD, 0x8B)
SWITCH_ON = (0x81, 0x7F, 0xAF)  # at half contrast


def is_lit(x: int, y: int) -> bool:
    """A five. It is the same upside down and mirrored, so it suits a panel mounted either way."""
    across, down = abs(x - 63.5), abs(y - 31.5)
    on_the_die = hypot(max(across - 16, 0), max(down - 16, 0)) < 8
    return on_the_die and min(hypot(across, down), hypot(across - 12, down - 12)) > 4.6


def transfers(driver: str) -> Iterator[bytes]:
    set_up, margin = (SH1106_SET_UP, 2) if driver == "sh1106" else (SSD1306_SET_UP, 0)
    yield bytes([COMMANDS, *set_up])
    for page in range(PAGES):
        yield bytes([COMMANDS, 0xB0 + page, margin, 0x10])  # go to the page's first column
        columns = (sum(is_lit(x, 8 * page + bit) << bit for bit in range(8)) for x in range(WIDTH))
        yield bytes([PIXELS, *columns])
    yield bytes([COMMANDS, *SWITCH_ON])


def show(wiring_file: Path, service_folder: Path) -> None:
    """systemd makes `service_folder` as it starts the game. The panel is then the game's."""
    oled = json.loads(wiring_file.read_bytes())["oled"]
    picture = list(transfers(oled["driver"]))
    device = board.ROOT / f"dev/i2c-{oled['bus']:d}"
    while not device.exists():
        if service_folder.exists():
            return
        time.sleep(0.05)
    with device.open("wb", buffering=0) as bus:
        fcntl.ioctl(bus, I2C_SLAVE, oled["address"])
        for transfer in picture:
            if service_folder.exists():
                return
            bus.write(transfer)


def main(wiring_file: str, service_folder: str) -> None:
    try:
        show(Path(wiring_file), Path(service_folder))
    except (OSError, ValueError, KeyError, TypeError) as error:
        # No failure: the game reports a missing panel, and writes its wiring afresh.
        print(f"No first picture: {error!r}", file=sys.stderr)


if __name__ == "__main__":
    main(*sys.argv[1:])
