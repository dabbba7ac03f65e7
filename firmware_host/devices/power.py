"""Shut the Pi down. The installer's polkit rule lets the service user do so without being root."""

PATIENCE_SECONDS = 10


def power_off() -> str | None:
    """Return the problem, if there is one."""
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
        return f"Cannot run systemctl: {error.strerror}"
    except subprocess.TimeoutExpired:
        return "systemctl did not answer"
    if result.returncode in (0, -signal.SIGTERM):  # the shutdown may reach it before it returns
        return None
    return result.stderr.strip().partition("\n")[0] or "systemctl refused"
