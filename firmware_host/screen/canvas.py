"""A frame being drawn. Text is fitted, wrapped or paged, so a screen cannot cut it off.

The canvas also notes the words on it, and how soon it will look different.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from math import inf
from typing import Literal

from msgspec import Struct
from PIL import Image, ImageChops

from firmware_host.screen.font import ANY_SIZE, NO_BREAK, SMALL, Font
from firmware_host.table.panel import HEIGHT as HEIGHT
from firmware_host.table.panel import WIDTH as WIDTH
from firmware_host.table.reveal import FRAME

PAGE_TIME = 4.0
MORE = " →"
SAME_ROW = 4  # pixels between the middles of words that are read as one row

Align = Literal["left", "centre", "right"]


class Rect(Struct, frozen=True):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle(self) -> int:
        return self.y + self.height // 2

    def rows(self, top: int, height: int | None = None) -> "Rect":
        return Rect(self.x, self.y + top, self.width, height or self.height - top)

    def inset(self, left: int, right: int = 0) -> "Rect":
        return Rect(self.x + left, self.y, self.width - left - right, self.height)


STAGE = Rect(0, 0, WIDTH, 54)  # all but the footer


class Frame(Struct, frozen=True):
    image: Image.Image
    words: tuple[str, ...]
    steady_for: float  # seconds until it changes by itself
    moving: bool  # an animation has yet to finish; turning pages do not count


class Canvas:
    def __init__(self, age: float) -> None:
        self._age = age
        self._image = Image.new("1", (WIDTH, HEIGHT))
        self._words: list[tuple[Rect, str]] = []
        self._steady_for, self._moving = inf, False

    def frame(self) -> Frame:
        rows: list[list[tuple[Rect, str]]] = []
        for box, text in sorted(self._words, key=lambda word: word[0].middle):
            if rows and box.middle - rows[-1][0][0].middle <= SAME_ROW:
                rows[-1].append((box, text))
            else:
                rows.append([(box, text)])
        in_order = (sorted(row, key=lambda word: word[0].x) for row in rows)
        words = tuple("  ".join(text for _, text in row) for row in in_order)
        return Frame(self._image, words, self._steady_for, self._moving)

    def animate(self, seconds: float = FRAME) -> None:
        """Ask for another frame this soon."""
        self._steady_for, self._moving = min(self._steady_for, seconds), True

    def during(self, age: float, end: float) -> bool:
        """Whether an animation is still running."""
        if age < end:
            self.animate(min(FRAME, end - age))
        return age < end

    def until(self, age: float, end: float) -> bool:
        """Whether a still picture is still up."""
        if age < end:
            self.animate(end - age)
        return age < end

    def page(self, pages: int) -> int:
        """Which of some pages is up. They take turns."""
        if pages > 1:
            self._steady_for = min(self._steady_for, PAGE_TIME - self._age % PAGE_TIME)
        return int(self._age / PAGE_TIME) % pages

    def note(self, words: str, box: Rect) -> None:
        """Put into the frame's words what a picture says."""
        self._words.append((box, words.replace(NO_BREAK, " ")))

    def stamp(self, shape: Image.Image, x: int, y: int) -> None:
        self._image.paste(255, (x, y), shape)

    def fill(self, box: Rect) -> None:
        self._image.paste(255, (box.x, box.y, box.right, box.bottom))

    def invert(self, box: Rect) -> None:
        area = (box.x, box.y, box.right, box.bottom)
        lit = Image.new("1", (box.width, box.height), 255)
        self._image.paste(ImageChops.logical_xor(self._image.crop(area), lit), area)

    def dotted(self, y: int) -> None:
        self.stamp(_DOTS, 0, y)

    def line(
        self, text: str, box: Rect, align: Align = "left", fonts: Sequence[Font] = ANY_SIZE
    ) -> Rect:
        """One line in the largest font that fits, shortened if none does. Returns where it went."""
        fonts = [font for font in fonts if font.height <= box.height]
        font = next((font for font in fonts if font.width(text) <= box.width), fonts[-1])
        text = font.shorten(text, box.width)
        spare = box.width - font.width(text)
        x = box.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        y = box.y + (box.height - font.height + 1) // 2
        place = Rect(x, y, font.width(text), font.height)
        if place.width:
            self.stamp(font.draw(text), x, y)
            self.note(text, place)
        return place

    def ends(self, left: str, right: str, box: Rect, fonts: Sequence[Font] = ANY_SIZE) -> None:
        """Two texts on one line. The right one is never shortened."""
        taken = self.line(right, box, "right", fonts).width
        self.line(left, box.inset(0, taken + 4 if taken else 0), "left", fonts)

    def paragraph(
        self, text: str, box: Rect, align: Align = "centre", fonts: Sequence[Font] = ANY_SIZE
    ) -> None:
        """Wrapped in the largest font that fits with whole words, or else paged."""
        font, pages = _set_in_pages(text, box.width, box.height, tuple(fonts), align == "centre")
        lines = pages[self.page(len(pages))]
        top = (box.height - len(lines) * font.height) // 2
        for row, line in enumerate(lines):
            self.line(line, box.rows(top + row * font.height, font.height), align, [font])


def first_fitting(width: int, *texts: str) -> str:
    """Of several ways to say something, the first that fits in small type, or else the last."""
    return next((text for text in texts if SMALL.width(text) <= width), texts[-1])


@lru_cache(maxsize=8)
def _set_in_pages(
    text: str, width: int, height: int, fonts: tuple[Font, ...], balanced: bool
) -> tuple[Font, list[list[str]]]:
    for font in fonts:
        lines, room = font.wrap(text, width), height // font.height
        widest = max(map(font.width, re.split("[ \n]", text)))
        if len(lines) <= room and widest <= width:
            # The narrowest measure that takes no more lines leaves no word alone on the last.
            measures = range(widest, width + 1) if balanced and lines[1:] else [width]
            fits = bisect_left(measures, True, key=lambda m: len(font.wrap(text, m)) <= len(lines))
            return font, [font.wrap(text, measures[fits])]
    lines = font.wrap(text, width - font.width(MORE) - 1)
    pages = [lines[first : first + room] for first in range(0, len(lines), room)]
    for page in pages[:-1]:
        page[-1] += MORE
    return font, pages


_DOTS = Image.frombytes("1", (WIDTH, 1), b"\x88" * (WIDTH // 8))
