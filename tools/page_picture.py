"""Make docs/pictures/page.png: a screenshot of the real page, some way into a real game.

Run with: python -m tools.page_picture
"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.web.stage import Running, Visitor, chromium

PICTURE = Path(__file__).parent.parent / "docs/pictures/page.png"
GAME = ("--game", "oddshot", "--players", "Ann,Ben,Cleo,Dev,Eve", "--seed", "1")
MOVES = (6, 4, 1, 6, 2, "tap", 6, 4, 3, "tap", 4, 6, 6, "tap", 4)  # a die, or the button


def main() -> None:
    with TemporaryDirectory() as folder, chromium() as browser:
        running = Running(Path(folder), *GAME)
        try:
            visitor = Visitor(browser, width=1600, height=900)
            visitor.open(running.url)
            for move in MOVES:
                visitor.tap() if move == "tap" else visitor.throw(move)
            shot = Image.open(BytesIO(visitor.page.screenshot())).convert("RGB")
        finally:
            running.stop()
    PICTURE.parent.mkdir(exist_ok=True)
    shot.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(PICTURE, optimize=True)
    print(f"{PICTURE}: {PICTURE.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
