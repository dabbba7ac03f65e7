"""Photos on disk: loading one, marking one up, and scoring a labelled folder."""

import csv
import io
import re
import warnings
from pathlib import Path

import cv2
import numpy as np
from msgspec import Struct
from PIL import Image, ImageOps

from firmware_host.errors import BadInput
from firmware_host.readers.camera.networks import Picture
from firmware_host.readers.camera.sight import Eye, Sight

MOST_MEGAPIXELS = 64
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM")
MOST_LABEL_BYTES = 10_000_000
GREEN, AMBER = (60, 200, 0), (0, 165, 255)


class Label(Struct, frozen=True):
    photo: Path
    faces: tuple[int, ...]
    groups: tuple[str, ...]


class Score(Struct, frozen=True):
    """Numbers of photos. The middle three are with the count of dice told."""

    photos: int = 0
    right_and_sure: int = 0
    unsure: int = 0
    wrong_and_sure: int = 0
    right_untold: int = 0


def load_photo(path: Path) -> Picture:
    too_large = BadInput(f"{path} is too large. Shrink it to {MOST_MEGAPIXELS} megapixels or less.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 1e6:
                raise too_large
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):  # 16-bit grey, which `convert` would clip.
                upright = Image.fromarray((np.asarray(upright) >> 8).astype(np.uint8))
            return cv2.cvtColor(np.asarray(upright.convert("RGB")), cv2.COLOR_RGB2BGR)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        reason = getattr(error, "strerror", None) or "it is damaged, or not a picture"
        raise BadInput(f"Cannot read {path}: {reason}. Give a JPEG or PNG photo.") from None


def save_marked(picture: Picture, sight: Sight, path: Path) -> None:
    """Ring each die and its pips, and write its face: green if sure, amber with a ? if not."""
    zoom = min(max(640 / max(picture.shape), 1), 8)
    marked = cv2.resize(picture, None, fx=zoom, fy=zoom)
    line = max(max(marked.shape) // 600, 1)
    for die in sight.dice:
        colour, text = (GREEN, f"{die.face}") if die.sure else (AMBER, f"{die.face}?")
        x, y, reach = (round(n * zoom) for n in (die.spot.x, die.spot.y, die.spot.size * 0.85))
        cv2.circle(marked, (x, y), reach, colour, line, cv2.LINE_AA)
        for pip in die.pips:
            centre = [round((n + 0.5) * zoom - 0.5) for n in pip]
            cv2.circle(marked, centre, max(reach // 14, 1), colour, -1, cv2.LINE_AA)
        corner = (max(x - reach - 8 * line, 0), max(y - reach, 24 * line))
        for ink, weight in (((0, 0, 0), 5 * line), (colour, 2 * line)):
            font = cv2.FONT_HERSHEY_SIMPLEX
            cv2.putText(marked, text, corner, font, 0.8 * line, ink, weight, cv2.LINE_AA)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(cv2.imencode(".png", marked)[1].tobytes())
    except OSError as error:
        raise BadInput(f"Cannot save {path}: {error.strerror}. Choose another folder.") from None


def read_labels(folder: Path) -> list[Label]:
    path = folder / "labels.csv"
    cure = "It needs the columns file and faces, then rows such as: roll1.jpg,2 3 5"
    try:
        with path.open("rb") as file:
            raw = file.read(MOST_LABEL_BYTES + 1)
        if len(raw) > MOST_LABEL_BYTES:
            raise BadInput(f"{path} is over {MOST_LABEL_BYTES // 10**6} MB. Split the folder.")
        text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        delimiter = max(",;\t", key=text.partition("\n")[0].count)
        rows = csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval="")
        rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
        if not {"file", "faces"} <= set(rows.fieldnames):
            raise BadInput(f"{path}, line 1: a column is missing. {cure}")
        labels = []
        for row in rows:
            name, faces = row["file"].strip(), row["faces"].strip()
            if None in row or not re.fullmatch(r"[1-6\s,;-]*", faces) or (faces and not name):
                raise BadInput(f"{path}, line {rows.line_num}: not a file and its faces. {cure}")
            if name:
                groups = [f"{key} {row[key].strip()}" for key in ("view", "source") if row.get(key)]
                pips = tuple(sorted(int(face) for face in faces if face.isdigit()))
                labels.append(Label(folder / name, pips, ("all", *groups)))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. {cure}") from None
    except (UnicodeError, csv.Error):
        raise BadInput(f"Cannot read {path}. Save it as CSV in UTF-8.") from None
    if not labels:
        raise BadInput(f"{path} lists no photos. {cure}")
    return labels


def is_sure(sight: Sight, count: int | None) -> bool:
    """Whether the box would score it without asking."""
    return sight.sure and count in (None, len(sight.dice))


def score_photo(eye: Eye, label: Label, scores: dict[str, Score]) -> None:
    """Add one photo to the score of each group that it is in."""
    picture, count = load_photo(label.photo), len(label.faces)
    told, untold = eye.look(picture, count), eye.look(picture)
    right, sure = told.faces == label.faces, is_sure(told, count)
    for group in label.groups:
        score = scores.get(group, Score())
        scores[group] = Score(
            score.photos + 1,
            score.right_and_sure + (right and sure),
            score.unsure + (not sure),
            score.wrong_and_sure + (sure and not right),
            score.right_untold + (untold.faces == label.faces),
        )
