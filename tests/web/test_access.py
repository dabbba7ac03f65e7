import re
import socket

import ifaddr
import pytest

from firmware_host.errors import BadInput
from firmware_host.web import address
from firmware_host.web.access import GUESSES_EACH, GUESSES_IN_ALL, PIN_LASTS, Access


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def access(clock, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Kitchen")
    return Access("box.example", clock)


def guess_wrongly(access, who, times):
    for _ in range(times):
        with pytest.raises(BadInput, match="not the PIN"):
            access.token_for("é", who)


@pytest.mark.parametrize(
    "host",
    ["localhost:8642", "192.168.1.7", "[::1]:80", "kitchen", "KITCHEN.local.:1", "box.example"],
)
def test_the_box_answers_to_its_addresses_and_its_own_names(access, host):
    assert access.is_our_page(host, f"http://{host}")


@pytest.mark.parametrize(
    "host", ["", "other.example", "kitchen.other.example", "[", "1.2.3.4.test"]
)
def test_the_box_answers_to_no_other_name(access, host):
    assert not access.is_our_host(host)


def test_the_pin_buys_a_token_however_it_is_spaced(access):
    pin = access.show_pin()
    assert re.fullmatch(r"\d{6}", pin)
    assert access.accepts(access.token_for(f" {pin[:3]} {pin[3:]}", "phone"))
    assert not any(map(access.accepts, ["", pin, "é"]))


def test_there_is_no_pin_until_the_box_shows_one(access):
    with pytest.raises(BadInput, match="pick Phone"):
        access.token_for(" ", "phone")


def test_a_pin_holds_while_it_is_being_shown_and_then_lapses(access, clock):
    pin = access.show_pin()
    clock.now += PIN_LASTS - 1
    assert access.show_pin() == pin
    clock.now += PIN_LASTS
    with pytest.raises(BadInput, match="not the PIN"):
        access.token_for(pin, "phone")


def test_a_guesser_waits_a_minute_but_holds_up_nobody_else(access, clock):
    pin = access.show_pin()
    guess_wrongly(access, "guesser", GUESSES_EACH)
    with pytest.raises(BadInput, match="Wait a minute"):
        access.token_for(pin, "guesser")
    assert access.token_for(pin, "phone")
    clock.now += 60
    assert access.token_for(pin, "guesser")


def test_changing_address_buys_no_more_guesses(access):
    pin = access.show_pin()
    for number in range(GUESSES_IN_ALL):
        guess_wrongly(access, str(number), 1)
    with pytest.raises(BadInput, match="Wait a minute"):
        access.token_for(pin, "fresh")


def test_a_box_on_every_network_gives_phones_an_address_that_they_can_use():
    assert address.url_here("0.0.0.0", 80) == "http://127.0.0.1:80/"
    assert address.url_here("::1", 80) == "http://[::1]:80/"
    assert [address.typed("::1", 8642), address.typed("10.0.0.7", 80)] == ["[::1]:8642", "10.0.0.7"]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["lo", "docker0", "eth0", "wlan0"], "192.168.1.7"),
        (["lo", "docker0", "eth0"], "10.0.0.7"),
        (["lo", "docker0"], "172.17.0.1"),
        (["lo"], None),
    ],
)
def test_phones_are_sent_to_wifi_before_ethernet(access, monkeypatch, names, expected):
    ips = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.7", "wlan0": "192.168.1.7"}
    adapters = [
        ifaddr.Adapter(
            name, name, [ifaddr.IP(("fe80::1", 0, 2), 64, name), ifaddr.IP(ips[name], 24, name)]
        )
        for name in names
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert address.on_the_network() == expected
