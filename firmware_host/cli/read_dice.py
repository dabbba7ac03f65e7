"""tablebox read-dice: what the camera reader makes of photos and videos."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from firmware_host.cli import printable
from firmware_host.cli.options import json_option
from firmware_host.errors import BadInput
from firmware_host.readers.camera.messages import LIBRARY_SETTINGS, NEEDS_OPENCV
from firmware_host.table.inputs import Reading

if TYPE_CHECKING:
    from firmware_host.readers.camera.networks import Pixels
    from firmware_host.readers.camera.recogniser import DiceRecogniser

VIDEO_SUFFIXES = (
    *(".3gp", ".avi", ".flv", ".h264", ".m4v", ".mjpeg", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg"),
    *(".mts", ".ogv", ".ts", ".webm", ".wmv"),
)
folder_type = click.Path(path_type=Path)


@click.command("read-dice")
@click.argument("files", nargs=-1, metavar="PHOTO|VIDEO...")
@click.option("--count", type=click.IntRange(0, 40), metavar="N", help="How many dice to expect.")
@click.option("--mark", type=folder_type, metavar="DIR", help="Save marked-up copies here.")
@click.option(
    "--score",
    type=folder_type,
    metavar="DIR",
    help="Instead, measure accuracy on the photos that DIR/labels.csv lists.",
)
@json_option
def command(
    files: tuple[str, ...], count: int | None, mark: Path | None, score: Path | None, as_json: bool
) -> None:
    """Read the dice in photos, or the throws in videos, as the box's camera would."""
    if score and (files or mark or count is not None):
        raise click.UsageError("--score takes no photos, --count or --mark.")
    if not score and not files:
        raise click.UsageError("Name a photo or a video, as in: tablebox read-dice roll.jpg")
    os.environ.update(LIBRARY_SETTINGS | dict(os.environ))
    try:
        import cv2
    except Exception as error:  # A numpy that does not match it raises all sorts.
        raise BadInput(NEEDS_OPENCV.format(error=error)) from None
    from firmware_host.readers.camera.recogniser import DiceRecogniser

    cv2.setNumThreads(1)
    if score:
        _score(DiceRecogniser(), score, as_json)
    else:
        _read(DiceRecogniser(), files, count, mark, as_json)


def _read(
    recogniser: DiceRecogniser,
    names: tuple[str, ...],
    count: int | None,
    mark: Path | None,
    as_json: bool,
) -> None:
    from firmware_host.readers.camera.photos import save_marked
    from firmware_host.readers.camera.sources import NoPicture

    problems, copies = [], set()
    for name in names:
        read = _throws if name.lower().endswith(VIDEO_SUFFIXES) else _photo
        try:
            for at, reading, picture in read(recogniser, name, count):
                click.echo(_line(name, at, reading, count, as_json))
                if mark:
                    stem = Path(name).stem + ("" if at is None else f".{at:.2f}s")
                    while stem in copies:
                        stem += "+"
                    copies.add(stem)
                    save_marked(
                        picture, recogniser.look(picture, count), mark / f"{stem}.marked.png"
                    )
        except (BadInput, NoPicture) as problem:  # One bad file does not cost the others' answers.
            problems.append(str(problem))
    if problems:
        raise BadInput("\n".join(problems))


def _photo(
    recogniser: DiceRecogniser, name: str, count: int | None
) -> Iterator[tuple[float | None, Reading, Pixels]]:
    from firmware_host.readers.camera.photos import load_photo

    picture = load_photo(Path(name))
    sighting = recogniser.look(picture, count)
    yield None, Reading(sighting.faces, sighting.sure), picture


def _throws(
    recogniser: DiceRecogniser, name: str, count: int | None
) -> Iterator[tuple[float | None, Reading, Pixels]]:
    from firmware_host.readers.camera.sources import video_frames
    from firmware_host.readers.camera.throws import ThrowWatcher

    watcher, throws = ThrowWatcher(recogniser.look), 0
    watcher.expect(count)
    for frame, at in video_frames(Path(name)):
        seen = watcher.see(frame, at)
        if isinstance(seen, Reading):
            throws += 1
            yield at, seen, frame
        elif seen:
            click.echo(f"{printable(name)} at {at:.2f} s: the dice will not settle", err=True)
    if not throws:
        click.echo(f"{printable(name)}: no throws", err=True)


def _line(name: str, at: float | None, reading: Reading, count: int | None, as_json: bool) -> str:
    counted = count in (None, len(reading.faces))
    sure = reading.sure and counted
    if as_json:
        when = {} if at is None else {"at": round(at, 3)}
        return json.dumps({"file": name, **when, "faces": reading.faces, "sure": sure})
    place = printable(name) + ("" if at is None else f" at {at:.2f} s")
    faces = " ".join(map(str, reading.faces)) or "no dice"
    doubt = "not sure" if counted else f"expected {count}"
    return f"{place}: {faces}" + ("" if sure else f" ({doubt})")


def _score(recogniser: DiceRecogniser, folder: Path, as_json: bool) -> None:
    from firmware_host.readers.camera.photos import load_photo
    from firmware_host.readers.camera.scoring import Accuracy, read_labels, score_photo

    scores: dict[str, Accuracy] = {}
    with click.progressbar(read_labels(folder), file=sys.stderr) as labels:
        for label in labels:
            score_photo(recogniser, load_photo(label.photo), label, scores)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(scores)))
        return
    titles = ("photos", "right, sure", "unsure", "wrong, sure", "right untold", "wrong untold")
    width = max(len(printable(group)) for group in scores)
    click.echo(" " * width + "".join(f"{title:>14}" for title in titles))
    for group, score in sorted(scores.items()):
        photos, *counts = msgspec.structs.astuple(score)
        shares = "".join(f"{count / photos:>14.1%}" for count in counts)
        click.echo(f"{printable(group):{width}}{photos:>14}{shares}")
