"""The reader with the real pyserial, on real pseudo-terminals."""

import errno
import logging
import os
import queue
import threading
import time

import pytest
from serial import Serial, SerialException

from firmware_host.readers import serial_lines, serial_reader
from firmware_host.readers.serial_reader import SerialReader, probe
from firmware_host.settings.schema import DiceSettings
from firmware_host.table.inputs import ReaderLink, Reading
from tests.fakes.serial_device import PATIENCE, Device

FOUND, LOST = ReaderLink(working=True), ReaderLink(working=False)


class Listener:
    def __init__(self, port, one_die_per_line):
        self._reports = queue.SimpleQueue()
        settings = DiceSettings("serial", str(port), 9600, one_die_per_line, 0)
        self.reader = SerialReader(settings, self._reports.put)
        self.thread = threading.Thread(target=self.reader.run, daemon=True)
        self.thread.start()

    def next(self):
        return self._reports.get(timeout=PATIENCE)

    def stop(self):
        self.reader.stop()
        self.thread.join(PATIENCE)
        assert not self.thread.is_alive()


@pytest.fixture
def device(tmp_path):
    with Device(tmp_path / "dice") as device:
        yield device


@pytest.fixture
def listen(device, monkeypatch):
    monkeypatch.setattr(serial_reader, "RETRY_SECONDS", 0.02)
    listeners = []

    def listen(port=device.link, *, one_die_per_line=False, first=FOUND):
        listeners.append(listener := Listener(port, one_die_per_line))
        assert listener.next() == first
        return listener

    yield listen
    for listener in listeners:
        listener.stop()


def test_throws_come_through_noise_split_lines_and_an_endless_line(device, listen):
    listener = listen()
    device.send(bytes(range(128, 256)) + b"\0\x03\x04\x11\x13\r\nROLL 2 ")
    device.send(b"5 3\r" + b"1 " * 100_000 + b'\n{"dice": [6]}\n')
    assert [listener.next(), listener.next()] == [Reading((2, 5, 3)), Reading((6,))]


@pytest.mark.parametrize(("boot_seconds", "first"), [(3600, (4,)), (0, (1, 2))])
def test_faces_alone_wait_for_the_boot(device, listen, monkeypatch, boot_seconds, first):
    monkeypatch.setattr(serial_lines, "BOOT_SECONDS", boot_seconds)
    listener = listen()
    device.send(b"1 2\nROLL 4\n")
    assert listener.next() == Reading(first)


def test_quick_throws_are_all_reported_in_order(device, listen):
    listener = listen()
    listener.reader.expect(3)
    throws = [(first, second, 6) for first in range(1, 7) for second in range(1, 7)]
    for throw in throws:
        device.throw(throw)
        time.sleep(0.02)
    assert [listener.next().faces for _ in throws] == throws


def test_a_flood_does_not_swamp_the_daemon(device, listen):
    listener = listen()
    listener.reader.expect(3)
    device.send(b"ROLL 1\n" * 10_000 + b"ROLL 2 5 3\n")
    assert len(list(iter(listener.next, Reading((2, 5, 3))))) < 1000


def test_ignored_lines_are_logged_safely_and_not_for_ever(device, listen, caplog):
    listener = listen()
    with caplog.at_level(logging.INFO):
        device.send(b"\x1b[2JROLL 7\n" * 100 + b"ROLL 1\n")
        listener.next()
    assert caplog.text.count(r"\x1b[2JROLL 7") == serial_reader.LOGGED_LINES


def test_replugging_forgets_half_a_line_and_half_a_throw(device, listen):
    listener = listen(one_die_per_line=True)
    listener.reader.expect(3)
    for _ in range(3):
        device.send(b"ROLL 6\nROLL 6 ")
        device.unplug()
        assert listener.next() == LOST
        device.plug_in()
        assert listener.next() == FOUND
        device.send(b"ROLL 2\nROLL 5\nROLL 3\n")
        assert listener.next() == Reading((2, 5, 3))


def test_a_device_missing_at_the_start_is_reported_once_and_then_found(device, listen):
    device.unplug()
    listener = listen(first=LOST)
    time.sleep(0.1)
    device.plug_in()
    assert listener.next() == FOUND


def test_read_now_reports_half_a_throw_but_never_repeats_a_whole_one(device, listen, caplog):
    listener = listen(one_die_per_line=True)
    listener.reader.expect(3)
    with caplog.at_level(logging.INFO):
        device.send(b"ROLL 2\nROLL 5\nthat is all\n")
        deadline = time.monotonic() + PATIENCE
        while "that is all" not in caplog.text and time.monotonic() < deadline:
            time.sleep(0.005)
    listener.reader.read_now()
    assert listener.next() == Reading((2, 5))
    device.throw((1, 1, 1))
    assert listener.next() == Reading((1, 1, 1))
    listener.reader.read_now()
    device.throw((4, 4, 4))
    assert listener.next() == Reading((4, 4, 4))


def test_an_idle_reader_sleeps_in_one_read(listen, monkeypatch):
    timeouts, real_read = [], Serial.read

    def read(port, size):
        timeouts.append(port.timeout)
        return real_read(port, size)

    monkeypatch.setattr(Serial, "read", read)
    listen()
    deadline = time.monotonic() + PATIENCE
    while not timeouts and time.monotonic() < deadline:
        time.sleep(0.005)
    time.sleep(0.1)
    assert timeouts == [None]


def test_the_port_is_ours_alone_until_we_stop(device, listen):
    listener = listen()
    assert "is in use. Stop the tablebox service" in probe(str(device.link), 9600)
    listener.stop()
    assert probe(str(device.link), 9600) is None


def test_probe_says_what_is_wrong(tmp_path, monkeypatch):
    assert "Nothing is at" in probe(str(tmp_path / "gone"), 9600)
    (tmp_path / "file").touch()
    os.mkfifo(tmp_path / "pipe")
    for name in ("file", "pipe", "."):
        assert "does not work as a serial port" in probe(str(tmp_path / name), 9600)

    def refuse(port):
        raise SerialException(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Serial, "open", refuse)
    assert "dialout group" in probe(str(tmp_path / "file"), 9600)


def test_auto_takes_the_one_usb_device_and_never_guesses(tmp_path, monkeypatch):
    monkeypatch.setattr(serial_reader, "DEV", tmp_path)
    assert "No USB serial device" in probe("auto", 9600)
    with Device(tmp_path / "ttyUSB0"):
        assert probe("auto", 9600) is None
        with Device(tmp_path / "ttyACM0"):
            assert "several serial devices" in probe("auto", 9600)
            (tmp_path / "serial/by-id").mkdir(parents=True)
            (tmp_path / "serial/by-id/usb-Uno").symlink_to("../../ttyACM0")
            assert serial_reader.find_port() == f"{tmp_path}/serial/by-id/usb-Uno"
