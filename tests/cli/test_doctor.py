import json
import os
from contextlib import closing

import pytest
from click.testing import CliRunner
from PIL import Image

from firmware_host.cli import main
from firmware_host.devices.hardware import PiHardware
from firmware_host.simulator.panel import EmulatedPanel
from tests.fakes.pi import BUTTON, CONFIG_TXT, LED, PI_4, PI_5, FakePi, wired

CHECKS = ["board", "permissions", "gpio", "i2c", "oled", "pwm", "power", "reader"]
VIDEO = "dtoverlay=vc4-kms-v3d\n"
CLOCK = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"


@pytest.fixture
def doctor(tmp_path):
    """Runs it with these settings, and returns each finding by the name of its check."""

    def doctor(settings=""):
        config = tmp_path / "box.toml"
        config.write_text(settings)
        result = CliRunner().invoke(
            main, ["doctor", "--json", "--config", str(config)], catch_exceptions=False
        )
        report = json.loads(result.stdout)
        findings = {finding["check"]: finding for finding in report["checks"]}
        assert list(findings) == CHECKS
        assert report["ok"] == (not having("fail", findings))
        assert result.exit_code == (0 if report["ok"] else 1)
        assert all(findings[check]["cure"] for check in having("fail", findings))
        return findings

    return doctor


def having(status, findings):
    return [check for check, finding in findings.items() if finding["status"] == status]


def boot_lines(text):
    return lambda pi: pi.put("boot/firmware/config.txt", text)


def throttled(flags):
    return lambda pi: pi.install_program("vcgencmd", f"echo throttled={flags}")


def test_a_sound_box_passes_and_is_left_as_it_was(pi, doctor):
    assert having("ok", doctor()) == CHECKS[:-1]
    assert (pi.gpio.open_chips, pi.open_buses, pi.servo_pulse_us()) == (0, 0, None)


def test_off_a_pi_nothing_fails_and_nothing_is_opened(pi, doctor):
    (pi.root / "proc/device-tree/model").unlink()
    assert having("skip", doctor()) == CHECKS
    assert not pi.gpio.ever_claimed


TROUBLES = {
    "no gpiod": (lambda pi: pi.remove_gpiod(), "fail", "gpio", "install.sh"),
    "pin taken": (lambda pi: pi.gpio.busy.add(LED), "fail", "gpio", "whatever uses it"),
    "button on NC": (lambda pi: pi.press(), "warn", "gpio", "NC tab"),
    "i2c off": (lambda pi: (pi.root / "dev/i2c-1").unlink(), "fail", "i2c", "Reboot:"),
    "slow bus": (lambda pi: pi.put(CLOCK, (100_000).to_bytes(4)), "warn", "i2c", "rate=400000"),
    "no panel": (lambda pi: pi.panel.unplug(), "fail", "oled", "wires"),
    "other address": (
        lambda pi: setattr(pi, "panel", EmulatedPanel("ssd1306", address=0x3D)),
        *("fail", "oled", "0x3D"),
    ),
    "pwm off": (lambda pi: pi.pwm_chip.unlink(), "fail", "pwm", "Reboot:"),
    "pwm on pin 18": (boot_lines("dtoverlay=pwm\n#dtoverlay=pwm,pin=12"), "fail", "pwm", "pin=12"),
    "sagging": (throttled("0x50005"), "fail", "power", "supply"),
    "sagged": (throttled("0x50000"), "warn", "power", "supply"),
}


@pytest.mark.parametrize("trouble", TROUBLES)
def test_each_trouble_is_found_by_one_check_with_its_cure(pi, doctor, trouble):
    cause, status, check, cure = TROUBLES[trouble]
    cause(pi)
    findings = doctor()
    assert having("fail", findings) + having("warn", findings) == [check]
    assert findings[check]["status"] == status
    assert cure in findings[check]["cure"]


@pytest.mark.parametrize(
    "text",
    [
        "dtoverlay=pwm-2chan,pin=12,func=4,pin2=13,func2=4\r\n",
        "dtoverlay=pwm-ir-tx\ninclude servo.txt\n",
    ],
)
def test_other_ways_to_write_the_boot_lines_pass(pi, doctor, text):
    boot_lines(text)(pi)
    assert doctor()["pwm"]["status"] == "ok"


@pytest.mark.parametrize(
    ("layout", "lines", "cure"),
    [
        (PI_4, f"dtparam=audio=on\n{VIDEO}", "Take dtparam=audio=on out"),
        (PI_4, f"dtparam=audio=on\n{VIDEO}dtparam=audio=off\n", "Take dtparam=audio=on out"),
        (PI_4, f"#dtparam=audio=on\n{VIDEO}", None),
        (PI_4, f"dtparam=audio=on\ndtparam=audio=off\n{VIDEO}", None),
        (PI_4, "[pi3]\ndtparam=audio=on\n", None),
        (PI_5, f"dtparam=audio=on\n{VIDEO}", None),
        (PI_5, f"{VIDEO}dtparam=audio=off\n", "Take dtparam=audio=off out"),
    ],
)
def test_the_jack_must_be_off_before_the_pi_5_and_hdmi_sound_never(
    layout, lines, cure, doctor, tmp_path, monkeypatch
):
    boot_lines(lines + CONFIG_TXT)(FakePi(layout, tmp_path, monkeypatch))
    finding = doctor()["pwm"]
    assert finding["status"] == ("warn" if cure else "ok")
    assert (finding["cure"] or "").startswith(cure or "")


@pytest.mark.parametrize(("section", "cure"), [("all", "Reboot:"), ("cm5", "Run sudo hw/install")])
def test_only_a_reboot_is_asked_for_once_the_boot_lines_are_there(pi, doctor, section, cure):
    boot_lines(CONFIG_TXT.replace("all", section) + "dtparam=i2c_arm_baudrate=400000")(pi)
    pi.pwm_chip.unlink()
    pi.put(CLOCK, (100_000).to_bytes(4))
    slow = doctor()
    (pi.root / "dev/i2c-1").unlink()
    for finding in (slow["i2c"], slow["pwm"], doctor()["i2c"]):
        assert finding["cure"].startswith(cure)


def test_a_user_outside_the_groups_is_given_the_command(pi, doctor):
    pi.groups.clear()
    findings = doctor()
    assert having("fail", findings) == ["permissions", "gpio", "i2c"]
    assert "usermod -aG gpio,i2c" in findings["permissions"]["cure"]


def test_what_cannot_be_measured_is_not_passed_off_as_sound(pi, doctor):
    (pi.root / "bin/vcgencmd").unlink()
    (pi.root / CLOCK).unlink()
    findings = doctor()
    assert findings["power"]["status"] == "skip"
    assert "unknown speed" in findings["i2c"]["detail"]


@pytest.fixture(params=["gpiod", "lgpio"])
def service(request, pi):
    """Its hardware, and the start of the settings that it runs on."""
    pi.install_program("systemctl", "echo active")
    with closing(PiHardware(wired(pins={"driver": request.param}), print)) as hardware:
        yield hardware, f'[pins]\ndriver = "{request.param}"\n'


def test_a_running_service_is_checked_and_not_disturbed(pi, doctor, service):
    hardware, settings = service
    hardware.pointer.aim(1500, 0)
    hardware.led.set(True)
    hardware.oled.show(Image.new("1", (128, 64), 1), "full")
    findings = doctor(settings + '[dice]\nsource = "serial"\nport = "/nowhere"')
    assert having("ok", findings) == CHECKS[:-1]
    assert findings["reader"]["status"] == "skip"
    assert (pi.servo_pulse_us(), pi.led_is_on, pi.panel.brightness) == (1500, True, "full")


def test_a_part_that_the_running_service_lacks_is_found(pi, doctor, service):
    hardware, settings = service
    hardware.pointer.close()
    assert having("warn", doctor(settings + "buzzer = 22")) == ["gpio", "pwm"]
    pi.gpio.busy.add(22)
    finding = doctor(settings + "buzzer = 22")["gpio"]
    assert (finding["status"], finding["detail"]) == ("fail", 'GPIO22 is held by "another program"')
    assert 22 not in pi.gpio.ever_claimed


def test_busy_pins_are_a_failure_when_the_service_is_not_the_holder(pi, doctor):
    pi.gpio.busy.add(BUTTON)
    assert having("fail", doctor()) == ["gpio"]


def test_the_serial_reader_is_opened(pi, doctor, tmp_path):
    ends = os.openpty()
    serial = '[dice]\nsource = "serial"\nport = "{}"'.format
    assert doctor(serial(os.ttyname(ends[1])))["reader"]["status"] == "ok"
    assert doctor(serial(tmp_path / "unplugged"))["reader"]["status"] == "fail"
    for end in ends:
        os.close(end)


def test_a_missing_camera_fails(pi, doctor, tmp_path):
    findings = doctor(f'[dice]\nsource = "camera"\ncamera = "{tmp_path}/video9"')
    assert having("fail", findings) == ["reader"]


def test_people_get_each_cure_under_its_failure(pi):
    pi.panel.unplug()
    result = CliRunner().invoke(main, ["doctor"])
    assert result.exit_code == 1
    assert (
        "fail  oled         No answer at 0x3C\n"
        "                   Check its four wires and oled.address\n"
    ) in result.stdout
