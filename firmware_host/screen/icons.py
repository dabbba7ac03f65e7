"""Our 15x15 icons. fonts/icons.txt draws them side by side, under their names."""

from functools import cache

from PIL import Image

from firmware_host.screen.font import FOLDER

ICON = 15


@cache
def icon_rows() -> dict[str, tuple[str, ...]]:
    """Each icon's rows, with # for ink."""
    found: dict[str, tuple[str, ...]] = {}
    for strip in (FOLDER / "icons.txt").read_text().strip().split("\n\n"):
        for name, *rows in zip(*map(str.split, strip.splitlines()), strict=True):
            found[name] = tuple(rows)
    return found


@cache
def icon(name: str, scale: int = 1) -> Image.Image:
    image = Image.new("1", (ICON, ICON))
    image.putdata([255 * (pixel == "#") for row in icon_rows()[name] for pixel in row])
    return image.resize((ICON * scale, ICON * scale))
