import threading

import pytest
import smbus2
from gpiozero import Device
from PIL import Image

WHITE = Image.new("1", (128, 64), 1)


def test_each_part_is_read_back_from_its_mock(open_box, edges):
    box = open_box(mock=True, pins={"buzzer": 22})
    box.mock.press()
    assert box.button.is_down
    box.mock.release()
    box.led.set(True)
    box.pointer.aim(1234.5, 0)
    assert box.oled.show(WHITE, "full")
    assert (edges, box.faults) == ([True, False], ())
    assert (box.led.is_on, box.mock.led_pin.state) == (True, True)
    assert (box.buzzer.is_on, box.mock.buzzer_pin.state) == (False, False)
    assert box.pointer.pulse_us == 1234.5
    assert box.mock.servo_pin.state / box.mock.servo_pin.frequency == pytest.approx(1234.5e-6)
    assert box.mock.panel.image().tobytes() == WHITE.tobytes()


def test_it_leaves_no_thread_and_no_global_state(open_box, edges):
    before = smbus2.SMBus, set(threading.enumerate())
    first, second = open_box(mock=True), open_box(mock=True)
    first.oled.show(WHITE, "full")
    first.mock.press()
    assert (edges, second.button.is_down, second.mock.panel.brightness) == ([True], False, "off")
    assert (smbus2.SMBus, Device.pin_factory) == (before[0], None)
    assert set(threading.enumerate()) <= before[1]


def test_mock_pins_keep_no_history(open_box):
    box = open_box(mock=True)
    for step in range(100):
        box.mock.press()
        box.mock.release()
        box.led.set(step % 2 == 0)
        box.pointer.aim(1000 + step, step)
    pins = box.mock.button_pin, box.mock.led_pin, box.mock.servo_pin
    assert [len(pin.states) for pin in pins] == [1, 1, 1]


@pytest.mark.parametrize("mock", [True, False])
def test_a_part_that_the_settings_leave_out_does_nothing_and_is_no_fault(pi, open_box, mock):
    box = open_box(mock=mock, pins={"led": None, "servo": None})
    box.led.set(True)
    box.pointer.aim(1500, 0)
    assert (box.faults, box.led.is_on) == ((), False)
    assert (box.pointer.pulse_us, box.pointer.next_step_at) == (None, None)


def test_closing_switches_everything_off(open_box):
    box = open_box(mock=True)
    box.led.set(True)
    box.pointer.aim(1500, 0)
    box.oled.show(WHITE, "full")
    box.close()
    assert not box.mock.led_pin.state
    assert not box.mock.servo_pin.state
    assert box.mock.panel.brightness == "off"
