"""The clips in two folders that the environment names, for the tests and the benchmark."""

import csv
import os
from pathlib import Path

from firmware_host.readers.camera.sources import video_frames

# When each throw's last die stops, in seconds. Model-labelled, from the frames.
SETS = {
    "TABLEBOX_DICE_VIDEOS": {
        "felt_1.mp4": [2.23],
        "felt_2.mp4": [1.87],
        "quilt.mp4": [1.23],
        "rug.mp4": [1.5],
        "eight_throws.mp4": [0.83, 3, 4.6, 6.84, 9.64, 12.21, 15.65, 18.85],
    },
    "TABLEBOX_KEPT_DICE_VIDEOS": {
        "late_spinner.mp4": [2.03],
        "one_die_pushed.mp4": [1.97],
        "three_slid_aside.mp4": [7.1],
        "kept_die_knocked.mp4": [3.97],
        "arm_over_kept.mp4": [1.87, 6.7, 11.57],
        "two_kept_in_place.mp4": [3.97, 7.97],
    },
}
RESTS = {name: rests for clips in SETS.values() for name, rests in clips.items()}
VARIABLES = {name: variable for variable, clips in SETS.items() for name in clips}
FOLDERS = {name: Path(os.environ[v]) for name, v in VARIABLES.items() if os.environ.get(v)}


def clip(name):
    """The faces of each of its throws, the counts to try it with, and its frames with times."""
    with (FOLDERS[name] / "labels.csv").open() as labels:
        (row,) = (row for row in csv.DictReader(labels) if row["file"] == name)
    throws = [tuple(map(int, throw.split())) for throw in row["throws"].split(";")]
    untold = {None, len(throws[0])} if len(throws) == 1 else {None}
    counts = {int(row["count"])} if "count" in row else untold
    return throws, counts, video_frames(FOLDERS[name] / name)
