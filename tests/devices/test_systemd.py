import os
import socket
import uuid

import pytest

from firmware_host.devices.power import power_off
from firmware_host.devices.systemd import Notifier


@pytest.fixture(autouse=True)
def outside_systemd(monkeypatch):
    for name in ("NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(params=["file", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's whole path must be short
    name = "notify" if request.param == "file" else f"@tablebox-{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0"))
        listener.setblocking(False)
        yield listener


def test_systemd_hears_each_message(systemd):
    notifier = Notifier.from_environment()
    notifier.ready()
    notifier.ping()
    notifier.stopping()
    assert [systemd.recv(64) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"STOPPING=1"]


def test_a_systemd_that_does_not_listen_holds_nothing_up(systemd):
    notifier = Notifier.from_environment()
    for _ in range(1000):  # more than the socket's queue takes
        notifier.ping()
    assert systemd.recv(64) == b"WATCHDOG=1"
    systemd.close()
    notifier.ping()


@pytest.mark.parametrize(
    ("timeout", "ours", "every"),
    [("60000000", True, 30), ("60000000", False, None), ("0", True, None), ("soon", True, None)],
)
def test_pings_are_due_at_half_of_our_own_watchdogs_time(
    systemd, monkeypatch, timeout, ours, every
):
    monkeypatch.setenv("WATCHDOG_USEC", timeout)
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid() + (not ours)))
    assert Notifier.from_environment().ping_every == every


def test_outside_systemd_nothing_is_due(monkeypatch):
    monkeypatch.setenv("WATCHDOG_USEC", "60000000")
    notifier = Notifier.from_environment()
    notifier.ready()
    assert notifier.ping_every is None


def test_power_off_asks_systemd_and_passes_on_a_refusal(pi):
    assert power_off() is None
    assert pi.calls_of("systemctl") == ["poweroff"]
    pi.install_program("systemctl", "echo Access denied >&2; echo See the log >&2; exit 1")
    assert power_off().problem == "systemctl refused: Access denied"
    (pi.root / "bin/systemctl").unlink()
    assert power_off().problem == "Cannot run systemctl: No such file or directory"
