"""How a phone can reach the box: the facts that the Phone menu goes by, and its picture."""

from typing import Literal

from msgspec import Struct

from firmware_host.table.view import Page

NoPage = Literal["private", "no_network", "port_busy", "port_reserved", "wrong_host"]
WifiTrouble = Literal[
    "no_manager", "no_radio", "blocked", "not_set_up", "not_allowed", "no_start", "no_stop"
]


class Hotspot(Struct, frozen=True, kw_only=True):
    name: str
    password: str
    is_on: bool = False
    is_switching: bool = False
    switches: int = 0  # how many have ended, well or badly
    trouble: WifiTrouble | None = None  # with the last of them


class PhoneHelp(Struct, frozen=True, kw_only=True):
    address: str  # as it is typed, with any port
    pin: str = ""
    no_page: NoPage | None = None  # why that address is of no use to a phone
    hotspot: Hotspot | None = None  # None if it was not installed


class QrPage(Page, frozen=True, kw_only=True):
    """A page beside a QR code. Its text says the same, for whoever cannot scan."""

    content: str
