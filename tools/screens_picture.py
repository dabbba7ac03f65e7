"""Retake docs/pictures/screens.png from real frames: `python -m tools.screens_picture`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from firmware_host.table.inputs import Reading
from tests.rig import Rig, launch_for

SCALE, MARGIN, COLUMNS = 2, 10, 3


def frames(folder):
    spot = Rig(launch_for(folder, "spot", "Ann,Zoë,Женя"))
    spot.dice("666", "111", "123", "3", "253")
    yield spot.pixels()
    spot.box.post(Reading((4, 4, 4)))
    spot.wait(0.9)
    yield spot.pixels()
    spot.dice("116", "312", "135", "246", "551")
    yield spot.pixels()
    oddshot = Rig(launch_for(folder, "oddshot", "Ann,Zoë,Женя", seed=0))
    oddshot.dice(4, 3)
    yield oddshot.pixels()
    while oddshot.status["awaiting"] != "roll":
        oddshot.play_on()
    oddshot.dice(2, 4)
    yield oddshot.pixels()
    spot.play_to_the_end()
    yield spot.pixels()


def main():
    width, height = 128 * SCALE + 3 * MARGIN, 64 * SCALE + 3 * MARGIN
    sheet = Image.new("RGBA", (COLUMNS * width - MARGIN, 2 * height - MARGIN))
    with TemporaryDirectory() as folder:
        for index, frame in enumerate(frames(Path(folder))):
            lit = ImageOps.expand(frame.resize((128 * SCALE, 64 * SCALE)).convert("L"), MARGIN)
            row, column = divmod(index, COLUMNS)
            sheet.paste(
                ImageOps.colorize(lit, "#070b10", "#bfe9ff"), (column * width, row * height)
            )
    sheet.save(Path(__file__).parent.parent / "docs/pictures/screens.png", optimize=True)


if __name__ == "__main__":
    main()
