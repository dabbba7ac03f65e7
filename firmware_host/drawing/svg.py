"""Building SVG. Words only ever go in as an element's text, so they cannot become markup."""

import re
from xml.etree.ElementTree import Element, tostring

INK, PAPER, IVORY, FAINT = "#23262e", "#ffffff", "#fbf5e6", "#686c75"
RED, GREEN, GREY, SAND = "#cf3339", "#1c8752", "#b4b8bf", "#f1dfae"
# Light enough for a dark number, and each far from its neighbours.
SEAT_COLOURS = (
    *("#ffc93c", "#5cc8ff", "#ff8fb8", "#7fe08a", "#ff9950", "#bba2ff"),
    *("#4fe0d0", "#e4ee6a", "#f0a6f5", "#d2b48c", "#93aefc", "#e2e6ec"),
)
FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
NOT_IN_XML = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"  # not even when escaped

Point = tuple[float, float]


def element(tag: str, *children: Element, **attributes: str | float) -> Element:
    """`stroke_width=1` is written as stroke-width, and `class_` as class."""
    made = Element(tag)
    for name, value in attributes.items():
        written = value if isinstance(value, str) else number(value)
        made.set(name.strip("_").replace("_", "-"), written)
    made.extend(children)
    return made


def text(words: str, x: float, y: float, size: float, **attributes: str | float) -> Element:
    made = element("text", x=x, y=y, font_size=size, **attributes)
    made.text = words
    return made


def label(words: str, x: float, y: float, size: float, **attributes: str | float) -> Element:
    """Bold words whose capitals are centred on a point."""
    return text(
        words, x, y + 0.36 * size, size, text_anchor="middle", font_weight="bold", **attributes
    )


def moved(x: float, y: float, *children: Element, **attributes: str | float) -> Element:
    return element("g", *children, transform=f"translate({number(x)} {number(y)})", **attributes)


def seat_badge(seat: int, x: float, y: float, radius: float) -> Element:
    disc = element(
        "circle", r=radius, fill=SEAT_COLOURS[seat], stroke=INK, stroke_width=radius / 14
    )
    return moved(x, y, disc, label(str(seat + 1), 0, 0, 1.2 * radius, fill=INK))


def drawing(view: tuple[float, ...], *children: Element, **attributes: str | float) -> str:
    """A whole picture. `view` is its left, top, width and height."""
    root = element(
        "svg",
        *children,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=" ".join(map(number, view)),
        font_family=FONT,
        fill=INK,
        **attributes,
    )
    return re.sub(NOT_IN_XML, "\ufffd", tostring(root, encoding="unicode"))


def number(value: float) -> str:
    return f"{round(value, 2) + 0:g}"
