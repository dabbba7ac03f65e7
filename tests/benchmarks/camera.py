"""The camera reader against OpenCV's blob detector, on one thread.

Run it with `python -m tests.benchmarks.camera`. It times the photos in $TABLEBOX_DICE_PHOTOS, or
else rendered scenes.
"""

import os
from pathlib import Path
from statistics import median
from time import perf_counter

import cv2
import numpy as np

from firmware_host.readers.camera.photos import load_photo, read_labels
from firmware_host.readers.camera.sight import Eye
from firmware_host.readers.camera.throws import ThrowWatcher
from training.scenes import render_scene


def pictures():
    if folder := os.environ.get("TABLEBOX_DICE_PHOTOS"):
        for label in read_labels(Path(folder)):
            yield load_photo(label.photo), len(label.faces)
    else:
        rng = np.random.default_rng(1_000_000)
        for _ in range(60):
            scene = render_scene(rng, 640, most_dice=4)
            yield scene.picture, len(scene.dice)


def milliseconds(work, *arguments):
    started = perf_counter()
    work(*arguments)
    return (perf_counter() - started) * 1000


def find_blobs(detector, picture):
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return detector.detect(grey), detector.detect(255 - grey)


def measure() -> dict[str, float]:
    cv2.setNumThreads(1)
    eye, detector = Eye(), cv2.SimpleBlobDetector_create()
    times = []
    for picture, count in pictures():
        read = milliseconds(eye.look, picture, count)
        blobs = milliseconds(find_blobs, detector, picture)
        watcher = ThrowWatcher(eye.look)
        for frame in range(8):  # Until it has settled.
            watcher.see(picture, frame)
        times.append((read, blobs, milliseconds(watcher.see, picture, 8)))
    read, blobs, still = map(median, zip(*times, strict=True))
    return {
        "camera_read_ms": read,
        "camera_blob_detector_ms": blobs,
        "camera_still_frame_ms": still,
        "camera_read_over_blob_detector": read / blobs,
        "camera_still_frame_over_read": still / read,
    }


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name:32}{value:8.3f}")
