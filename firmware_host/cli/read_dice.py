"""tablebox read-dice: what the camera reader makes of photos."""

import json
import sys
from pathlib import Path

import click
import msgspec

from firmware_host.cli import printable
from firmware_host.cli.options import json_option
from firmware_host.errors import BadInput
from firmware_host.readers.camera.messages import NEEDS_OPENCV

folder_type = click.Path(path_type=Path)


@click.command("read-dice")
@click.argument("photos", nargs=-1, metavar="PHOTO...")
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
    photos: tuple[str, ...], count: int | None, mark: Path | None, score: Path | None, as_json: bool
) -> None:
    """Read the dice in photos, as the box's camera would."""
    if score and (photos or mark or count is not None):
        raise click.UsageError("--score takes no photos, --count or --mark.")
    if not score and not photos:
        raise click.UsageError("Name a photo, as in: tablebox read-dice roll.jpg")
    try:
        import cv2  # noqa: F401
    except Exception as error:  # A numpy that does not match it raises all sorts.
        raise BadInput(NEEDS_OPENCV.format(error=error)) from None
    if score:
        _score(score, as_json)
    else:
        _read(photos, count, mark, as_json)


def _read(names: tuple[str, ...], count: int | None, mark: Path | None, as_json: bool) -> None:
    from firmware_host.readers.camera.photos import is_sure, load_photo, save_marked
    from firmware_host.readers.camera.sight import Eye

    eye, problems, copies = Eye(), [], set()
    for name in names:
        try:
            picture = load_photo(Path(name))
        except BadInput as problem:  # One bad photo does not cost the others their answers.
            problems.append(str(problem))
            continue
        sight = eye.look(picture, count)
        sure = is_sure(sight, count)
        if as_json:
            click.echo(json.dumps({"file": name, "faces": sight.faces, "sure": sure}))
        else:
            faces = " ".join(map(str, sight.faces)) or "no dice"
            doubt = "not sure" if count in (None, len(sight.dice)) else f"expected {count}"
            click.echo(f"{printable(name)}: {faces}" + ("" if sure else f" ({doubt})"))
        if mark:
            stem = Path(name).stem
            while stem in copies:
                stem += "+"
            copies.add(stem)
            save_marked(picture, sight, mark / f"{stem}.marked.png")
    if problems:
        raise BadInput("\n".join(problems))


def _score(folder: Path, as_json: bool) -> None:
    from firmware_host.readers.camera.photos import Score, read_labels, score_photo
    from firmware_host.readers.camera.sight import Eye

    eye = Eye()
    scores: dict[str, Score] = {}
    with click.progressbar(read_labels(folder), file=sys.stderr) as labels:
        for label in labels:
            score_photo(eye, label, scores)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(scores)))
        return
    titles = ("photos", "right, sure", "unsure", "wrong, sure", "right untold")
    width = max(len(printable(group)) for group in scores)
    click.echo(" " * width + "".join(f"{title:>14}" for title in titles))
    for group, score in sorted(scores.items()):
        photos, *counts = msgspec.structs.astuple(score)
        shares = "".join(f"{count / photos:>14.1%}" for count in counts)
        click.echo(f"{printable(group):{width}}{photos:>14}{shares}")
