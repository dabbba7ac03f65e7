"""The doctor's check of the box's own Wi-Fi. It does not switch the radio."""

from collections.abc import Iterator

from firmware_host.devices import hotspot
from firmware_host.doctor.finding import Finding
from firmware_host.table.reach import WifiTrouble

REINSTALL = "Run sudo hw/install.sh --hotspot"
PROBLEM_AND_CURE: dict[WifiTrouble, tuple[str, str]] = {
    "no_manager": (
        "NetworkManager does not answer",
        "Run sudo systemctl enable --now NetworkManager",
    ),
    "no_radio": (
        "There is no Wi-Fi radio",
        "Remove dtoverlay=disable-wifi from config.txt, or plug in a USB Wi-Fi adapter",
    ),
    "blocked": (
        "The Wi-Fi radio is blocked, as it is until a country is set",
        "Run sudo raspi-config nonint do_wifi_country GB, with your own country's code, "
        "then sudo nmcli radio wifi on",
    ),
    "not_set_up": (f"NetworkManager has no profile {hotspot.PROFILE}", REINSTALL),
    "not_allowed": ("This user may not switch the hotspot", REINSTALL),
}


def check_hotspot() -> Iterator[Finding]:
    """Nothing, on a box that was installed without it."""
    if not hotspot.is_installed():
        return
    if obstacle := hotspot.obstacle():
        yield Finding("hotspot", "fail", *PROBLEM_AND_CURE[obstacle])
    else:
        yield Finding("hotspot", "ok", f'The Phone menu may start the Wi-Fi "{hotspot.NAME}"')
