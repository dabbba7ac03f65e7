import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from queue import SimpleQueue

import pytest

from firmware_host.readers.camera import reader as camera_reader
from firmware_host.readers.camera.reader import CameraReader, probe
from firmware_host.table.inputs import ReaderLink, Reading, Unsettled
from tests.fakes.dice_video import Film
from tests.fakes.picamera2 import Ribbon

FOUND, LOST = ReaderLink(working=True), ReaderLink(working=False)
PATIENCE = 120


class Reports(SimpleQueue):
    def __call__(self, count):
        return [self.get(timeout=PATIENCE) for _ in range(count)]


@pytest.fixture
def start():
    """Runs a reader that awaits three dice. Gives it, and its reports to wait for."""
    running = []

    def start(camera):
        reports = Reports()
        reader = CameraReader(str(camera), reports.put)
        reader.expect(3)
        running.append((reader, thread := threading.Thread(target=reader.run, daemon=True)))
        thread.start()
        return reader, reports

    yield start
    for reader, thread in running:
        reader.stop()
        thread.join(PATIENCE)
        assert not thread.is_alive()


@pytest.fixture
def ribbon(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    return Ribbon(tmp_path)


def workers(parent, camera):
    children = " ".join(p.read_text() for p in Path(f"/proc/{parent}/task").glob("*/children"))
    return [
        int(pid)
        for pid in children.split()
        if str(camera) in Path(f"/proc/{pid}/cmdline").read_text()
    ]


def test_a_video_is_found_read_and_lost(start, tmp_path, caplog):
    _, reports = start(Film().throw(2, 3, 5, rest=0.4).save(tmp_path / "one throw.avi"))
    assert reports(3) == [FOUND, Reading((2, 3, 5)), LOST]
    assert "has ended" in caplog.text


def test_read_now(start, ribbon):
    (reader, reports), film = start("ribbon"), Film().place(1, 4, 6)
    assert reports(1) == [LOST]
    ribbon.plug_in()
    ribbon.show(film.wait(1))
    assert reports(1) == [FOUND]
    reader.read_now()
    while reports.empty():
        ribbon.show(film.wait())
    assert reports(1) == [Reading((1, 4, 6))]


def test_a_ribbon_camera_is_taken_back_whenever_it_returns(start, ribbon):
    _, reports = start("ribbon")
    assert reports(1) == [LOST]
    for film, seen in (
        (Film().wait(1).throw(1, 2, 6), Reading((1, 2, 6))),
        (Film().wait(1).hold(3, 3, 4, seconds=5), Unsettled()),
    ):
        ribbon.plug_in()
        ribbon.show(film)
        ribbon.unplug()
        assert reports(3) == [FOUND, seen, LOST]


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker in /proc")
def test_a_worker_that_dies_is_replaced(start, ribbon, monkeypatch):
    monkeypatch.setattr(camera_reader, "RESTART_SECONDS", 0)
    _, reports = start("ribbon")
    assert reports(1) == [LOST]
    for _ in range(2):
        ribbon.plug_in()
        ribbon.show(Film().wait(1))
        assert reports(1) == [FOUND]
        (worker,) = workers(os.getpid(), "ribbon")
        assert os.getpriority(os.PRIO_PROCESS, worker) >= min(os.nice(0) + 5, 19)
        os.kill(worker, signal.SIGKILL)
        assert reports(1) == [LOST]


def test_a_worker_that_cannot_start_is_tried_again(start, monkeypatch, caplog, ribbon):
    monkeypatch.setattr(camera_reader, "RESTART_SECONDS", 0)
    with monkeypatch.context() as broken:
        broken.setattr(sys, "executable", "/no/such/python")
        _, reports = start("ribbon")
        assert reports(1) == [LOST]
    assert "Cannot start the camera's process" in caplog.text
    ribbon.plug_in()
    ribbon.show(Film().wait(1))
    assert reports(1) == [FOUND]


def test_a_stop_while_the_worker_starts_is_not_missed(ribbon, monkeypatch):
    reader = CameraReader("ribbon", lambda report: pytest.fail(f"{report} after the stop"))
    launch = subprocess.Popen.__init__
    monkeypatch.setattr(
        subprocess.Popen, "__init__", lambda *a, **k: (launch(*a, **k), reader.stop())[0]
    )
    reader.run()
    assert not workers(os.getpid(), "ribbon")


def test_the_daemon_loads_no_opencv_and_its_worker_dies_with_it(tmp_path):
    daemon = f"""
import os, sys
from firmware_host.readers.camera.reader import CameraReader
def die(report):
    print(sorted({{"cv2", "numpy"}} & set(sys.modules)), flush=True)
    os.kill(os.getpid(), 9)
CameraReader({str(tmp_path / "never.avi")!r}, die).run()
"""
    # The worker shares the daemon's stderr, so this returns only when both are gone.
    ended = subprocess.run([sys.executable, "-c", daemon], capture_output=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stdout) == (-signal.SIGKILL, b"[]\n")


def test_without_opencv_the_link_is_lost_and_the_log_says_why(start, tmp_path, monkeypatch, caplog):
    (tmp_path / "cv2.py").write_text("raise ModuleNotFoundError(\"No module named 'cv2'\")")
    monkeypatch.syspath_prepend(tmp_path)
    reader, reports = start(tmp_path / "any.avi")
    assert reports(1) == [LOST]
    reader.read_now()
    assert "apt install python3-opencv" in caplog.text


def test_probe_passes_a_camera_that_works(tmp_path):
    assert probe(str(Film().wait(0.2).save(tmp_path / "still.avi"))) is None


def test_probe_names_the_problem_and_the_cure(tmp_path, monkeypatch):
    (tmp_path / "notes.mp4").write_text("not a video")
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    assert "There is no video" in probe(str(tmp_path / "missing.mp4"))
    assert "Save it as an MP4" in probe(str(tmp_path / "notes.mp4"))
    assert "not pip's numpy" in probe("ribbon")
    assert "Cannot open the camera /dev/no-such-camera" in probe("/dev/no-such-camera")
