"""What the reader and its worker process say to each other, as lines of JSON."""

from msgspec import Struct

from firmware_host.table.inputs import Reading

NEEDS_OPENCV = (
    "Reading dice by camera needs OpenCV ({error}). On a Pi, run: sudo apt install "
    "python3-opencv. Elsewhere, in tablebox's folder: pip install '.[camera]'"
)
# The libraries read these as they load. Left alone, they chatter and take 200 MB for threads.
LIBRARY_SETTINGS = {
    "OPENCV_LOG_LEVEL": "OFF",
    "OPENCV_FFMPEG_LOGLEVEL": "-8",
    "OPENCV_FFMPEG_THREADS": "1",
    "LIBCAMERA_LOG_LEVELS": "ERROR",
    "OPENBLAS_NUM_THREADS": "1",
}


class Expect(Struct, frozen=True, tag=True):
    dice: int | None
    may_keep: bool = False


class ReadNow(Struct, frozen=True, tag=True):
    pass


class CameraState(Struct, frozen=True, tag=True):
    problem: str | None
    final: bool = False  # Trying again would not help.


class Seen(Struct, frozen=True, tag=True):
    reading: Reading | None  # None if the dice will not settle.


ToWorker = Expect | ReadNow
FromWorker = CameraState | Seen
