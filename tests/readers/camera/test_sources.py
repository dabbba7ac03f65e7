import ast
import inspect
import pickle
import sys
from importlib import metadata
from itertools import islice

import cv2
import numpy as np
import pytest

from firmware_host.readers.camera import sources
from tests.fakes import picamera2
from tests.fakes.dice_video import Film


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(sources, "time", clock := Clock())
    return clock


@pytest.fixture
def webcam(clock, monkeypatch):
    """Takes 30 frames a second for 10 s, each showing its time. It queues four, as V4L2 does."""

    class Webcam:
        def __init__(self, number, driver):
            assert (number, driver) == (2, cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY)
            self._queue, self._taken = [], 0

        def grab(self):
            while self._taken / 30 < clock.now or not self._queue:
                self._taken += 1
                self._queue = [*self._queue, self._taken / 30][:4]
            self._frame = self._queue.pop(0)
            clock.now = max(clock.now, self._frame)
            return clock.now < 10

        def retrieve(self):
            return True, self._frame

        isOpened = set = release = lambda *_: True

    assert all(hasattr(cv2.VideoCapture, name) for name in vars(Webcam) if name[0] != "_")
    monkeypatch.setattr(cv2, "VideoCapture", Webcam)


def test_a_usb_camera_skips_its_first_frames_and_says_when_it_stops(webcam):
    seen = []
    with pytest.raises(sources.NoPicture, match="/dev/video2 gives no picture"):
        seen.extend(sources.frames("2"))
    assert len(seen) == 299 - sources.WARM_UP_FRAMES


@pytest.mark.parametrize("look", [0.05, 0.21, 1.01])
def test_a_slow_look_is_never_followed_by_a_stale_frame(webcam, clock, look):
    for taken, at in islice(sources.frames("2"), 8):
        assert at - taken < 0.04
        clock.sleep(look)


def test_a_video_plays_at_its_own_speed_and_never_hurries_to_catch_up(clock, tmp_path):
    video = Film(fps=10).wait(0.5).save(tmp_path / "still.avi")
    shown = []
    for _, at in sources.frames(str(video)):
        shown += [at, clock.now]
        clock.sleep(1 if len(shown) == 4 else 0)
    assert shown == pytest.approx([0, 0, 0.1, 0.1, 0.2, 1.1, 0.3, 1.2, 0.4, 1.3])


@pytest.mark.parametrize(
    ("controls", "finds_focus"),
    [(picamera2.MODULE_2, False), (picamera2.MODULE_3, True), (picamera2.MODULE_3, False)],
)
def test_a_ribbon_camera_shows_the_whole_tray_in_focus(
    tmp_path, monkeypatch, controls, finds_focus
):
    tray = Film().place(1, 2, 3).wait(0.1).frames[0]
    (tmp_path / "ribbon").write_bytes(pickle.dumps((tray, 0)) * (sources.WARM_UP_FRAMES + 1))
    monkeypatch.setitem(sys.modules, "picamera2", picamera2)
    monkeypatch.setattr(picamera2.Picamera2, "_path", tmp_path / "ribbon")
    monkeypatch.setattr(picamera2.Picamera2, "_controls", controls)
    monkeypatch.setattr(picamera2.Picamera2, "_finds_focus", finds_focus)
    frame, _ = next(sources.frames("ribbon"))
    assert np.array_equal(frame, cv2.resize(tray, sources.SIZE))


def test_a_missing_ribbon_camera_is_not_opened(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", picamera2)
    with pytest.raises(sources.NoPicture, match="There is no ribbon camera"):
        next(sources.frames("ribbon"))


def test_the_imitation_offers_only_what_the_real_picamera2_does():
    try:  # Importing it needs libcamera, so its source is read instead.
        path = metadata.distribution("picamera2").locate_file("picamera2/picamera2.py")
    except metadata.PackageNotFoundError:
        pytest.skip("run: pip install --no-deps picamera2")
    source = path.read_text()
    (real,) = (node for node in ast.parse(source).body if getattr(node, "name", "") == "Picamera2")
    methods = {node.name: node for node in real.body if isinstance(node, ast.FunctionDef)}
    for name, ours in vars(picamera2.Picamera2).items():
        kind = type(ours).__name__
        if kind not in ("function", "property", "staticmethod"):
            continue
        decorators = [ast.unparse(decorator) for decorator in methods[name].decorator_list]
        assert decorators == ([] if kind == "function" else [kind]), name
        theirs = [argument.arg for argument in methods[name].args.args]
        required = theirs[: len(theirs) - len(methods[name].args.defaults)]
        parameters = inspect.signature(getattr(ours, "fget", ours)).parameters
        positional = [p.name for p in parameters.values() if p.kind is not p.KEYWORD_ONLY]
        assert positional == theirs[: len(positional)], name
        assert set(required) <= set(parameters) <= set(theirs), name
    for name in ("self.sensor_resolution =", "['sensor']['output_size']", '"AfMode"', "RGB888"):
        assert name in source
