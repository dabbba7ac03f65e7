"""Photos on disk: loading one, and marking one up."""

from pathlib import Path

import cv2
import numpy as np

from firmware_host.errors import BadInput
from firmware_host.readers.camera.networks import Pixels
from firmware_host.readers.camera.photo_files import open_photo
from firmware_host.readers.camera.recogniser import Sighting

GREEN, AMBER = (60, 200, 0), (0, 165, 255)


def load_photo(path: Path) -> Pixels:
    return cv2.cvtColor(np.asarray(open_photo(path)), cv2.COLOR_RGB2BGR)


def save_marked(picture: Pixels, sighting: Sighting, path: Path) -> None:
    """Ring each die and its pips, and write its face: green if sure, amber with a ? if not."""
    zoom = min(max(640 / max(picture.shape), 1), 8)
    marked = cv2.resize(picture, None, fx=zoom, fy=zoom)
    line = max(max(marked.shape) // 600, 1)
    for die in sighting.dice:
        colour, text = (GREEN, f"{die.face}") if die.sure else (AMBER, f"{die.face}?")
        x, y, reach = (
            round(n * zoom) for n in (die.location.x, die.location.y, die.location.size * 0.85)
        )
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
