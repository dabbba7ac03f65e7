"""The real clips in $TABLEBOX_DICE_VIDEOS, for the tests and the benchmark."""

import csv
import os
from pathlib import Path

from firmware_host.readers.camera.sources import video_frames

FOLDER = os.environ.get("TABLEBOX_DICE_VIDEOS")
# When each throw's last die stops, in seconds. Model-labelled, from the frames.
RESTS = {
    "felt_1.mp4": [2.23],
    "felt_2.mp4": [1.87],
    "quilt.mp4": [1.23],
    "rug.mp4": [1.5],
    "eight_throws.mp4": [0.83, 3, 4.6, 6.84, 9.64, 12.21, 15.65, 18.85],
}


def clip(name):
    """The faces of each of its throws, and its frames with their times."""
    with Path(FOLDER, "labels.csv").open() as labels:
        (throws,) = (row["throws"] for row in csv.DictReader(labels) if row["file"] == name)
    faces = [tuple(map(int, throw.split())) for throw in throws.split(";")]
    return faces, video_frames(Path(FOLDER, name))
