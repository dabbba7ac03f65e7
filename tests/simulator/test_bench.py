import threading
from contextlib import ExitStack, closing

import pytest
import smbus2
from gpiozero import Device
from PIL import Image

from firmware_host.simulator.bench import MockHardware
from tests.fakes.pi import wired

WHITE = Image.new("1", (128, 64), 1)


@pytest.fixture
def edges():
    return []


@pytest.fixture
def open_box(edges):
    with ExitStack() as opened:
        yield lambda **sections: opened.enter_context(
            closing(MockHardware(wired(**sections), lambda down, _at: edges.append(down)))
        )


def test_each_part_is_read_back_from_its_mock(open_box, edges):
    box = open_box(pins={"buzzer": 22})
    box.bench.press()
    assert box.button.is_down
    box.bench.release()
    box.led.set(True)
    box.pointer.aim(1234.5, 0)
    assert box.oled.show(WHITE, "full")
    assert (edges, box.faults) == ([True, False], ())
    assert (box.led.is_on, box.bench.led_pin.state) == (True, True)
    assert (box.buzzer.is_on, box.bench.buzzer_pin.state) == (False, False)
    assert box.pointer.pulse_us == 1234.5
    assert box.bench.servo_pin.state / box.bench.servo_pin.frequency == pytest.approx(1234.5e-6)
    assert box.bench.panel.image().tobytes() == WHITE.tobytes()


def test_it_leaves_no_thread_and_no_global_state(open_box, edges):
    before = smbus2.SMBus, set(threading.enumerate())
    first, second = open_box(), open_box()
    first.oled.show(WHITE, "full")
    first.bench.press()
    assert (edges, second.button.is_down, second.bench.panel.brightness) == ([True], False, "off")
    assert (smbus2.SMBus, Device.pin_factory) == (before[0], None)
    assert set(threading.enumerate()) <= before[1]


def test_mock_pins_keep_no_history(open_box):
    box = open_box()
    for step in range(100):
        box.bench.press()
        box.bench.release()
        box.led.set(step % 2 == 0)
        box.pointer.aim(1000 + step, step)
    pins = box.bench.button_pin, box.bench.led_pin, box.bench.servo_pin
    assert [len(pin.states) for pin in pins] == [1, 1, 1]


def test_a_part_that_the_settings_leave_out_does_nothing_and_is_no_fault(open_box):
    box = open_box(pins={"led": None, "servo": None})
    box.led.set(True)
    box.pointer.aim(1500, 0)
    assert (box.faults, box.led.is_on) == ((), False)
    assert (box.pointer.pulse_us, box.pointer.next_step_at) == (None, None)


def test_closing_switches_everything_off(open_box):
    box = open_box()
    box.led.set(True)
    box.pointer.aim(1500, 0)
    box.oled.show(WHITE, "full")
    box.close()
    assert not box.bench.led_pin.state
    assert not box.bench.servo_pin.state
    assert box.bench.panel.brightness == "off"
