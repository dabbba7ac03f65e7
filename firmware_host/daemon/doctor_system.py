"""The doctor's checks of the operating system: access, boot settings and the power supply."""

import os
import pwd
import re
import subprocess
from typing import Literal

from msgspec import Struct

from firmware_host.devices import board, pwm

FAST_BUS_HZ = 400_000
LOW_VOLTAGE_NOW, LOW_VOLTAGE_SINCE_BOOT = 1 << 0, 1 << 16  # bits of `vcgencmd get_throttled`
CONFIG_TXT = "boot/firmware/config.txt"


class Finding(Struct, frozen=True):
    check: str
    status: Literal["ok", "warn", "fail", "skip"]
    detail: str
    cure: str | None = None


def service_is_running() -> bool:
    return _output_of("systemctl", "is-active", "tablebox") is not None


def check_permissions(i2c_bus: int) -> Finding:
    needs = {"gpio": "dev/gpiochip*", "i2c": f"dev/i2c-{i2c_bus}"}
    user = pwd.getpwuid(os.getuid()).pw_name
    lacking = [
        group
        for group, devices in needs.items()
        if not all(os.access(device, os.W_OK) for device in board.ROOT.glob(devices))
    ]
    if not lacking:
        return Finding("permissions", "ok", f"The user {user} may use GPIO and I2C")
    problem = f"The user {user} may not use {' or '.join(map(str.upper, lacking))}"
    cure = f"Run sudo usermod -aG {','.join(lacking)} {user}, then log in again"
    return Finding("permissions", "fail", problem, cure)


def check_bus_speed(bus: int) -> Finding:
    try:
        clock = board.ROOT / f"sys/bus/i2c/devices/i2c-{bus}/of_node/clock-frequency"
        hertz = int.from_bytes(clock.read_bytes())
    except OSError:
        return Finding("i2c", "ok", f"Bus {bus} is on, at an unknown speed")
    speed = f"Bus {bus} runs at {hertz // 1000} kHz"
    if hertz >= FAST_BUS_HZ:
        return Finding("i2c", "ok", speed)
    cure = _put_in_config(f"dtparam=i2c_arm_baudrate={FAST_BUS_HZ}")
    return Finding("i2c", "warn", f"{speed}, which slows the screen", cure)


def check_pwm_boot_lines(pin: int) -> Finding | None:
    """PWM that is routed to another pin raises no error; the servo just stands still."""
    try:
        config = (board.ROOT / CONFIG_TXT).read_text(errors="replace")
    except OSError:
        return None
    overlays = re.findall(r"^\s*dtoverlay=pwm(-2chan)?(,\S*)?(?!\S)", config, re.MULTILINE)
    if overlays and pin not in {pin for overlay in overlays for pin in _routed_pins(*overlay)}:
        problem = f"config.txt does not route PWM to GPIO{pin}"
        return Finding("pwm", "fail", problem, _put_in_config(pwm.overlay_line(pin)))
    audio = re.findall(r"^\s*dtparam=audio=(\w+)", config, re.MULTILINE)
    if audio[-1:] == ["on"] and "Pi 5" not in str(board.model()):
        problem = "The headphone jack shares the servo's PWM"
        return Finding("pwm", "warn", problem, _put_in_config("dtparam=audio=off"))
    return None


def check_power() -> Finding:
    answer = re.search(r"throttled=(0x[0-9a-f]+)", _output_of("vcgencmd", "get_throttled") or "")
    if answer is None:
        cure = "Check that this user can run: vcgencmd get_throttled"
        return Finding("power", "skip", "The supply's voltage cannot be read", cure)
    flags = int(answer[1], 16)
    cure = "Use the Pi's official supply, and give the servo a 5 V supply of its own"
    if flags & LOW_VOLTAGE_NOW:
        return Finding("power", "fail", "The voltage is too low", cure)
    if flags & LOW_VOLTAGE_SINCE_BOOT:
        return Finding("power", "warn", "The voltage has dipped since boot", cure)
    return Finding("power", "ok", "No under-voltage since boot")


def _routed_pins(two_channels: str, options: str) -> set[int]:
    defaults = {"pin": "18", "pin2": "19"} if two_channels else {"pin": "18"}
    chosen = defaults | dict(re.findall(r"(pin2?)=(\d{1,2})", options))
    return {int(pin) for pin in chosen.values()}


def _put_in_config(line: str) -> str:
    return f"Run sudo hw/install.sh, or put {line} under [all] in /{CONFIG_TXT}; then reboot"


def _output_of(*command: str) -> str | None:
    """None if the program is missing, hangs or fails."""
    try:
        return subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=10, check=True
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return None
