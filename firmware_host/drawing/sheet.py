"""A sheet of paper, true to size, with a ruler at its foot. Lengths are millimetres."""

from xml.etree.ElementTree import Element

from msgspec import Struct

from firmware_host.drawing import lettering
from firmware_host.drawing.svg import FAINT, INK, PAPER, RED, drawing, element, moved, number, text
from firmware_host.language import tr

MARGIN = 12.0
FOOT = 22.0
RULER = 100
BODY, SMALL = 4.7, 3.5  # sizes of type


class Paper(Struct, frozen=True):
    width: float
    height: float

    @property
    def sideways(self) -> "Paper":
        return Paper(self.height, self.width)

    @property
    def line(self) -> float:
        """The width between the margins."""
        return self.width - 2 * MARGIN

    @property
    def bottom(self) -> float:
        return self.height - FOOT


PAPERS = {"a4": Paper(210, 297), "letter": Paper(215.9, 279.4)}


class Column:
    """Things set one below another, from the top margin down."""

    def __init__(self, paper: Paper) -> None:
        self.width, self.y = paper.line, MARGIN
        self.parts: list[Element] = []

    def write(self, words: str, size: float, *, gap: float = 2, **style: str) -> None:
        self.place(*block(words, 0, size, self.width, **style), gap=gap)

    def title(self, words: str, about: str) -> None:
        self.write(words, 13, gap=0, font_weight="bold")
        self.write(about, 4.2, gap=5, fill=FAINT)

    def section(self, heading: str, *paragraphs: str) -> None:
        self.y += 3
        self.write(
            heading.upper(), 3.8, gap=1.2, font_weight="bold", fill=RED, letter_spacing="0.4"
        )
        for words in paragraphs:
            self.write(words, BODY, gap=1.2)

    def place(self, part: Element, height: float, *, gap: float = 2) -> None:
        self.parts.append(moved(MARGIN, self.y, part))
        self.y += height + gap


def block(words: str, x: float, size: float, room: float, **style: str) -> tuple[Element, float]:
    """Wrapped words, and their height."""
    lines = lettering.wrap(words, size, room)
    height = len(lines) * size * lettering.LEADING
    return element("g", *lettering.paragraph(lines, x, 0, size, **style)), height


def sheet(paper: Paper, *parts: Element) -> str:
    width, height = f"{number(paper.width)}mm", f"{number(paper.height)}mm"
    for_browsers = element("style")  # which would otherwise add margins, and shrink it
    for_browsers.text = f"@page {{ size: {width} {height}; margin: 0 }}"
    ground = element("rect", width=paper.width, height=paper.height, fill=PAPER)
    view = (0, 0, paper.width, paper.height)
    return drawing(view, for_browsers, ground, *parts, _foot(paper), width=width, height=height)


def _foot(paper: Paper) -> Element:
    ticks = "".join(f"M{at} 0v{-3 if at % 10 == 0 else -1.5}" for at in range(0, RULER + 1, 5))
    ruler = element("path", d=f"M0 0H{RULER}{ticks}", stroke=INK, stroke_width=0.25, id="ruler")
    check = tr('This ruler must measure {mm} mm. Print at 100%, not "fit to page".', mm=RULER)
    return moved(
        MARGIN,
        paper.height - 14,
        ruler,
        text(check, 0, 4.2, 2.9, fill=FAINT),
        text("tablebox", paper.line, 4.2, 4, text_anchor="end", font_weight="bold", fill=FAINT),
    )
