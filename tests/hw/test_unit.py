import importlib.util
import re
import subprocess

from tests.hw.scratch import PROJECT

TEXT = (PROJECT / "hw/tablebox.service").read_text()
UNIT = dict(re.findall(r"^(\w+)=(.*)$", TEXT, re.MULTILINE))

# systemd-analyze accepts every one of these.
BREAKS_THE_BOX = {
    "PrivateDevices": "the GPIO, I2C, serial and video devices",
    "DevicePolicy": "the same",
    "DeviceAllow": "every device that it does not list",
    "ProtectClock": "other devices too, on older systemd",
    "ProtectKernelTunables": "the PWM files in /sys",
    "ProcSubset": "the board's revision in /proc",
    "PrivateUsers": "the gpio, i2c, dialout and video groups",
    "DynamicUser": "the user that the polkit rule names",
    "PrivateNetwork": "the web page",
    "IPAddressDeny": "the web page",
    "RestrictAddressFamilies": "the web page, or libcamera's netlink socket",
}


def test_the_units_pass_systemd_analyze(program, tmp_path):
    (tmp_path / "bin").mkdir()
    for name in ("tablebox", "python"):
        (tmp_path / "bin" / name).touch(0o755)
    units = [tmp_path / unit.name for unit in (PROJECT / "hw").glob("*.service")]
    for unit in units:
        text = (PROJECT / "hw" / unit.name).read_text()
        unit.write_text(text.replace("/opt/tablebox/current", str(tmp_path)))
    result = subprocess.run(
        [program("systemd-analyze"), "verify", *units], capture_output=True, text=True
    )
    # A misspelt key is only a warning, so the status is not enough.
    assert result.returncode == 0 and "tablebox" not in result.stderr, result.stderr


def test_no_option_hides_the_hardware():
    assert {key: BREAKS_THE_BOX[key] for key in UNIT.keys() & BREAKS_THE_BOX} == {}


def test_it_always_comes_back_but_outwaits_a_slow_card():
    keys = ("Type", "Restart", "RestartSec", "StartLimitIntervalSec")
    assert [UNIT[key] for key in keys] == ["notify", "always", "2", "0"]
    assert int(UNIT["WatchdogSec"]) >= 30


def test_it_is_not_root_and_can_write_where_it_must():
    assert (UNIT["User"], UNIT["NoNewPrivileges"]) == ("tablebox", "yes")
    assert UNIT["WorkingDirectory"] == f"/run/{UNIT['RuntimeDirectory']}"
    assert f"--state /var/lib/{UNIT['StateDirectory']} " in UNIT["ExecStart"]


def test_the_servo_is_stopped_by_a_module_that_exists():
    assert importlib.util.find_spec(UNIT["ExecStopPost"].partition(" -m ")[2])


def test_the_first_picture_gives_way_to_the_service():
    early = (PROJECT / "hw/tablebox-first-picture.service").read_text()
    *_, module, _, service_folder = re.search("^ExecStart=(.*)", early, re.MULTILINE)[1].split()
    assert importlib.util.find_spec(module)
    assert service_folder == UNIT["WorkingDirectory"]
    assert "first-picture" in UNIT["Wants"] and "Before=" not in early
    assert not re.search("^After=.*first-picture", TEXT, re.MULTILINE)


def test_polkit_grants_the_service_user_only_power_off():
    rule = (PROJECT / "hw/system/poweroff.rules").read_text()
    assert re.findall(r'=== "(.*?)"', rule) == [
        UNIT["User"],
        "org.freedesktop.login1.power-off",
        "org.freedesktop.login1.power-off-multiple-sessions",
    ]
