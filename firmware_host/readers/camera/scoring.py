"""Measures the reader on a folder of labelled photos."""

import csv
import io
import re
from pathlib import Path

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.readers.camera.networks import Pixels
from firmware_host.readers.camera.recogniser import DiceRecogniser
from firmware_host.settings.reading.text import read_text

MOST_LABEL_BYTES = 10_000_000
CURE = "It needs the columns file and faces, then rows such as: roll1.jpg,2 3 5"


class Label(Struct, frozen=True):
    photo: Path
    faces: tuple[int, ...]
    groups: tuple[str, ...]


class Accuracy(Struct):
    """Numbers of photos. The three after the first are with the count of dice told."""

    photos: int = 0
    right_and_sure: int = 0
    unsure: int = 0
    wrong_and_sure: int = 0
    right_untold: int = 0
    wrong_and_sure_untold: int = 0


def read_labels(folder: Path) -> list[Label]:
    path = folder / "labels.csv"
    text = read_text(path, what="list of labels", limit=MOST_LABEL_BYTES)
    no_column = BadInput(f"{path}, line 1: a column is missing. {CURE}")
    try:
        delimiter = csv.Sniffer().sniff(text.partition("\n")[0][:1000], ",;\t").delimiter
    except csv.Error:
        raise no_column from None
    rows = csv.DictReader(io.StringIO(text), delimiter=delimiter, restval="")
    try:
        rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
        if not {"file", "faces"} <= set(rows.fieldnames):
            raise no_column
        labels = [label for row in rows if (label := _label(row, folder))]
    except (csv.Error, ValueError):
        raise BadInput(f"{path}, line {rows.line_num}: not a file and its faces. {CURE}") from None
    if not labels:
        raise BadInput(f"{path} lists no photos. {CURE}")
    return labels


def _label(row: dict[str, str], folder: Path) -> Label | None:
    name, faces = row["file"].strip(), row["faces"].strip()
    if None in row or not re.fullmatch(r"[1-6\s,;-]*", faces) or (faces and not name):
        raise ValueError(row)
    groups = [f"{key} {row[key].strip()}" for key in ("view", "source") if row.get(key)]
    pips = tuple(sorted(int(face) for face in faces if face.isdigit()))
    return Label(folder / name, pips, ("all", *groups)) if name else None


def score_photo(
    recogniser: DiceRecogniser, picture: Pixels, label: Label, scores: dict[str, Accuracy]
) -> None:
    """Add one photo to the score of each group that it is in."""
    count = len(label.faces)
    told, untold = recogniser.look(picture, count), recogniser.look(picture)
    right, sure = told.faces == label.faces, told.is_sure_of(count)
    # In play an empty tray is searched hardest, for the one die that some rolls need.
    if not count and any(seen.dice and seen.sure for seen in (told, recogniser.look(picture, 1))):
        right, sure = False, True
    for group in label.groups:
        score = scores.setdefault(group, Accuracy())
        score.photos += 1
        score.right_and_sure += right and sure
        score.unsure += not sure
        score.wrong_and_sure += sure and not right
        score.right_untold += untold.faces == label.faces
        score.wrong_and_sure_untold += untold.sure and untold.faces != label.faces
