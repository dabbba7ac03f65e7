"""`tablebox run` as a real process."""

import fcntl
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.daemon.service import Service
from firmware_host.daemon.trouble import remember_wiring, trouble_service
from firmware_host.errors import WorkerDied
from firmware_host.simulator.bench import MockHardware, bench_of
from firmware_host.table.gestures import SPIKE
from firmware_host.table.view import Page
from tests.rig import launch_for

RUN = [sys.executable, "-m", "firmware_host", "run"]


@contextmanager
def running(*arguments, **environment):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*RUN, *arguments], env=os.environ | environment, **pipes) as box:
        try:
            box.log = []
            for line in box.stderr:
                box.log.append(line)
                if line.endswith("ready\n"):
                    break
            yield box
        finally:
            box.kill()


@pytest.fixture
def systemd(tmp_path_factory):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(tmp_path_factory.mktemp("sd") / "notify"))
        listener.settimeout(30)
        yield listener


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_it_says_mock_and_ready_and_stops_cleanly(tmp_path, stop):
    with running("--state", tmp_path, "--json", "--game", "oddshot", "--players", "3") as box:
        assert "mock pins" in box.log[0]
        assert json.loads(box.stdout.readline())["awaiting"] == "roll"
        box.send_signal(stop)
        assert (box.wait(30), box.stderr.read()) == (0, "")


def test_it_prints_only_events_when_asked_for_them(tmp_path):
    with running("--state", tmp_path, "--events", "--game", "spot", "--players", "Ann,Ben") as box:
        box.terminate()
        assert [json.loads(line) for line in box.stdout] == [
            {"event_type": "start", "game": "spot", "players": ["Ann", "Ben"]},
            {"event_type": "turn", "game": "spot", "players": ["Ann"]},
        ]


def test_a_box_without_voice_events_or_mqtt_loads_none_of_them(tmp_path):
    with running("--state", tmp_path, "--game", "spot", PYTHONPROFILEIMPORTTIME="1") as box:
        loaded = {line.rpartition("|")[2].strip().rpartition(".")[2] for line in box.log}
    assert "outlet" in loaded
    assert not loaded & {"voice", "speaker", "calls", "feed", "announcements", "mqtt", "paho"}


def test_a_second_process_on_the_same_state_is_refused(tmp_path):
    with running("--state", tmp_path), running("--state", tmp_path) as second:
        assert second.wait(30) == 2
        assert "Another tablebox is already using" in second.log[-1]


def test_systemd_hears_ready_and_then_the_watchdog(tmp_path, systemd):
    watched = {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "100000"}
    with running("--state", tmp_path, **watched):
        assert [systemd.recv(99) for _ in range(4)] == [b"READY=1", *[b"WATCHDOG=1"] * 3]


@pytest.mark.parametrize("listener", ["full", "gone", "never there"])
def test_nobody_need_read_its_output_for_it_to_run_and_to_stop(tmp_path, systemd, listener):
    reading, writing = os.pipe()
    os.write(writing, bytes(fcntl.fcntl(writing, fcntl.F_GETPIPE_SZ)))
    if listener == "gone":
        os.close(reading)
    shell = ["sh", "-c", 'exec "$@" >&- 2>&-', "sh"] if listener == "never there" else []
    command = [*shell, *RUN, "--state", tmp_path, "--json", "--game", "spot"]
    watched = os.environ | {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "100000"}
    with subprocess.Popen(command, env=watched, stdout=writing, stderr=writing) as box:
        try:
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", *[b"WATCHDOG=1"] * 2]
            box.terminate()
            assert box.wait(30) == 0
        finally:
            box.kill()
    os.close(writing)
    if listener != "gone":
        os.close(reading)


def test_the_pings_stop_and_the_box_closes_when_a_worker_dies(tmp_path, systemd, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", systemd.getsockname())
    monkeypatch.setenv("WATCHDOG_USEC", "100000")
    service = Service(launch_for(tmp_path))

    def break_the_display():
        while systemd.recv(99) != b"WATCHDOG=1":
            pass
        service.box.display.watchers.append(lambda snapshot: 1 / 0)

    threading.Thread(target=break_the_display).start()
    with pytest.raises(WorkerDied, match="display"):
        service.run()
    while systemd.recv(99) != b"STOPPING=1":
        pass
    systemd.settimeout(0.3)
    with pytest.raises(TimeoutError):
        systemd.recv(99)
    assert bench_of(service.box).panel.brightness == "off"


def test_a_settings_error_is_shown_on_the_oled_too(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "box.toml").write_text('[spot]\nscorng = "face"')
    result = CliRunner().invoke(main, ["run", "--config", "box.toml", "--json"])
    screen = " ".join(json.loads(result.stdout)["screen"])
    assert result.exit_code == 2
    for said in (result.stderr, screen):
        assert "box.toml" in said and "scorng" in said and "scoring" in said


def test_that_error_uses_the_last_good_wiring_and_a_tap_tries_again(tmp_path):
    wiring = '[oled]\ndriver = "sh1106"\naddress = 0x3D\n[pins]\nbutton = 5'
    remember_wiring(launch_for(tmp_path, config=wiring).settings, tmp_path)
    service = trouble_service(Page("Settings error", "Oops"), tmp_path, MockHardware)
    settings, bench = service.box.launch.settings, bench_of(service.box)
    assert (settings.oled.driver, settings.oled.address, settings.pins.button) == (
        "sh1106",
        0x3D,
        5,
    )
    bench.press()
    time.sleep(SPIKE)
    bench.release()
    service.run()
    assert "Oops" in service.box.snapshot.frame.words


def test_wiring_that_was_saved_without_a_pin_driver_still_counts(tmp_path):
    (tmp_path / "wiring.json").write_text(
        '{"format":1,"pins":{"button":5,"led":27,"servo":12,"buzzer":null,"chip":"auto"},"oled":'
        '{"driver":"ssd1306","bus":1,"address":60,"rotation":0,"dim_minutes":3,"blank_minutes":15}}'
    )
    with closing(trouble_service(Page("Oops", ""), tmp_path, MockHardware).box) as box:
        assert (box.launch.settings.pins.button, box.launch.settings.pins.driver) == (5, "gpiod")


def test_calibrate_needs_a_pi_or_a_terminal():
    result = CliRunner().invoke(main, ["calibrate"])
    assert (result.exit_code, "Run it on the box" in result.stderr) == (2, True)
