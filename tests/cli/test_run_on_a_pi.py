"""`tablebox run` on the code path that a Pi takes: starting, failing to start, and stopping."""

import json
import signal
import threading
import time

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.devices.systemd import Notifier
from tests.fakes.pi import BUTTON, LED

on_the_pi_5 = pytest.mark.parametrize("pi", ["pi5"], indirect=True)


@pytest.fixture
def run(pi, monkeypatch):
    """`tablebox run` in real time, stopped once it is up. Also gives what the panel then showed."""
    seen = []

    def look_and_stop(_notifier):
        seen.append(pi.panel.image())
        signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(Notifier, "ready", look_and_stop)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)  # `run` replaces it
    return lambda *options: (CliRunner().invoke(main, ["run", "--json", *options]), seen)


def test_run_takes_the_real_pins_on_a_pi_and_leaves_all_off_at_sigterm(pi, run):
    result, (panel,) = run()
    assert result.exit_code == 0
    assert panel.getbbox()
    assert pi.gpio.ever_claimed == {BUTTON, LED}
    assert (pi.gpio.lines, pi.servo_pulse_us(), pi.panel.brightness) == ({}, None, "off")


def test_a_broken_gpio_driver_is_named_on_the_oled_and_never_mocked(pi, run, caplog):
    pi.remove_gpiod()
    result, (panel,) = run("--game", "spot")
    status = json.loads(result.stdout.splitlines()[0])
    assert "gpiod" in " ".join(status["screen"])
    assert status["game"] is None
    assert panel.getbbox()
    assert "cannot start" in caplog.text
    assert "mock" not in caplog.text


def test_a_second_run_is_refused_and_leaves_the_first_ones_screen_and_servo_alone(pi, run):
    pi.gpio.busy.add(BUTTON)
    pi.pwm.leave_running(pi.pwm_chip, 0, period=20_000_000, duty=1_500_000)
    sent = []
    pi.panel.on_transfer = sent.append
    result, _ = run()
    assert result.exit_code == 2
    assert "Stop the tablebox service" in result.stderr
    assert (pi.servo_pulse_us(), sent) == (1500, [3])  # only the probe


@on_the_pi_5
def test_a_settings_error_stays_on_the_oled_until_the_service_is_stopped(pi, run, tmp_path):
    (tmp_path / "box.toml").write_text("famly = true")
    result, (panel,) = run("--config", str(tmp_path / "box.toml"))
    assert json.loads(result.stdout.splitlines()[0])["screen"][0] == "Settings error"
    assert (result.exit_code, panel.getbbox() is not None) == (0, True)


@on_the_pi_5
def test_a_settings_error_is_shown_in_the_language_that_the_box_last_spoke(pi, run, tmp_path):
    for text in ('language = "de"', "famly = true"):
        (tmp_path / "box.toml").write_text(text)
        result, _ = run("--config", str(tmp_path / "box.toml"))
    screen = json.loads(result.stdout.splitlines()[0])["screen"]
    assert (screen[0], screen[-1]) == ("Fehler in den Einstellungen", "kurz: erneut  lang: erneut")


@on_the_pi_5
@pytest.mark.parametrize("trouble", ["settings", "button"])
def test_systemd_hears_of_no_stop_until_the_real_one_after_a_retry(
    pi, tmp_path, monkeypatch, trouble
):
    config, told = tmp_path / "box.toml", []
    config.write_text("famly = true" if trouble == "settings" else "[pins]\nchip = 99")

    def hear(_notifier, message):
        told.append(message)
        if told == [b"READY=1"]:
            config.write_text("")
            pi.press(at=time.monotonic() - 0.1)
            pi.release()
        elif message == b"READY=1":
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(Notifier, "_send", hear)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    assert CliRunner().invoke(main, ["run", "--config", str(config)]).exit_code == 0
    assert told == [b"READY=1", b"READY=1", b"STOPPING=1"]
