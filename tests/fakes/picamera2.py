"""Stands in for picamera2, which runs only on a Pi. It shows the frames sent down its `Ribbon`.

The worker process imports a copy of this file, so the two sides share only a named pipe. There it
also becomes the clock, which moves on with each frame, so nothing depends on real time.
"""

import os
import pickle
import shutil
import time
from pathlib import Path

import cv2

PIPE = "ribbon.pipe"
MODULE_2 = {"Brightness": (-1.0, 1.0, 0.0)}
MODULE_3 = MODULE_2 | {"AfMode": (0, 2, 0), "LensPosition": (0.0, 32.0, 1.0)}


class Ribbon:
    def __init__(self, folder):
        shutil.copy(__file__, folder)
        self._path, self._pipe = folder / PIPE, None

    def plug_in(self):
        """Returns once the camera has been opened."""
        os.mkfifo(self._path)
        self._pipe = self._path.open("wb")
        self._path.unlink()

    def show(self, film):
        """Send the frames that the film has gained."""
        while film.frames:
            pickle.dump((film.frames.pop(0), 1 / film.fps), self._pipe)
        self._pipe.flush()

    def unplug(self):
        self._pipe.close()


class Picamera2:
    _controls, _finds_focus, _now = MODULE_3, True, 0.0
    _path = Path(__file__).with_name(PIPE)

    @staticmethod
    def global_camera_info():
        return [{"Model": "imx708", "Num": 0}] if Picamera2._path.exists() else []

    def __init__(self, camera_num=0):
        assert self.global_camera_info(), "the real one leaks a pipe here"
        self._pipe = self._path.open("rb")
        self.sensor_resolution = 4608, 2592
        self._started, self._settings = False, {}

    def __enter__(self):
        return self

    def __exit__(self, exc_type, exc_val, exc_traceback):
        self._pipe.close()

    @property
    def camera_controls(self):
        return self._controls

    def create_video_configuration(self, main=None, *, buffer_count=6, sensor=None):
        return {"main": {"format": "XBGR8888"} | main, "sensor": sensor or {}}

    def configure(self, camera_config):
        self._main = camera_config["main"]
        self._whole_view = camera_config["sensor"].get("output_size") == (2304, 1296)

    def start(self):
        self._started = True

    def autofocus_cycle(self):
        assert self._started
        self.set_controls({"AfMode": 1, "LensPosition": 5.0 if self._finds_focus else 1.0})
        return self._finds_focus

    def set_controls(self, controls):
        if unknown := controls.keys() - self._controls.keys():
            raise RuntimeError(f"Control {unknown.pop()} is not advertised by libcamera")
        self._settings |= controls

    def capture_array(self):
        assert self._started
        try:
            frame, seconds = pickle.load(self._pipe)
        except EOFError:
            raise RuntimeError("Camera frontend has timed out") from None
        Picamera2._now += seconds
        if not self._whole_view:
            frame = frame[len(frame) // 3 : -len(frame) // 3, len(frame) // 2 : -len(frame) // 2]
        if "AfMode" in self._controls and self._settings.get("LensPosition", 1) < 4:
            frame = cv2.blur(frame, (25, 25))
        frame = cv2.resize(frame, self._main["size"])
        return {"RGB888": frame, "BGR888": frame[..., ::-1]}[self._main["format"]]


if __name__ == "picamera2":
    time.monotonic = lambda: Picamera2._now
    time.sleep = lambda seconds: os.sched_yield()
