"""Tell systemd that the box is ready, and then that it is still alive. See sd_notify(3)."""

import os
from contextlib import suppress


class Notifier:
    """Outside systemd it does nothing."""

    def __init__(self, address: str | None = None, ping_every: float | None = None) -> None:
        self._address = address
        self.ping_every = ping_every  # seconds; None without a watchdog

    @classmethod
    def from_environment(cls) -> "Notifier":
        address = os.environ.get("NOTIFY_SOCKET")
        if not address:
            return cls()
        if address.startswith("@"):  # the abstract namespace
            address = "\0" + address[1:]
        timeout_us = os.environ.get("WATCHDOG_USEC", "")
        ours = os.environ.get("WATCHDOG_PID") in (None, str(os.getpid()))
        watched = ours and timeout_us.isdecimal() and int(timeout_us) > 0
        return cls(address, int(timeout_us) / 2e6 if watched else None)

    def ready(self) -> None:
        self._send(b"READY=1")

    def still_starting(self, seconds: int = 120) -> None:
        """Ask for this much longer, before the start counts as failed."""
        self._send(b"EXTEND_TIMEOUT_USEC=%d" % (seconds * 10**6))

    def ping(self) -> None:
        self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if self._address is None:
            return
        import socket

        # A systemd that does not listen must neither stop the game nor hold it up.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(message, socket.MSG_DONTWAIT, self._address)
