"""The pin table and the wiring diagram agree with each other and with the default settings."""

import re

import pytest
from gpiozero.pins.mock import MockFactory
from wireviz import wireviz

from firmware_host.games.registry import load_settings
from tests.hw.scratch import PROJECT

DEFAULTS = load_settings(None)
README = (PROJECT / "hw/README.md").read_text()
# Header pin: (its name, the part, the part's terminal)
TABLE = {
    int(pin): tuple(rest)
    for pin, *rest in re.findall(
        r"^\| (\d+) \| (3V3|GND|GPIO\d+) \| (\w+) \| (.*) \|$", README, re.M
    )
}


@pytest.fixture(scope="module")
def harness():
    return wireviz.parse(PROJECT / "hw/wiring.yml", return_types="harness")


def joined(harness, part, pin):
    """Every terminal that wires alone join to this one."""
    wires = [
        {(wire.from_name, wire.from_pin), (wire.to_name, wire.to_pin)}
        for cable in harness.cables.values()
        for wire in cable.connections
    ]
    net = {(part, pin)}
    for _ in wires:
        net = net.union(*(wire for wire in wires if wire & net))
    return net - {(part, pin)}


def header_pin(gpio):
    (pin,) = (pin for pin, row in TABLE.items() if row[0] == f"GPIO{gpio}")
    return pin


def test_table_and_diagram_name_the_pins_as_the_header_does(harness):
    with MockFactory() as factory:
        header = factory.board_info.headers["J8"].pins
    pi = harness.connectors["Pi"]
    names = {pin: header[pin].name for pin in TABLE}
    assert {pin: row[0] for pin, row in TABLE.items()} == names
    assert dict(zip(pi.pins, pi.pinlabels, strict=True)) == names


def test_the_table_has_the_default_pins():
    pins = DEFAULTS.pins
    parts = [TABLE[header_pin(gpio)][1] for gpio in (pins.button, pins.led, pins.servo, 2, 3)]
    assert parts == ["Button", "LED", "Servo", "OLED", "OLED"]
    assert (pins.buzzer, DEFAULTS.oled.bus) == (None, 1)


def test_every_row_of_the_table_is_a_wire_in_the_diagram(harness):
    for pin, (_, part, terminal) in TABLE.items():
        net = joined(harness, "Pi", pin)
        resistors = [end for end in net if end[0] in ("R1", "R2")]
        assert bool(resistors) == ("330 Ω" in terminal)
        assert (part, terminal.partition(",")[0]) in net
    assert f"0x{DEFAULTS.oled.address:02X}" in harness.connectors["OLED"].type


def test_led_and_servo_have_resistors_and_pins_that_are_low_at_power_on():
    for gpio in (DEFAULTS.pins.led, DEFAULTS.pins.servo):
        assert "330 Ω" in TABLE[header_pin(gpio)][2]
        assert gpio >= 9 and gpio not in (14, 15)


def test_the_servo_has_its_own_supply_and_shares_only_ground(harness):
    power = joined(harness, "Servo", "power (red)")
    assert power == {("Junction", "+5 V"), ("Supply", "centre (+5 V)"), ("Capacitor", "plus")}
    ground = joined(harness, "Servo", "ground (brown)")
    assert {("Supply", "sleeve (0 V)"), ("Capacitor", "minus (stripe)")} <= ground
    assert [TABLE[pin][0] for part, pin in ground if part == "Pi"] == ["GND"]
