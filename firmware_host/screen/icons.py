"""Our 15x15 icons. A text file draws them side by side, under their names, with # for ink."""

from functools import cache
from pathlib import Path

from PIL import Image

from firmware_host.screen.font import FOLDER

ICON = 15


@cache
def icon_rows(sheet: Path) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for strip in sheet.read_text().strip().split("\n\n"):
        for name, *rows in zip(*map(str.split, strip.splitlines()), strict=True):
            found[name] = tuple(rows)
    return found


@cache
def icon(name: str, scale: int = 1, *, sheet: Path = FOLDER / "icons.txt") -> Image.Image:
    image = Image.new("1", (ICON, ICON))
    image.putdata([255 * (pixel == "#") for row in icon_rows(sheet)[name] for pixel in row])
    return image.resize((ICON * scale, ICON * scale))
