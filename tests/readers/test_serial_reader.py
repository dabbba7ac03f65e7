"""The reader with the real pyserial, on real pseudo-terminals."""

import errno
import logging
import os
import queue
import threading

import pytest
from serial import Serial, SerialException

from firmware_host.readers import serial_reader
from firmware_host.readers.serial_reader import SerialReader, probe
from firmware_host.settings.schema import DiceSettings
from firmware_host.table.inputs import Collected, Garbled, ReaderLink, Reading
from tests.fakes.serial_device import PATIENCE, Device

FOUND, LOST = ReaderLink(working=True), ReaderLink(working=False)


class Listener:
    def __init__(self, port, one_die_per_line):
        self._reports = queue.SimpleQueue()
        settings = DiceSettings("serial", str(port), 9600, one_die_per_line, 0)
        self.now = 0.0  # the board is booting until a test moves this on
        self.reader = SerialReader(settings, self._reports.put, lambda: self.now)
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
    monkeypatch.setattr(serial_reader, "RETRY_SECONDS", 0.001)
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


def test_a_boot_banner_is_passed_over_and_later_text_is_shown(device, listen):
    listener = listen()
    device.send(b"Dice v2\n1 2\nROLL 4\n")
    assert listener.next() == Reading((4,))
    listener.now = 2
    device.send(b"Red: 4\n1 2\n")
    assert [listener.next(), listener.next()] == [Garbled("Red: 4"), Reading((1, 2))]


def test_quick_throws_are_all_reported_in_order(device, listen):
    listener = listen()
    listener.reader.expect(3)
    throws = [(first, second, 6) for first in range(1, 7) for second in range(1, 7)]
    for throw in throws:
        device.throw(throw)
    assert [listener.next().faces for _ in throws] == throws


def test_a_flood_does_not_swamp_the_daemon(device, listen):
    listener = listen()
    listener.reader.expect(3)
    device.send(b"ROLL 1\n" * 10_000 + b"ROLL 2 5 3\n")
    assert len(list(iter(listener.next, Reading((2, 5, 3))))) == 60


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
        assert listener.next() == Collected((6,))
        device.unplug()
        assert [listener.next(), listener.next()] == [Collected(()), LOST]
        device.plug_in()
        assert listener.next() == FOUND
        device.send(b"ROLL 2\nROLL 5\nROLL 3\n")
        assert [listener.next().faces for _ in range(3)] == [(2,), (2, 5), (2, 5, 3)]


def test_a_device_missing_at_the_start_is_reported_once_and_then_found(device, listen, monkeypatch):
    tries, real_open = threading.Semaphore(0), Serial.open

    def counted_open(port):
        tries.release()
        real_open(port)

    monkeypatch.setattr(Serial, "open", counted_open)
    device.unplug()
    listener = listen(first=LOST)
    assert all(tries.acquire(timeout=PATIENCE) for _ in range(3))
    device.plug_in()
    assert listener.next() == FOUND


def test_read_now_reports_half_a_throw_but_never_repeats_a_whole_one(device, listen):
    listener = listen(one_die_per_line=True)
    listener.reader.expect(3)
    device.send(b"ROLL 2\nROLL 5\n")
    assert [listener.next(), listener.next()] == [Collected((2,)), Collected((2, 5))]
    listener.reader.read_now()
    assert listener.next() == Reading((2, 5))
    device.throw((1, 1, 1))
    assert listener.next() == Reading((1, 1, 1))
    listener.reader.read_now()
    device.throw((4, 4, 4))
    assert listener.next() == Reading((4, 4, 4))


def test_an_idle_reader_sleeps_in_one_read_and_knows_why_stop_wakes_it(listen, monkeypatch):
    timeouts, real_read, real_cancel = queue.SimpleQueue(), Serial.read, Serial.cancel_read
    stopping_when_woken = []

    def read(port, size):
        timeouts.put(port.timeout)
        return real_read(port, size)

    def cancel_read(port):
        stopping_when_woken.append(listener.reader._stopping.is_set())
        real_cancel(port)

    monkeypatch.setattr(Serial, "read", read)
    monkeypatch.setattr(Serial, "cancel_read", cancel_read)
    listener = listen()
    assert timeouts.get(timeout=PATIENCE) is None
    listener.stop()
    assert timeouts.empty() and all(stopping_when_woken)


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
