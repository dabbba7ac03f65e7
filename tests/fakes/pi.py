"""The kernel side of a Raspberry Pi, for the real drivers, gpiozero and luma to run on.

pi = FakePi(PI_5, tmp_path, monkeypatch)
hardware = PiHardware(settings, on_edge)
pi.press()
"""

import errno
import os
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

import gpiod
import gpiozero.pins.local
import smbus2
from gpiozero import Device
from msgspec.structs import replace

from firmware_host.devices import board
from firmware_host.games.registry import load_settings
from firmware_host.simulator.panel import EmulatedBus, EmulatedPanel
from tests.fakes.pi_gpio import FakeGpio
from tests.fakes.pi_gpiod import FakeChip
from tests.fakes.pi_lgpio import FakeLgpio
from tests.fakes.pi_pwm import FakePwm, refuse

BUTTON, LED, SERVO = 17, 27, 12
CONFIG_TXT = "[all]\ndtparam=i2c_arm=on\ndtoverlay=pwm,pin=12,func=4\n"

# Like the real one, it makes a file in the current folder as it is imported.
LGPIO_SOURCE = """
import sys
open(".lgd-nfy0", "w").close()
sys.modules["lgpio"] = sys.modules["fake_lgpio"]
"""


class Layout(NamedTuple):
    model: str
    revision: int
    gpio_labels: dict
    header_gpio: int
    pwm_addresses: dict
    header_pwm: int
    pwm_channels: dict


PI_4 = Layout(
    model="Raspberry Pi 4 Model B Rev 1.4",
    revision=0xC03114,
    gpio_labels={0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"},
    header_gpio=0,
    pwm_addresses={0: "fe20c000.pwm"},
    header_pwm=0,
    pwm_channels={12: 0, 13: 1, 18: 0, 19: 1},
)
# The numbers that a guess would try belong to a USB adapter, the board's own lines and the fan.
PI_5 = Layout(
    model="Raspberry Pi 5 Model B Rev 1.0",
    revision=0xD04170,
    gpio_labels={0: "ftdi-cbus", 4: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"},
    header_gpio=15,
    pwm_addresses={0: "1f0009c000.pwm", 2: "107d517a80.pwm", 6: "1f00098000.pwm"},
    header_pwm=6,
    pwm_channels={12: 0, 13: 1, 18: 2, 19: 3},
)
LAYOUTS = {"pi4": PI_4, "pi5": PI_5}


def wired(**sections):
    """The default settings but for some keys, as in `wired(pins={"led": None})`."""
    settings = load_settings(None)
    changed = {name: replace(getattr(settings, name), **keys) for name, keys in sections.items()}
    return replace(settings, **changed)


class FakePi:
    """A Pi as the installer leaves it, wired to the default pins. Tests then break things."""

    def __init__(self, layout, folder, monkeypatch, *, panel="ssd1306"):
        self.layout = layout
        self.root = folder / "pi"
        self.groups = {"gpio", "i2c"}
        self.panel = EmulatedPanel(panel)
        self.gpio = FakeGpio(layout.gpio_labels, layout.header_gpio, self._may_use_gpio)
        self.pwm = FakePwm(self.root)
        self.open_buses = 0
        self._monkeypatch = monkeypatch
        self._lay_out_files()
        self._stand_in_for_the_kernel()
        self.install_lgpio(LGPIO_SOURCE)
        self.install_program("systemctl", '[ "$1" != is-active ]')
        self.install_program("vcgencmd", "echo throttled=0x0")

    def press(self, at=None):
        self.gpio.ground(BUTTON, True, at)

    def release(self, at=None):
        self.gpio.ground(BUTTON, False, at)

    @property
    def led_is_on(self):
        return bool(self.gpio.level(LED))

    def servo_pulse_us(self, pin=SERVO):
        """The pulses on a header pin, if any. Claiming it as a GPIO cuts it off from PWM."""
        folder = self.pwm_chip / f"pwm{self.layout.pwm_channels[pin]}"
        if not folder.exists() or pin in self.gpio.ever_claimed:
            return None
        state = self.pwm.state(folder)
        if not (state["enable"] and state["duty_cycle"]):
            return None
        assert state["period"] == 20_000_000
        return state["duty_cycle"] / 1000

    def put(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def install_lgpio(self, source):
        """None removes it."""
        for name in ("lgpio", "gpiozero.pins.lgpio"):
            self._monkeypatch.setitem(sys.modules, name, None)  # so that undoing removes it
            del sys.modules[name]
        if source is None:
            sys.modules["lgpio"] = None
        else:
            self._monkeypatch.syspath_prepend(self.put("python/lgpio.py", source).parent)

    def remove_gpiod(self):
        self._monkeypatch.setitem(sys.modules, "firmware_host.devices.gpiod_pins", None)

    def install_program(self, name, script):
        log = f'echo "$*" >> "{self.root}/{name}.log"'
        self.put(f"bin/{name}", f"#!/bin/sh\n{log}\n{script}\n").chmod(0o755)

    def calls_of(self, program):
        log = self.root / f"{program}.log"
        return log.read_text().splitlines() if log.exists() else []

    def _lay_out_files(self):
        layout = self.layout
        self.put("proc/device-tree/model", layout.model + "\0")
        self.put("proc/device-tree/system/linux,revision", layout.revision.to_bytes(4))
        self.put("boot/firmware/config.txt", CONFIG_TXT)
        self.put("dev/i2c-1", "")
        self.put("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (400_000).to_bytes(4))
        for number in layout.gpio_labels:
            self.put(f"dev/gpiochip{number}", "")
        channels = max(layout.pwm_channels.values()) + 1
        self.pwm_chips = {
            number: self.pwm.add_chip(number, address, channels)
            for number, address in layout.pwm_addresses.items()
        }
        self.pwm_chip = self.pwm_chips[layout.header_pwm]

    def _stand_in_for_the_kernel(self):
        patch = self._monkeypatch
        real_write_text, real_access = Path.write_text, os.access

        def write_text(path, text, *args, **kwargs):
            if not path.is_relative_to(self.root / "sys/class/pwm"):
                return real_write_text(path, text, *args, **kwargs)
            if not self._may_use_gpio():
                refuse(errno.EACCES)
            return self.pwm.write(path, text)

        def access(path, *args, **kwargs):
            if not str(path).startswith((f"{self.root}/dev", f"{self.root}/sys")):
                return real_access(path, *args, **kwargs)
            return ("i2c" if "i2c" in Path(path).name else "gpio") in self.groups

        def open_under_root(name, mode):
            return (self.root / name.lstrip("/")).open(mode)

        def never_guess():
            raise AssertionError("A gpiozero device was made without a pin factory")

        patch.setattr(board, "ROOT", self.root)
        patch.setattr(Path, "write_text", write_text)
        patch.setattr(os, "access", access)
        patch.setattr(smbus2, "SMBus", self._open_bus)
        patch.setattr(gpiozero.pins.local, "io", SimpleNamespace(open=open_under_root))
        patch.setattr(gpiozero.pins.local.LocalPiFactory, "pins", {})
        patch.setattr(Device, "ensure_pin_factory", never_guess)
        patch.setitem(sys.modules, "fake_lgpio", FakeLgpio(self.gpio))
        patch.setattr(gpiod, "Chip", partial(FakeChip, self.gpio))
        patch.setattr(sys, "dont_write_bytecode", True)  # lgpio.py may be rewritten at once
        patch.setenv("PATH", str(self.root / "bin"))  # the real systemctl is out of reach

    def _may_use_gpio(self):
        return "gpio" in self.groups

    def _open_bus(self, port):
        if not (self.root / f"dev/i2c-{port}").exists():
            refuse(errno.ENOENT)
        if "i2c" not in self.groups:
            refuse(errno.EACCES)
        bus = EmulatedBus(lambda address, message: self.panel.receive(address, message))
        self.open_buses += 1
        bus.close = self._bus_closed
        return bus

    def _bus_closed(self):
        self.open_buses -= 1
