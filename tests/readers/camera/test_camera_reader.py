import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from queue import SimpleQueue

import cv2
import pytest

from firmware_host.readers.camera import sources
from firmware_host.readers.camera.reader import CameraReader, probe
from firmware_host.table.inputs import ReaderLink, Reading
from tests.fakes import picamera2
from tests.fakes.dice_video import Film

FOUND, LOST = ReaderLink(working=True), ReaderLink(working=False)
PATIENCE = 120


@pytest.fixture
def start():
    """Runs a reader that awaits three dice. Gives it, and a function that waits for reports."""
    running = []

    def start(camera):
        reports = SimpleQueue()
        reader = CameraReader(str(camera), reports.put)
        reader.expect(3)
        running.append((reader, thread := threading.Thread(target=reader.run, daemon=True)))
        thread.start()
        return reader, lambda count: [reports.get(timeout=PATIENCE) for _ in range(count)]

    yield start
    for reader, thread in running:
        reader.stop()
        thread.join(PATIENCE)
        assert not thread.is_alive()


@pytest.fixture(scope="module")
def long_still_video(tmp_path_factory):
    film = Film().place(1, 4, 6).wait()
    film.frames *= 60
    return film.save(tmp_path_factory.mktemp("video") / "still.avi")


def workers(parent, camera):
    children = " ".join(p.read_text() for p in Path(f"/proc/{parent}/task").glob("*/children"))
    return [
        int(pid)
        for pid in children.split()
        if str(camera) in Path(f"/proc/{pid}/cmdline").read_text()
    ]


def test_a_video_is_found_read_and_lost(start, tmp_path, caplog):
    _, reports = start(Film().wait().throw(2, 3, 5).save(tmp_path / "one throw.avi"))
    assert reports(3) == [FOUND, Reading((2, 3, 5)), LOST]
    assert "has ended" in caplog.text


def test_read_now(start, long_still_video):
    reader, reports = start(long_still_video)
    assert reports(1) == [FOUND]
    reader.read_now()
    assert reports(1) == [Reading((1, 4, 6))]


def test_a_ribbon_camera_is_taken_back_whenever_it_returns(start, tmp_path, monkeypatch):
    picamera2.install(tmp_path, monkeypatch)
    _, reports = start("ribbon")
    assert reports(1) == [LOST]
    for faces in ((1, 2, 6), (3, 3, 4)):
        picamera2.plug_in(tmp_path, Film().wait(1.5).throw(*faces).wait(0.5))
        assert reports(3) == [FOUND, Reading(faces), LOST]


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker in /proc")
def test_a_worker_that_dies_is_replaced(start, long_still_video):
    _, reports = start(long_still_video)
    assert reports(1) == [FOUND]
    (worker,) = workers(os.getpid(), long_still_video)
    assert os.getpriority(os.PRIO_PROCESS, worker) >= min(os.nice(0) + 5, 19)
    os.kill(worker, signal.SIGKILL)
    assert reports(2) == [LOST, FOUND]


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


def test_probe_passes_a_camera_that_works(long_still_video):
    assert probe(str(long_still_video)) is None


def test_probe_names_the_problem_and_the_cure(tmp_path, monkeypatch):
    (tmp_path / "notes.mp4").write_text("not a video")
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    assert "There is no video" in probe(str(tmp_path / "missing.mp4"))
    assert "Save it as an MP4" in probe(str(tmp_path / "notes.mp4"))
    assert "not pip's numpy" in probe("ribbon")
    assert "Cannot open the camera /dev/no-such-camera" in probe("/dev/no-such-camera")


def test_a_usb_camera_skips_its_first_frames_and_says_when_it_stops(tmp_path, monkeypatch):
    film = Film().wait(1)
    video, capture = film.save(tmp_path / "usb.avi"), cv2.VideoCapture
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: capture({2: str(video)}[number]))
    seen = []
    with pytest.raises(sources.NoPicture, match="/dev/video2 gives no picture"):
        seen.extend(sources.frames("2"))
    assert len(seen) == len(film.frames) - sources.WARM_UP_FRAMES
