"""Frames from a USB camera, a ribbon camera or a video file, each with its time in seconds."""

import itertools
import os
import time
from collections.abc import Generator
from pathlib import Path

import cv2

from firmware_host.readers.camera.networks import Picture

SIZE = (640, 480)
WARM_UP_FRAMES = 8  # The first ones are stale or badly exposed.

Frames = Generator[tuple[Picture, float], None, None]


class NoPicture(Exception):
    """The message names the problem and its cure."""


def frames(camera: str) -> Frames:
    """Ends only when a video does. A camera that stops raises NoPicture."""
    if camera == "ribbon":
        return _live(_ribbon())
    if camera.isdecimal() or camera.startswith("/dev/"):
        return _live(_usb(camera))
    return _video(Path(camera))


def _live(pictures: Generator[Picture, None, None]) -> Frames:
    for picture in itertools.islice(pictures, WARM_UP_FRAMES, None):
        yield picture, time.monotonic()


def _usb(camera: str) -> Generator[Picture, None, None]:
    device = f"/dev/video{camera}" if camera.isdecimal() else camera
    capture = cv2.VideoCapture(int(camera) if camera.isdecimal() else camera)
    try:
        if not capture.isOpened():
            if Path(device).exists() and not os.access(device, os.R_OK | os.W_OK):
                raise NoPicture(f"{device} is not yours to use. Join the group named video.")
            raise NoPicture(
                f"Cannot open the camera {device}. Plug it in, close whatever else is using it, "
                "or set camera under [dice] to another number."
            )
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, SIZE[1])
        while (grabbed := capture.read())[0]:
            yield grabbed[1]
        raise NoPicture(
            f"The camera {device} gives no picture. Check its cable. "
            'If that is a flat ribbon, set camera = "ribbon" under [dice].'
        )
    finally:
        capture.release()


def _ribbon() -> Generator[Picture, None, None]:
    try:
        from picamera2 import Picamera2
    except Exception as error:  # A numpy that does not match it raises ValueError.
        raise NoPicture(
            f"Cannot load picamera2 ({error}). Run: sudo apt install python3-picamera2 "
            "python3-opencv, and use those, not pip's numpy and OpenCV."
        ) from None
    try:
        with Picamera2() as camera:
            # libcamera's "RGB888" is blue first in memory, as OpenCV wants it.
            main = {"size": SIZE, "format": "RGB888"}
            camera.configure(camera.create_video_configuration(main=main, buffer_count=3))
            camera.start()
            while True:
                yield camera.capture_array()
    except (IndexError, OSError, RuntimeError) as error:
        raise NoPicture(
            f"The ribbon camera gives no picture ({error}). Switch off, seat both ends of the "
            "ribbon, and try: rpicam-hello --list-cameras"
        ) from None


def _video(path: Path) -> Frames:
    """At its own speed or slower, and never skipping, so that it reads the same on any machine."""
    if not os.path.isfile(path):  # noqa: PTH113, as Path.is_file raises on an overlong name.
        raise NoPicture(
            f'There is no video {path}. Set camera under [dice] to a number, "ribbon" or a file.'
        )
    capture = cv2.VideoCapture(str(path.resolve()))
    try:
        rate = capture.get(cv2.CAP_PROP_FPS)
        interval = 1 / rate if 1 <= rate <= 1000 else 1 / 30
        for number in itertools.count():
            due = time.monotonic() + interval
            grabbed, picture = capture.read()
            if not grabbed and number == 0:
                raise NoPicture(f"Cannot play {path}. Save it as an MP4 or AVI video.")
            if not grabbed:
                return
            yield picture, number * interval
            time.sleep(max(due - time.monotonic(), 0))
    finally:
        capture.release()
