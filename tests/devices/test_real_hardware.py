import errno
import threading
from pathlib import Path

import pytest
from PIL import Image

from firmware_host.devices import board, pwm, stop_servo
from firmware_host.devices.board import on_a_pi
from tests.fakes.pi import BUTTON, LED

WHITE = Image.new("1", (128, 64), 1)

on_lgpio = pytest.mark.parametrize("driver", ["lgpio"])
on_gpiod = pytest.mark.parametrize("driver", ["gpiod"])


def only_fault(box):
    (fault,) = box.faults
    return str(fault)


def test_a_pi_is_known_by_its_device_tree(pi):
    assert (on_a_pi(), board.model()) == (True, pi.layout.model)
    model = pi.put("proc/device-tree/model", "Orange Pi 5\0")
    assert not on_a_pi()
    model.unlink()
    assert not on_a_pi()


def test_every_part_reaches_the_header_whatever_the_chip_numbers(pi, open_box, edges):
    box = open_box()
    pi.press()
    assert box.button.is_down
    pi.release()
    box.led.set(True)
    box.pointer.aim(1234.5, 0)
    assert box.oled.show(WHITE, "full")
    assert (box.faults, edges) == ((), [True, False])
    assert pi.led_is_on and box.led.is_on
    assert pi.servo_pulse_us() == box.pointer.pulse_us == 1234.5
    assert pi.panel.image().tobytes() == WHITE.tobytes()


def test_closing_switches_everything_off_and_lets_go(pi, open_box):
    threads = set(threading.enumerate())
    box = open_box()
    box.led.set(True)
    box.pointer.aim(1500, 0)
    box.oled.show(WHITE, "full")
    box.close()
    assert set(threading.enumerate()) <= threads
    assert (pi.led_is_on, pi.panel.brightness) == (False, "off")
    assert pi.pwm.state(pi.pwm_chip / "pwm0")["enable"] == 0
    assert (pi.gpio.open_chips, pi.gpio.lines, pi.open_buses) == (0, {}, 0)
    assert open_box().faults == ()


def test_a_failing_callback_does_not_kill_the_button(pi, open_box, edges, caplog):
    def on_edge(down, _at):
        edges.append(down)
        raise RuntimeError("no room")

    open_box(on_edge=on_edge)
    pi.press()
    pi.release()
    assert edges == [True, False]
    assert "no room" in caplog.text


def test_a_button_stuck_from_the_start_is_no_press(pi, open_box, edges):
    pi.press()
    assert open_box().button.is_down
    assert edges == []


@on_lgpio
@pytest.mark.parametrize("unwritable", [False, True])
def test_lgpio_loads_from_any_folder_and_leaves_no_trace(
    pi, open_box, tmp_path, monkeypatch, unwritable
):
    folder = Path("/proc") if unwritable else tmp_path
    monkeypatch.chdir(folder)
    assert open_box().faults == ()
    assert Path.cwd() == folder
    assert not list(folder.glob(".lgd*"))


def test_the_chip_can_be_named_if_its_label_is_unknown(pi, open_box, edges):
    pi.gpio.labels = pi.gpio.labels | {pi.layout.header_gpio: "pinctrl-rp9"}
    assert "Set pins.chip" in only_fault(open_box())
    assert "No GPIO chip 99" in only_fault(open_box(pins={"chip": 99}))
    open_box(pins={"chip": pi.layout.header_gpio})
    pi.press()
    assert edges == [True]


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda pi: pi.groups.remove("gpio"), "the gpio group"),
        (lambda pi: pi.gpio.busy.add(BUTTON), "GPIO17 is busy. Stop the tablebox service"),
        (lambda pi: (pi.root / "proc/device-tree/system/linux,revision").unlink(), "GPIO17"),
    ],
    ids=["no access", "busy", "hidden revision"],
)
def test_broken_gpio_is_a_fault_that_the_oled_can_show_and_never_a_mock(pi, open_box, damage, told):
    damage(pi)
    box = open_box()
    assert told in str(box.faults[0])
    assert (box.button, box.needs_mending) == (None, False)
    assert box.oled.show(WHITE, "full")


@on_lgpio
@pytest.mark.parametrize(("source", "kind"), [(None, "lgpio_missing"), ("", "lgpio_broken")])
def test_a_missing_or_empty_lgpio_is_named(pi, open_box, source, kind):
    pi.install_lgpio(source)
    assert [fault.kind for fault in open_box().faults] == [kind]


@on_lgpio
def test_lgpio_debounces_and_needs_no_gpiod(pi, open_box):
    pi.remove_gpiod()
    assert open_box().faults == ()
    assert pi.gpio.lines[pi.gpio.header, BUTTON].debounce_us == 10_000


@on_gpiod
def test_gpiod_passes_on_each_edge_with_the_kernels_time_and_needs_no_lgpio(pi, open_box):
    pi.install_lgpio(None)
    heard = []
    open_box(on_edge=lambda *edge: heard.append(edge))
    pi.press(at=7.0)
    pi.release(at=7.0005)
    assert heard == [(True, 7.0), (False, 7.0005)]


def test_a_part_that_the_settings_leave_out_is_never_sought(open_box):
    box = open_box(pins={"led": None, "servo": None})
    assert (box.faults, box.needs_mending) == ((), False)


def test_a_second_box_leaves_the_first_ones_servo_alone(pi, open_box):
    pi.gpio.busy.add(BUTTON)
    pi.pwm.leave_running(pi.pwm_chip, 0, period=20_000_000, duty=1_500_000)
    open_box().close()
    assert pi.servo_pulse_us() == 1500


def test_a_busy_led_pin_costs_only_the_led(pi, open_box, edges):
    pi.gpio.busy.add(LED)
    box = open_box()
    box.led.set(True)
    pi.press()
    assert only_fault(box).startswith("No LED: GPIO27 is busy")
    assert (edges, box.led.is_on) == ([True], False)
    box.mend()
    assert box.needs_mending
    pi.gpio.busy.clear()
    box.mend()
    assert (pi.led_is_on, box.needs_mending) == (True, False)


@pytest.mark.parametrize("pin", [12, 13, 18, 19])
def test_each_pwm_pin_gets_its_own_channel_and_no_other_chip_is_touched(pi, open_box, pin):
    open_box(pins={"servo": pin}).pointer.aim(1500, 0)
    assert pi.servo_pulse_us(pin) == 1500
    assert [chip for chip in pi.pwm_chips.values() if any(chip.glob("pwm[0-9]"))] == [pi.pwm_chip]


def test_pulses_stop_at_rest(pi, open_box):
    pointer = open_box().pointer
    pointer.aim(1500, 0)
    pointer.aim(1500, pointer.next_step_at)
    assert (pi.servo_pulse_us(), pointer.pulse_us, pointer.next_step_at) == (None, 1500, None)


def test_a_channel_left_running_at_a_slower_rate_is_taken_over(pi, open_box):
    pi.pwm.leave_running(pi.pwm_chip, 0, period=100_000_000, duty=50_000_000)
    box = open_box()
    assert (box.faults, pi.servo_pulse_us()) == ((), None)
    box.pointer.aim(1500, 0)
    assert pi.servo_pulse_us() == 1500


def test_servo_faults_name_their_cure(pi, open_box, monkeypatch):
    def fault(**sections):
        box = open_box(**sections)
        box.pointer.aim(1500, 0)
        box.close()
        return only_fault(box)

    monkeypatch.setattr(pwm, "UDEV_PATIENCE_SECONDS", 0)
    assert "Use GPIO12" in fault(pins={"servo": 5})
    assert "the gpio group" in fault()  # udev has not come yet
    pi.pwm.failing = errno.EROFS
    assert "Read-only" in fault()
    pi.pwm_chip.unlink()
    assert "PWM is off" in fault()


def test_a_servo_that_fails_later_raises_nothing(pi, open_box):
    box = open_box()
    box.pointer.aim(1500, 0)
    pi.pwm.failing = errno.ENODEV
    box.pointer.aim(1600, 1)
    box.close()
    assert box.pointer.pulse_us == 1500


def test_the_oled_comes_up_by_itself_once_each_fault_is_cured(pi, open_box):
    (pi.root / "dev/i2c-1").unlink()
    pi.groups.remove("i2c")
    pi.panel.unplug()
    box = open_box()
    assert "Bus 1 is off" in only_fault(box)
    assert not box.oled.show(WHITE, "full")
    pi.put("dev/i2c-1", "")
    assert "the i2c group" in str(box.oled.probe())
    pi.groups.add("i2c")
    assert "No answer at 0x3C" in str(box.oled.probe())
    assert not box.oled.show(WHITE, "full")
    pi.panel.plug_in()
    assert box.oled.show(WHITE, "full")
    assert (pi.panel.image().tobytes(), pi.open_buses) == (WHITE.tobytes(), 1)


def test_stop_servo_ends_a_crashed_daemons_pulses_and_nothing_else(pi):
    servo = {"period": 20_000_000, "duty": 1_500_000}
    pi.pwm.leave_running(pi.pwm_chip, 0, **servo)
    others = [pi.pwm.leave_running(pi.pwm_chip, 1, period=40_000, duty=20_000)]
    others += [
        pi.pwm.leave_running(chip, 0, **servo)
        for chip in pi.pwm_chips.values()
        if chip != pi.pwm_chip
    ]
    assert stop_servo.main() == 0
    assert pi.pwm.state(pi.pwm_chip / "pwm0")["enable"] == 0
    assert all(pi.pwm.state(folder)["enable"] for folder in others)


def test_stop_servo_says_so_if_it_cannot_and_is_content_without_pwm(pi, capsys):
    pi.pwm.leave_running(pi.pwm_chip, 0, period=20_000_000, duty=1_500_000)
    pi.groups.remove("gpio")
    assert stop_servo.main() == 1
    assert "Permission denied" in capsys.readouterr().err
    pi.pwm_chip.unlink()
    assert stop_servo.main() == 0
