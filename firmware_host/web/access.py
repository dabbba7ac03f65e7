"""Who may look at the page, and who may press.

Any device that reaches the box by its own name may watch. This computer may press, and so may
a device that has swapped the PIN on the OLED for a token. Tokens last until the box stops.
"""

import secrets
import socket
import time
from collections.abc import Callable
from ipaddress import ip_address
from math import inf
from urllib.parse import urlsplit

from firmware_host.errors import BadInput
from firmware_host.language import tr

PIN_DIGITS = 6
PIN_LASTS = 600.0  # seconds since the OLED last showed it
GUESSES_EACH, GUESSES_IN_ALL = 5, 30  # wrong ones, in a minute
LOCAL_ENDINGS = ("", ".local", ".lan", ".home", ".home.arpa")


def only_watching() -> str:
    return tr("You are watching. To play, enter the PIN from the box's menu.")


class Access:
    def __init__(self, host: str, clock: Callable[[], float] = time.monotonic) -> None:
        machine = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), machine}
        self._names |= {machine.partition(".")[0] + ending for ending in LOCAL_ENDINGS}
        self._clock = clock
        self._token = secrets.token_urlsafe()
        self._pin, self._pin_expires = "", -inf
        self._wrong: list[tuple[float, str]] = []

    def is_our_host(self, host: str) -> bool:
        """Another site can point its own name at the box, so only the box's names will do."""
        try:
            name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False

    def is_our_page(self, host: str, origin: str) -> bool:
        return self.is_our_host(host) and origin.lower() == f"http://{host.lower()}"

    def accepts(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(), self._token.encode())

    def show_pin(self) -> str:
        if self._clock() >= self._pin_expires:
            self._pin = "".join(secrets.choice("0123456789") for _ in range(PIN_DIGITS))
        self._pin_expires = self._clock() + PIN_LASTS
        return self._pin

    def token_for(self, pin: str, address: str) -> str:
        now = self._clock()
        self._wrong = [(at, who) for at, who in self._wrong if now - at < 60]
        theirs = sum(who == address for _, who in self._wrong)
        if theirs >= GUESSES_EACH or len(self._wrong) >= GUESSES_IN_ALL:
            raise BadInput(tr("Too many wrong PINs. Wait a minute, then try again."))
        typed = "".join(pin.split()).encode()
        if now < self._pin_expires and secrets.compare_digest(typed, self._pin.encode()):
            return self._token
        self._wrong.append((now, address))
        raise BadInput(tr("That is not the PIN. On the box, open the menu and pick Phone."))
