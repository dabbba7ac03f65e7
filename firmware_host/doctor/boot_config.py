"""What config.txt asks of the next boot, which may not be what this boot got."""

import re
from collections.abc import Iterator

from firmware_host.devices import board, pwm
from firmware_host.doctor.finding import Finding

CONFIG_TXT = "boot/firmware/config.txt"
REBOOT = "Reboot: config.txt already asks for it. If that does not help, see sudo dmesg"
PWM_OVERLAYS = {"pwm": {"pin": "18"}, "pwm-2chan": {"pin": "18", "pin2": "19"}}  # their defaults
# The sections that apply to only some boards, and how those boards' names match.
MODEL_SECTIONS = {
    "pi0": "Pi Zero",
    "pi02": "Pi Zero 2",
    "pi3": "Pi 3|Module 3",
    "pi4": "Pi 4|Module 4",
    "pi5": "Pi 5|Module 5",
    "cm4": "Module 4",
    "cm5": "Module 5",
}


def asks_for_i2c() -> bool:
    return _parameter("i2c_arm") == "on"


def pwm_pins() -> set[int]:
    return {
        int(pin)
        for overlay, options in _overlays()
        for name, default in PWM_OVERLAYS.get(overlay, {}).items()
        if (pin := options.get(name, default)).isdecimal()
    }


def cure_for_parameter(name: str, value: str) -> str:
    return REBOOT if _parameter(name) == value else _put_in(f"dtparam={name}={value}")


def check_pwm(pin: int) -> Finding | None:
    """PWM that is routed to another pin raises no error; the servo just stands still."""
    if (routed := pwm_pins()) and pin not in routed:
        problem = f"config.txt does not route PWM to GPIO{pin}"
        return Finding("pwm", "fail", problem, _put_in(pwm.overlay_line(pin)))
    if _parameter("audio") == "on" and not _applies("pi5"):
        return Finding("pwm", "warn", "The headphone jack shares the servo's PWM", _take_out("on"))
    if any(_is_video(name) and options.get("audio") == "off" for name, options in _overlays()):
        problem = "dtparam=audio=off silences HDMI, which the servo does not need"
        return Finding("pwm", "warn", problem, _take_out("off"))
    return None


def _parameter(name: str) -> str | None:
    """A parameter of the board itself. The video overlay keeps `audio` for its HDMI sound."""
    values = [
        options[name]
        for overlay, options in _overlays()
        if name in options and not (name == "audio" and _is_video(overlay))
    ]
    return values[-1] if values else None


def _is_video(overlay: str) -> bool:
    return overlay.startswith("vc4-kms-v3d")


def _overlays() -> list[tuple[str, dict[str, str]]]:
    """Each overlay with its options and the dtparams that follow it. The first, "", is none."""
    overlays: list[tuple[str, dict[str, str]]] = [("", {})]
    for key, value in _lines():
        options = value.split(",")
        if key == "dtoverlay":
            overlays.append((options.pop(0), {}))
        if key in ("dtoverlay", "dtparam"):
            for name, _, setting in (option.partition("=") for option in options):
                overlays[-1][1][name] = setting or "on"
    return overlays


def _lines() -> Iterator[tuple[str, str]]:
    """The keys and values in the sections that apply to this board."""
    try:
        config = (board.ROOT / CONFIG_TXT).read_text(errors="replace")
    except OSError:
        return
    applies = True
    for line in config.splitlines():
        if section := re.match(r"\s*\[(.*?)\]", line):
            applies = _applies(section[1].lower())
        elif applies and (setting := re.match(r"\s*(\w+)=(\S*)", line)):
            yield setting[1], setting[2]


def _applies(section: str) -> bool:
    models = MODEL_SECTIONS.get(section)
    return section == "all" or bool(models and re.search(models, str(board.model())))


def _put_in(line: str) -> str:
    return f"Run sudo hw/install.sh, or put {line} under [all] in /{CONFIG_TXT}; then reboot"


def _take_out(audio: str) -> str:
    return f"Take dtparam=audio={audio} out of /{CONFIG_TXT}, then reboot"
