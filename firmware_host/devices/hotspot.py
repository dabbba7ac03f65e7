"""The Pi's own Wi-Fi: a profile that the installer gives NetworkManager, switched with nmcli.

The installer's polkit rule lets the service's user do that without being root. A call can take
many seconds, so the loop never makes one.
"""

import logging
import os
import subprocess

from firmware_host.devices import board
from firmware_host.table.reach import WifiTrouble

log = logging.getLogger(__name__)

# As in hw/system/hotspot.nmconnection and hotspot.rules.
PROFILE, NAME, ADDRESS = "tablebox-hotspot", "tablebox", "10.66.0.1"
PERMISSIONS = ("network-control", "wifi.share.protected")
DNS_FILE = "etc/NetworkManager/dnsmasq-shared.d/tablebox.conf"
PATIENCE_SECONDS = 45


def is_installed() -> bool:
    return os.access(board.ROOT / DNS_FILE, os.F_OK)


def start(password: str) -> WifiTrouble | None:
    # On standard input, since anyone may read a command line.
    secret = f"802-11-wireless-security.psk:{password}\n"
    up = ("connection", "up", "id", PROFILE, "passwd-file", "/dev/stdin")
    return None if _nmcli(*up, given=secret) is not None else obstacle() or "no_start"


def stop() -> WifiTrouble | None:
    """NetworkManager then joins a network that it knows, if one is in range."""
    down = ("connection", "down", "id", PROFILE)
    return None if _nmcli(*down) is not None else obstacle() or "no_stop"


def obstacle() -> WifiTrouble | None:
    """What would keep the hotspot from starting. This changes nothing."""
    devices = _nmcli("--fields", "TYPE", "device")
    if devices is None:
        return "no_manager"
    if "wifi" not in devices:
        return "no_radio"
    if _nmcli("--fields", "WIFI-HW,WIFI", "radio") != ["enabled:enabled"]:
        return "blocked"
    if PROFILE not in (_nmcli("--fields", "NAME", "connection") or ()):
        return "not_set_up"
    needed = {f"org.freedesktop.NetworkManager.{name}:yes" for name in PERMISSIONS}
    return None if needed <= set(_nmcli("general", "permissions") or ()) else "not_allowed"


def _nmcli(*words: str, given: str = "") -> list[str] | None:
    """The lines that it printed, or None if it failed."""
    try:
        done = subprocess.run(
            ["nmcli", "--terse", *words],
            input=given,
            env=os.environ | {"LC_ALL": "C"},
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        log.warning("nmcli: %s", error)
        return None
    if done.returncode:
        log.warning("nmcli: %s", done.stderr.strip())
        return None
    return done.stdout.splitlines()
