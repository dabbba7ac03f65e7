"""Frames from a USB camera, a ribbon camera or a video file, each with its time in seconds."""

import itertools
import os
import sys
import time
from collections.abc import Generator
from pathlib import Path
from typing import Any

import cv2

from firmware_host.readers.camera.networks import Pixels

SIZE = (640, 480)
WARM_UP_FRAMES = 8  # The first ones are stale or badly exposed.
MOST_QUEUED_FRAMES = 4  # By a USB camera's driver, which hands out the oldest first.
NO_WAIT_SECONDS = 0.003  # A frame that comes sooner than this was queued.
MOST_VIDEO_MEGAPIXELS = 9  # Just over 4K.
MANUAL_FOCUS = 0  # libcamera's AfModeEnum.Manual.
MAST_METRES = 0.2  # From the lens to the tray, in the build guide.

TimedFrames = Generator[tuple[Pixels, float], None, None]


class NoPicture(Exception):
    """The message names the problem and its cure."""


def frames(camera: str) -> TimedFrames:
    """Ends only when a video does. A camera that stops raises NoPicture."""
    if camera == "ribbon":
        return _live(_ribbon())
    if camera.isdecimal() or camera.startswith("/dev/"):
        return _live(_usb(camera))
    if not os.path.isfile(camera):  # noqa: PTH113, as Path.is_file raises on an overlong name.
        raise NoPicture(
            f'There is no video {camera}. Set camera under [dice] to a number, "ribbon" or a file.'
        )
    return _at_its_own_speed(video_frames(Path(camera)))


def video_frames(path: Path) -> TimedFrames:
    """As fast as they are asked for."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise NoPicture(f"Cannot read {path}: {error.strerror}.") from None
    with file:
        # OpenCV would take some names for patterns or addresses, and crash on others.
        capture = cv2.VideoCapture(f"/dev/fd/{file.fileno()}", cv2.CAP_FFMPEG)
    try:
        pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > MOST_VIDEO_MEGAPIXELS * 1e6:
            raise NoPicture(f"The frames of {path} are too large. Save it at 4K or less.")
        rate = capture.get(cv2.CAP_PROP_FPS)
        interval = 1 / rate if 1 <= rate <= 1000 else 1 / 30
        at: float | None = None
        while (grabbed := capture.read())[0]:
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000  # Phones vary their rate.
            at = 0 if at is None else stamp if stamp > at else at + interval
            yield grabbed[1], at
        if at is None:
            raise NoPicture(f"Cannot play {path}. Save it as an MP4 or AVI video.")
    finally:
        capture.release()


def _at_its_own_speed(video: TimedFrames) -> TimedFrames:
    """Or slower, and never skipping, so that it reads the same on any machine."""
    started = time.monotonic()
    for picture, at in video:
        early = started + at - time.monotonic()
        started -= min(early, 0)
        time.sleep(max(early, 0))
        yield picture, at


def _live(pictures: Generator[Pixels, None, None]) -> TimedFrames:
    for picture in itertools.islice(pictures, WARM_UP_FRAMES, None):
        yield picture, time.monotonic()


def _usb(camera: str) -> Generator[Pixels, None, None]:
    device = f"/dev/video{camera}" if camera.isdecimal() else camera
    # Debian's OpenCV would try GStreamer first.
    driver = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
    capture = cv2.VideoCapture(int(camera) if camera.isdecimal() else camera, driver)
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
        while _grab_newest(capture) and (grabbed := capture.retrieve())[0]:
            yield grabbed[1]
        raise NoPicture(
            f"The camera {device} gives no picture. Check its cable. "
            'If that is a flat ribbon, set camera = "ribbon" under [dice].'
        )
    finally:
        capture.release()


def _grab_newest(capture: cv2.VideoCapture) -> bool:
    """Pass over the frames that queued up during a slow look."""
    for _ in range(MOST_QUEUED_FRAMES + 1):
        asked = time.monotonic()
        if not capture.grab():
            return False
        if time.monotonic() - asked > NO_WAIT_SECONDS:
            break
    return True


def _ribbon() -> Generator[Pixels, None, None]:
    try:
        from picamera2 import Picamera2
    except Exception as error:  # A numpy that does not match it raises ValueError.
        raise NoPicture(
            f"Cannot load picamera2 ({error}). Run: sudo apt install python3-picamera2 "
            "python3-opencv, and use those, not pip's numpy and OpenCV."
        ) from None
    cure = "Switch off, seat both ends of the ribbon, and try: rpicam-hello --list-cameras"
    try:
        if not Picamera2.global_camera_info():  # Opening none would leak a pipe at every retry.
            raise NoPicture(f"There is no ribbon camera. {cure}")
        with Picamera2() as camera:
            configuration = camera.create_video_configuration(
                # libcamera's "RGB888" is blue first in memory, as OpenCV wants it.
                main={"size": SIZE, "format": "RGB888"},
                # This mode has the whole view. The one nearest to our size sees only the middle.
                sensor={"output_size": tuple(side // 2 for side in camera.sensor_resolution)},
                buffer_count=3,
            )
            camera.configure(configuration)
            camera.start()
            if "AfMode" in camera.camera_controls:
                _focus(camera)
            while True:
                yield camera.capture_array()
    except (IndexError, OSError, RuntimeError) as error:
        raise NoPicture(f"The ribbon camera gives no picture ({error}). {cure}") from None


def _focus(camera: Any) -> None:
    """Once, since a lens that kept focusing would hunt after every hand."""
    if not camera.autofocus_cycle():  # A plain tray gives it nothing to focus on.
        camera.set_controls({"AfMode": MANUAL_FOCUS, "LensPosition": 1 / MAST_METRES})
