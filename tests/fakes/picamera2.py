"""Stands in for picamera2, which exists only on a Pi. It shows the video that `plug_in` names.

The worker process imports a copy of this file, so the two sides share only files.
"""

import shutil
import time
from pathlib import Path

import cv2

VIDEO = Path(__file__).with_name("ribbon.avi")


def install(folder, monkeypatch):
    shutil.copy(__file__, folder)
    monkeypatch.syspath_prepend(folder)


def plug_in(folder, film):
    film.save(folder / "unfinished.avi").rename(folder / VIDEO.name)


class Picamera2:
    def __init__(self):
        if not VIDEO.exists():
            raise IndexError("list index out of range")  # As the real one does with no camera.
        self._video = cv2.VideoCapture(str(VIDEO))
        self._started = False

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._video.release()

    def create_video_configuration(self, main, buffer_count=6):
        return {"main": {"format": "XBGR8888"} | main, "buffer_count": buffer_count}

    def configure(self, configuration):
        self._main = configuration["main"]

    def start(self):
        self._started = True

    def capture_array(self):
        assert self._started
        time.sleep(1 / self._video.get(cv2.CAP_PROP_FPS))
        grabbed, frame = self._video.read()
        if not grabbed:
            VIDEO.unlink()
            raise RuntimeError("Camera frontend has timed out")
        frame = cv2.resize(frame, self._main["size"])
        return {"RGB888": frame, "BGR888": frame[..., ::-1]}[self._main["format"]]
