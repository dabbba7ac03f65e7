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

from firmware_host.screen.font import ANY_SIZE, NO_BREAK, WIDE, Font, fonts_for, smallest
from firmware_host.screen.unifont import LEFT_TO_RIGHT_MARK
from firmware_host.table.match.reveal import FRAME
from firmware_host.table.panel import HEIGHT as HEIGHT
from firmware_host.table.panel import WIDTH as WIDTH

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


class Passage(Struct, frozen=True):
    """Text that has been broken into lines and pages for a box."""

    box: Rect
    font: Font
    pages: list[list[str]]
    align: Align
    is_whole: bool  # on one page


class Canvas:
    def __init__(self, age: float) -> None:
        self._age = age
        self._image = Image.new("1", (WIDTH, HEIGHT))
        self._words: list[tuple[Rect, str]] = []
        self._steady_for, self._moving = inf, False
        self.shows_choices = False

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
        self._words.append((box, words.replace(NO_BREAK, " ").replace(LEFT_TO_RIGHT_MARK, "")))

    def stamp(self, shape: Image.Image, x: int, y: int) -> None:
        self._image.paste(255, (x, y), shape)

    def fill(self, box: Rect) -> None:
        self._image.paste(255, (box.x, box.y, box.right, box.bottom))

    def clear(self, box: Rect) -> None:
        self._image.paste(0, (box.x, box.y, box.right, box.bottom))
        self._words = [word for word in self._words if not box.y <= word[0].middle < box.bottom]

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
        fonts = fonts_for(text, fonts, box.height)
        font = next((font for font in fonts if font.width(text) <= box.width), fonts[-1])
        return self._write(font.shorten(text, box.width), box, align, font)

    def ends(self, left: str, right: str, box: Rect, fonts: Sequence[Font] = ANY_SIZE) -> None:
        """Two texts on one line. The right one is never shortened."""
        room = max(box.width - smallest(left).width(left) - 4, smallest(right).width(right))
        taken = self.line(right, box.inset(max(box.width - room, 0)), "right", fonts).width
        self.line(left, box.inset(0, taken + 4 if taken else 0), "left", fonts)

    def paragraph(
        self,
        text: str,
        box: Rect,
        align: Align = "centre",
        fonts: Sequence[Font] = ANY_SIZE,
        rows: int = HEIGHT,
    ) -> None:
        """Wrapped in the largest font that fits with whole words, or else paged."""
        passage = typeset(text, box, tuple(fonts), rows, align)
        self.passage(passage, self.page(len(passage.pages)))

    def passage(self, passage: Passage, page: int = 0) -> None:
        box, font, lines = passage.box, passage.font, passage.pages[page]
        top = (box.height - len(lines) * font.height) // 2
        for row, line in enumerate(lines):
            self._write(line, box.rows(top + row * font.height, font.height), passage.align, font)

    def _write(self, text: str, box: Rect, align: Align, font: Font) -> Rect:
        spare = box.width - font.width(text)
        x = box.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        y = box.y + (box.height - font.height + 1) // 2
        place = Rect(x, y, font.width(text), font.height)
        if place.width:
            self.stamp(font.draw(text), x, y)
            self.note(text, place)
        return place


def first_fitting(width: int, *texts: str) -> str:
    """Of several ways to say something, the first that fits in small type, or else the last."""
    return next((text for text in texts if smallest(text).width(text) <= width), texts[-1])


@lru_cache(maxsize=32)
def typeset(
    text: str, box: Rect, fonts: tuple[Font, ...], rows: int, align: Align = "centre"
) -> Passage:
    """In the largest font that holds the text in so many rows, or else in pages of the smallest."""
    for font in fonts_for(text, fonts, box.height):
        room = max(min(box.height // font.height, rows), 1)
        # Chinese, Japanese and Thai have no spaces, so Unifont's smaller size may break anywhere.
        widest = max(map(font.width, re.split("[ \n]", text)))
        widest = min(widest, box.width) if font is WIDE else widest
        if widest <= box.width and len(lines := font.wrap(text, box.width)) <= room:
            if align == "centre" and lines[1:]:
                lines = _balanced(text, font, range(widest, box.width + 1), len(lines))
            return Passage(box, font, [lines], align, is_whole=True)
    lines = font.wrap(text, box.width - font.width(MORE) - 1)
    pages = [lines[first : first + room] for first in range(0, len(lines), room)]
    for page in pages[:-1]:
        page[-1] += MORE
    return Passage(box, font, pages, align, is_whole=False)


def _balanced(text: str, font: Font, measures: range, lines: int) -> list[str]:
    """The narrowest measure that takes no more lines leaves no word alone on the last."""
    fits = bisect_left(measures, True, key=lambda measure: len(font.wrap(text, measure)) <= lines)
    return font.wrap(text, measures[fits])


_DOTS = Image.frombytes("1", (WIDTH, 1), b"\x88" * (WIDTH // 8))
