"""Make docs/pictures/screens.png from the tests' reference pictures of the panel."""

from pathlib import Path

from PIL import Image, ImageOps

PROJECT = Path(__file__).parent.parent
SCREENS = [
    ["spot-scoring-pips", "spot-double", "spot-whose-turn"],
    ["oddshot-ring", "oddshot-sips", "winner"],
]
SCALE, MARGIN = 2, 10


def main() -> None:
    width, height = 128 * SCALE + 3 * MARGIN, 64 * SCALE + 3 * MARGIN
    sheet = Image.new("RGBA", (len(SCREENS[0]) * width - MARGIN, len(SCREENS) * height - MARGIN))
    for row, names in enumerate(SCREENS):
        for column, name in enumerate(names):
            frame = Image.open(PROJECT / f"tests/screen/references/{name}.png")
            lit = ImageOps.expand(frame.resize((128 * SCALE, 64 * SCALE)).convert("L"), MARGIN)
            panel = ImageOps.colorize(lit, "#070b10", "#bfe9ff")
            sheet.paste(panel, (column * width, row * height))
    sheet.save(PROJECT / "docs/pictures/screens.png", optimize=True)


if __name__ == "__main__":
    main()
