"""The computer that the box runs on, as its kernel describes it."""

from pathlib import Path

ROOT = Path("/")  # of /dev, /proc and /sys


def model() -> str | None:
    """The board's name for itself, such as "Raspberry Pi 5 Model B Rev 1.0"."""
    try:
        return (ROOT / "proc/device-tree/model").read_text(errors="replace").strip("\0\n")
    except OSError:
        return None


def on_a_pi() -> bool:
    return (model() or "").startswith("Raspberry Pi")
