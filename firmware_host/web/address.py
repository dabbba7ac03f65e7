"""Opening the port, and saying where the page is."""

import errno
import socket
import sys
from ipaddress import ip_address

import ifaddr

from firmware_host.errors import BadInput

THIS_COMPUTER = ("127.0.0.1", "127.0.1.1", "::1")  # Debian gives its own name the second
EVERY_NETWORK = ("0.0.0.0", "::")
SEND_BUFFER = 32 * 1024  # small, so that a slow watcher skips frames instead of queueing them
GIVE_UP_MS = 60_000  # on a watcher who takes nothing at all
PREFERRED_ADAPTERS = ("wl", "e", "")  # how their names begin: Wi-Fi, then Ethernet, then any


class PortBusy(BadInput):
    pass


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, TypeError, ValueError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise PortBusy(f"Port {port} is in use. Stop what uses it, or pick another.") from None
        if code == errno.EACCES:
            raise BadInput(f"Port {port} is reserved. Pick one above 1023.") from None
        raise BadInput(f'[web] host: {host} is not this computer. Try "0.0.0.0".') from None
    # Each connection inherits these.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, GIVE_UP_MS)
    return listener


def url_here(host: str, port: int) -> str:
    return f"http://{_joined('127.0.0.1' if host in EVERY_NETWORK else host, port)}/"


def for_phones(host: str, port: int) -> str:
    """What to type on another device. Asked each time, since Wi-Fi may come up late."""
    return _joined(_network_address() if host in EVERY_NETWORK else host, port)


def _joined(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _network_address() -> str:
    usable = [
        (adapter.name, found.ip)
        for adapter in ifaddr.get_adapters()
        for found in adapter.ips
        if isinstance(found.ip, str) and not ip_address(found.ip).is_loopback  # IPv6 is a tuple
    ]
    for kind in PREFERRED_ADAPTERS:
        for name, ip in usable:
            if name.startswith(kind):
                return ip
    return f"{socket.gethostname().partition('.')[0]}.local"
