"""The camera reader on one thread: beside OpenCV's blob detector, and from rest to reading.

It uses the photos in $TABLEBOX_DICE_PHOTOS and the clips in $TABLEBOX_DICE_VIDEOS and
$TABLEBOX_KEPT_DICE_VIDEOS, or else rendered ones.
"""

import os
from pathlib import Path
from statistics import median
from time import perf_counter

import cv2
import numpy as np

from firmware_host.readers.camera.photos import load_photo
from firmware_host.readers.camera.recogniser import DiceRecogniser
from firmware_host.readers.camera.scoring import read_labels
from firmware_host.readers.camera.throws import ThrowWatcher
from firmware_host.table.inputs import Reading
from tests.benchmarks.figures import Figure, against
from tests.fakes.dice_video import Film
from tests.readers.camera import clips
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


def videos():
    """Each one's throws, the times when they come to rest, and its frames."""
    if clips.FOLDERS:
        for name in clips.FOLDERS:
            throws, _, frames = clips.clip(name)
            yield throws, clips.RESTS[name], frames
    else:
        film = Film(fps=30).wait().throw(2, 3, 5, rest=0)
        rest = len(film.frames) / film.fps
        yield [(2, 3, 5)], [rest], ((f, n / film.fps) for n, f in enumerate(film.wait().frames))


def seconds_from_rest(recogniser, between_frames):
    """For each throw. As with a live camera, frames that come during a look are lost."""
    for throws, rests, frames in videos():
        watcher, free_at, due = (
            ThrowWatcher(recogniser.look),
            0,
            list(zip(throws, rests, strict=True)),
        )
        watcher.expect(len(throws[0]))
        for frame, at in frames:
            if at < free_at or not due:
                continue
            started = perf_counter()
            seen = watcher.see(frame, at)
            took = perf_counter() - started
            free_at = at + max(took, between_frames - 0.005)
            if isinstance(seen, Reading) and seen.sure and seen.faces == due[0][0]:
                yield at + took - due.pop(0)[1]
                watcher.expect(len(due[0][0]) if due else None)
        yield from [float("inf")] * len(due)


def milliseconds(work, *arguments):
    started = perf_counter()
    work(*arguments)
    return (perf_counter() - started) * 1000


def find_blobs(detector, picture):
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    return detector.detect(grey), detector.detect(255 - grey)


def figures(folder):
    cv2.setNumThreads(1)
    recogniser, detector = DiceRecogniser(), cv2.SimpleBlobDetector_create()
    times = []
    for picture, count in pictures():
        read = milliseconds(recogniser.look, picture, count)
        blobs = milliseconds(find_blobs, detector, picture)
        watcher = ThrowWatcher(recogniser.look)
        for frame in range(8):  # Until it has settled.
            watcher.see(picture, frame)
        times.append((read, blobs, milliseconds(watcher.see, picture, 8)))
    read, blobs, still = map(median, zip(*times, strict=True))
    yield against("camera: reading a frame", read, "ms", 3, "blob detector", blobs)
    yield against("camera: a still scene", still, "ms", 0.1, "a read", read)
    for name, between_frames in (
        ("a throw by camera, rest to scored", 0),
        ("  at five looks a second", 0.2),
    ):
        worst = max(seconds_from_rest(recogniser, between_frames))
        yield Figure(name, worst, "s", 0.5, "at most 0.5 s, at worst")
