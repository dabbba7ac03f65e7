"""Make docs/pictures/game.gif: what the emulated panel shows in a real game, in real time.

Run with: python -m tools.game_picture
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from firmware_host.simulator.virtual import TAP, VirtualBox
from tests.rig import launch_for

PICTURE = Path(__file__).parent.parent / "docs/pictures/game.gif"
SEED, FRAME, SCALE, MARGIN = 4, 0.05, 3, 12
WATCHED = 2.6  # seconds after each press


def film(box: VirtualBox, seconds: float) -> list[Image.Image]:
    frames = []
    for _ in range(round(seconds / FRAME)):
        box.wait(FRAME)
        lit = box.pixels().resize((128 * SCALE, 64 * SCALE)).convert("L")
        frames.append(ImageOps.colorize(ImageOps.expand(lit, MARGIN), "#070b10", "#bfe9ff"))
    return frames


def main() -> None:
    with TemporaryDirectory() as folder:
        launch = launch_for(Path(folder), "spot", "Ann,Ben", config="[spot]\nrounds = 1", seed=SEED)
        box, frames = VirtualBox(launch, every_frame=True), []
        box.tap()  # for who starts
        box.tap()
        while not box.box.snapshot.status()["winners"]:
            box.press()
            frames += film(box, TAP)
            box.release()
            frames += film(box, WATCHED)
        frames += film(box, 2 * WATCHED)
        box.box.close()
    first, *rest = (frame.quantize(2) for frame in frames)
    first.save(PICTURE, save_all=True, append_images=rest, duration=1000 * FRAME, loop=0)
    print(f"{PICTURE}: {len(frames) * FRAME:.0f} s, {PICTURE.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
