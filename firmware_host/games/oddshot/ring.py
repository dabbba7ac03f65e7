"""OddShot's ring, run round the edge of the screen so that the middle is free for words.

Each player is their seat number: lit on the main track, and unlit on the grey one. Players who
would cover each other stand side by side, and of a crowd, the mover and two more beside a count.
"""

from collections.abc import Mapping
from functools import cache, lru_cache

from PIL import Image, ImageDraw

from firmware_host.screen.canvas import STAGE, Canvas, Rect
from firmware_host.screen.font import TINY

CHIP_WIDTH, CHIP_HEIGHT = 9, 7
ABREAST = 3
INSIDE = Rect(CHIP_WIDTH + 2, CHIP_HEIGHT, STAGE.width - 2 * CHIP_WIDTH - 4, 40)

_ACROSS = [round(step * (STAGE.width - CHIP_WIDTH) / 12) for step in range(13)]
_DOWN = [round(step * (STAGE.height - CHIP_HEIGHT) / 6) for step in range(7)]
# Where a chip can stand, clockwise from the top left corner, which is the start.
PLACES = (
    *((x, 0) for x in _ACROSS[:-1]),
    *((_ACROSS[-1], y) for y in _DOWN[:-1]),
    *((x, _DOWN[-1]) for x in _ACROSS[:0:-1]),
    *((0, y) for y in _DOWN[:0:-1]),
)
_GREY_EDGE = [(x, y) for x in (0, CHIP_WIDTH - 1) for y in range(0, CHIP_HEIGHT, 2)]


def draw_ring(canvas: Canvas, squares: int, progress: Mapping[int, int], mover: int) -> None:
    ring = _track(squares).copy()
    crowds: dict[int, list[int]] = {}
    # The mover stands exactly; the rest give way, leaders first so that the order holds.
    for seat in sorted(progress, key=lambda seat: (seat != mover, -progress[seat])):
        crowds.setdefault(progress[seat], []).append(seat)
    taken: set[int] = set()
    for place, crowd in crowds.items():
        labels = [str(seat + 1) for seat in crowd]
        if len(labels) > ABREAST + 1:
            labels = [*labels[:ABREAST], f"+{len(labels) - ABREAST}"]
        wanted = round(place * len(PLACES) / squares)
        way = 1 if place > progress.get(mover, 0) else -1
        for label in labels:
            places = ((wanted + way * step) % len(PLACES) for step in range(len(PLACES)))
            taken.add(at := next(at for at in places if at not in taken))
            ring.paste(_chip(label, on_grey_track=place < 0), PLACES[at])
    canvas.stamp(ring, 0, 0)


@lru_cache(maxsize=1)
def _track(squares: int) -> Image.Image:
    image = Image.new("1", (STAGE.width, STAGE.height))
    pen = ImageDraw.Draw(image)
    for square in range(squares):
        at, part = divmod(square * len(PLACES), squares)
        (x, y), (next_x, next_y) = PLACES[at], PLACES[(at + 1) % len(PLACES)]
        x += CHIP_WIDTH // 2 + (next_x - x) * part // squares
        y += CHIP_HEIGHT // 2 + (next_y - y) * part // squares
        size = int(squares <= 50)
        pen.rectangle((x, y, x + size, y + size), 255)
    for x in range(0, CHIP_WIDTH - 1, 2):  # a chequered start
        for y in range(0, CHIP_HEIGHT - 1, 2):
            pen.rectangle((x, y, x + 1, y + 1), 0 if (x + y) % 4 else 255)
    return image


@cache
def _chip(label: str, *, on_grey_track: bool) -> Image.Image:
    paper, ink = (0, 255) if on_grey_track else (255, 0)
    image, digits = Image.new("1", (CHIP_WIDTH, CHIP_HEIGHT), paper), TINY.draw(label)
    if on_grey_track:
        ImageDraw.Draw(image).point(_GREY_EDGE, 255)
    image.paste(ink, ((CHIP_WIDTH - digits.width) // 2, 1), digits)
    return image
