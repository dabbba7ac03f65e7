"""Shut the Pi down. The installer's polkit rule lets the service user do so without being root."""

from firmware_host.devices.fault import Fault

PATIENCE_SECONDS = 10


def power_off() -> Fault | None:
    import signal
    import subprocess

    try:
        result = subprocess.run(
            ["systemctl", "poweroff"],
            stdin=subprocess.DEVNULL,  # so that it never asks for a password
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
    except OSError as error:
        return Fault("power", "no_systemctl", {"reason": str(error.strerror)})
    except subprocess.TimeoutExpired:
        return Fault("power", "shutdown_unanswered")
    if result.returncode in (0, -signal.SIGTERM):  # the shutdown may reach it before it returns
        return None
    reason = result.stderr.strip().partition("\n")[0] or result.returncode
    return Fault("power", "shutdown_refused", {"reason": reason})
