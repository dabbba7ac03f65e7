"""The doctor's checks of the operating system: access, the bus's speed and the power supply."""

import os
import pwd
import re
import subprocess

from firmware_host.devices import board
from firmware_host.doctor import boot_config
from firmware_host.doctor.finding import Finding

FAST_BUS_HZ = 400_000
LOW_VOLTAGE_NOW, LOW_VOLTAGE_SINCE_BOOT = 1 << 0, 1 << 16  # bits of `vcgencmd get_throttled`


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
    cure = boot_config.cure_for_parameter("i2c_arm_baudrate", str(FAST_BUS_HZ))
    return Finding("i2c", "warn", f"{speed}, which slows the screen", cure)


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


def _output_of(*command: str) -> str | None:
    """None if the program is missing, hangs or fails."""
    try:
        return subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=10, check=True
        ).stdout
    except (OSError, subprocess.SubprocessError):
        return None
