"""Opening the port, and saying where the page is."""

import errno
import socket
import sys
from ipaddress import ip_address

import ifaddr

from firmware_host.errors import BadInput
from firmware_host.table.reach import NoPage

THIS_COMPUTER = ("127.0.0.1", "127.0.1.1", "::1")  # Debian gives its own name the second
EVERY_NETWORK = ("0.0.0.0", "::")
SEND_BUFFER = 32 * 1024  # small, so that a slow watcher skips frames instead of queueing them
GIVE_UP_MS = 60_000  # on a watcher who takes nothing at all
PREFERRED_ADAPTERS = ("wl", "e", "")  # how their names begin: Wi-Fi, then Ethernet, then any
HTTP_PORT = 80
IP_FREEBIND = 15  # Linux's number for it, which Python's socket module lacks


class CannotListen(BadInput):
    def __init__(self, why: NoPage, message: str) -> None:
        super().__init__(message)
        self.why: NoPage = why


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            cure = "Stop what uses it, or pick another."
            raise CannotListen("port_busy", f"Port {port} is in use. {cure}") from None
        if code == errno.EACCES:
            cure = "Pick one above 1023."
            raise CannotListen("port_reserved", f"Port {port} is reserved. {cure}") from None
        problem = f"[web] host: {host} is not this computer."
        raise CannotListen("wrong_host", f'{problem} Try "0.0.0.0".') from None
    return _tuned(listener)


def listen_ahead(ip: str, port: int) -> socket.socket | None:
    """On an address that this computer may only have later. None if the port cannot be had."""
    listener = socket.socket()
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.setsockopt(socket.IPPROTO_IP, IP_FREEBIND, 1)
        listener.bind((ip, port))
        listener.listen()
    except OSError:
        listener.close()
        return None
    return _tuned(listener)


def _tuned(listener: socket.socket) -> socket.socket:
    """Each connection inherits these."""
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, GIVE_UP_MS)
    return listener


def url_here(host: str, port: int) -> str:
    return f"http://{_bracketed('127.0.0.1' if host in EVERY_NETWORK else host)}:{port}/"


def typed(host: str, port: int) -> str:
    """What to type on another device."""
    return _bracketed(host) if port == HTTP_PORT else f"{_bracketed(host)}:{port}"


def on_the_network() -> str | None:
    """This computer's likeliest address. Asked each time, since Wi-Fi may come up late."""
    ours = _addresses()
    return next(
        (ip for kind in PREFERRED_ADAPTERS for name, ip in ours if name.startswith(kind)), None
    )


def is_ours(ip: str) -> bool:
    return any(ip == ours for _, ours in _addresses())


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _addresses() -> list[tuple[str, str]]:
    return [
        (adapter.name, found.ip)
        for adapter in ifaddr.get_adapters()
        for found in adapter.ips
        if isinstance(found.ip, str) and not ip_address(found.ip).is_loopback  # IPv6 is a tuple
    ]
