"""The Phone menu, with the facts made up."""

from typing import get_args

import pytest
from msgspec.structs import replace

from firmware_host.table.menus import phone
from firmware_host.table.reach import Hotspot, NoPage, PhoneHelp, WifiTrouble
from firmware_host.web.access import PIN_LASTS

AT_HOME = PhoneHelp(address="192.168.1.23:8642", pin="123456")


class Radio:
    def __init__(self, no_page=None):
        hotspot = Hotspot(name="tablebox", password="acdefhjkmn")
        self.facts, self.wishes = replace(AT_HOME, no_page=no_page, hotspot=hotspot), []

    def switch(self, on):
        self.wishes.append(on)
        self._change(is_switching=True)

    def finish(self, trouble=None):
        self._change(is_switching=False, switches=len(self.wishes), trouble=trouble)
        if not trouble:
            self._change(is_on=self.wishes[-1])
            self.facts = replace(self.facts, no_page=None)

    def _change(self, **changes):
        self.facts = replace(self.facts, hotspot=replace(self.facts.hotspot, **changes))


@pytest.fixture
def in_a_game(rig):
    def make(radio):
        return rig("spot", phone_help=lambda: radio.facts, switch_hotspot=radio.switch)

    return make


def test_without_a_hotspot_one_hold_shows_the_address_and_pin_until_the_pin_would_lapse(rig):
    box = rig("spot", phone_help=lambda: AT_HOME)
    box.menu("Phone")
    assert "192.168.1.23 :8642 PIN 123456" in box.screen
    box.wait(PIN_LASTS - 1)
    assert box.status["awaiting"] == "roll"


@pytest.mark.parametrize("why", get_args(NoPage))
def test_it_says_why_a_phone_cannot_get_in(rig, why):
    box = rig(phone_help=lambda: replace(AT_HOME, no_page=why))
    box.choose("Phone")
    assert phone.NO_PAGE[why].format(address=AT_HOME.address) in box.screen


@pytest.mark.parametrize(
    ("no_page", "first"),
    [(None, "Pair a phone"), ("private", "Start own Wi-Fi"), ("no_network", "Start own Wi-Fi")],
)
def test_the_first_entry_is_the_way_in(in_a_game, no_page, first):
    box = in_a_game(Radio(no_page))
    box.menu("Phone")
    assert box.status["selected"] == first


def test_the_hotspot_starts_shows_both_codes_and_stops(in_a_game):
    box = in_a_game(radio := Radio("private"))
    box.menu("Phone", "Start own Wi-Fi")
    box.wait(20)
    assert "One moment" in box.screen
    radio.finish()
    box.wait(1)
    assert "Password: acdefhjkmn" in box.screen
    box.tap()
    assert "PIN 123456" in box.screen
    box.tap()
    box.menu("Phone", "Stop own Wi-Fi")
    radio.finish()
    box.wait(1)
    assert "It is off" in box.screen
    assert radio.wishes == [True, False]


def test_the_game_goes_on_while_the_radio_switches_and_is_not_interrupted(in_a_game):
    box = in_a_game(radio := Radio())
    box.menu("Phone", "Start own Wi-Fi")
    box.tap()
    box.menu("Phone")
    assert "One moment" in box.screen
    box.tap()
    radio.finish("no_start")
    box.tap()
    assert box.status["last_roll"] and radio.wishes == [True]
    box.menu("Phone")
    box.tap()
    assert "It did not start" in box.screen


@pytest.mark.parametrize("trouble", get_args(WifiTrouble))
def test_each_trouble_fits_on_one_screen(in_a_game, trouble):
    box = in_a_game(radio := Radio())
    box.menu("Phone", "Start own Wi-Fi")
    radio.finish(trouble)
    box.wait(1)
    assert phone.WIFI_TROUBLE[trouble] in box.screen
