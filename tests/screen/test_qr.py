"""Real decoders read each QR code from the emulated panel's pixels."""

import subprocess
import sys

import pytest

from firmware_host.table.reach import Hotspot, PhoneHelp
from tests.fakes.scanner import opencv, photograph, scan, zxing

HOTSPOT = Hotspot(name="tablebox", password="wmwmxk47wm", is_on=True)
# The facts, the taps that lead to the code, what it holds, and the words beside it.
CODES = {
    "home": (
        PhoneHelp(address="192.168.1.23:8642", pin="012345"),
        0,
        "http://192.168.1.23:8642/#pin=012345",
        "Scan or open 192.168.1.23 :8642 PIN 012345 tap: go on hold: go on",
    ),
    "widest address": (
        PhoneHelp(address="192.168.200.200:65000", pin="408806"),
        0,
        "http://192.168.200.200:65000/#pin=408806",
        "Scan or open 192.168.200.200 :65000 PIN 408806 tap: go on hold: go on",
    ),
    "wifi": (
        PhoneHelp(address="10.66.0.1", pin="987654", hotspot=HOTSPOT),
        0,
        "WIFI:T:WPA;S:tablebox;P:wmwmxk47wm;;",
        "1. Join Wi-Fi tablebox Password: wmwmxk47wm tap: next hold: done",
    ),
    "page on the hotspot": (
        PhoneHelp(address="10.66.0.1", pin="987654", hotspot=HOTSPOT),
        1,
        "http://10.66.0.1/#pin=987654",
        "2. Open page 10.66.0.1 PIN 987654 tap: go on hold: go on",
    ),
}
VIEWS = {
    "from afar": {"scale": 2, "blur": 0.3},
    "out of focus": {"scale": 4, "blur": 0.7, "turn": 25},
    "overexposed": {"scale": 4, "blur": 0.4, "glow": 1, "turn": -8, "noise": 8},
    "close and upside down": {"scale": 6, "blur": 0.4, "turn": 180},
}


def showing(rig, facts, taps=0):
    box = rig(phone_help=lambda: facts)
    box.choose("Phone", *["Pair a phone"] * bool(facts.hotspot))
    for _ in range(taps):
        box.tap()
    return box


@pytest.mark.parametrize("code", CODES)
def test_two_decoders_read_it_as_a_phone_would_see_it(rig, code):
    facts, taps, content, words = CODES[code]
    box = showing(rig, facts, taps)
    assert (box.screen, box.box.snapshot.view.secret) == (words, True)
    for name, view in VIEWS.items():
        photo = photograph(box.pixels(), **view)
        assert (zxing(photo), opencv(photo)) == (content, content), name


def test_an_address_too_long_for_the_large_code_gets_a_smaller_one(rig):
    address = "[2001:db8:85a3:1234:5678:8a2e:370:7334]:8642"
    box = showing(rig, PhoneHelp(address=address, pin="012345"))
    assert scan(box.pixels()) == f"http://{address}/#pin=012345"
    assert address in box.screen.replace(" ", "")


def test_a_box_without_a_page_never_loads_segno():
    check = "import sys, firmware_host.daemon.service; sys.exit('segno' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
