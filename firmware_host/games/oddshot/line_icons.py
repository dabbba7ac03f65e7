"""Our own line icons, one for each kind of square, drawn on a grid of 24 by 24."""

from xml.etree.ElementTree import Element

from firmware_host.drawing.svg import INK, PAPER, RED, element, moved, number
from firmware_host.rules.oddshot.board import Kind, Square
from firmware_host.rules.oddshot.wording import Forfeit

GRID = 24


def _circle(x: float, y: float, radius: float) -> str:
    half = f"a{radius} {radius} 0 1 0 "
    return f"M{x - radius:g} {y}{half}{2 * radius} 0{half}{-2 * radius} 0"


def _dots(*points: tuple[float, float]) -> str:
    return "".join(_circle(x, y, 0.3) for x, y in points)


SKULL = (
    "M12 2C6.5 2 3 5.5 3 10.5c0 3 1.5 5 4 6V22h10v-5.5c2.5-1 4-3 4-6C21 5.5 17.5 2 12 2z"
    f"M10.3 22v-3M13.7 22v-3M12 14.5v.6{_circle(8.3, 10.5, 1.1)}{_circle(15.7, 10.5, 1.1)}"
)
ICONS: dict[Kind, str] = {
    "start": "M5 22V2.5M5 4c5-3 9 3 15 0v10c-6 3-10-3-15 0",
    "drink": "M5 3h14l-2 18H7zM5.8 9.5c4-2.5 8 2.5 12.4 0" + _dots((10.5, 14), (13.5, 17)),
    "god": "M11 2h7l-4 7h5.5L8 22l2.5-9H5.5z",
    "best_friends": _circle(7, 8, 3)
    + _circle(17, 8, 3)
    + "M1.5 20c0-8 10.5-8 10.5 0 0-8 10.5-8 10.5 0z",
    "who_come_back": "M2 9l7-6.5V6.5c8 0 13 4 13 14.5-2.5-7-6-9.5-13-9.5v4z",
    "heads_or_tails": _circle(10, 12, 8.5)
    + "M14 3.7c11 1.5 11 15.1 0 16.6M7.3 8.5v7m5.4-7v7m-5.4-3.5h5.4",
    "drink_2_and_play": "M21.5 13A9.5 9.5 0 1 1 19.5 6M20.5 2v4.7h-4.7"
    "M9 9.8c.5-3.3 6-3 6 .2 0 2-4 3.7-6 6.5h6.3",
    "never_have_i_ever": "M5 3h14q3 0 3 3v8q0 3-3 3h-8l-5 4.5V17H5q-3 0-3-3V6q0-3 3-3z"
    "M9 7l6 6m0-6-6 6",
    "red_skull": SKULL,
    "black_skull": SKULL,
    "spin": _circle(12, 12, 10) + "M17 7l-3.2 8.2-1.3-3.7-3.7-1.3zM12.5 11.5 7.5 16.5",
    "life": "M12 21C5 16 2 12.5 2 8.5 2 3 9.5 1.5 12 7c2.5-5.5 10-4 10 1.5 0 4-3 7.5-10 12.5z",
    "cannon": _circle(9.5, 17.5, 4)
    + "M5.5 17C1 17 .5 11 4.5 9.5L18 4.5l2.3 5.5-7.3 5M17.4 3.2l3.5 8.2"
    + _dots((9.5, 17.5)),
    "most_likely": "M2 10.5h2.5L9 5.5c2-1 3 1 1.5 3.5h10c2.3 0 2.3 3.4 0 3.4H14"
    "c2 .6 2 3-.3 3.3 1.6 1 1 3.3-1 3.3H7l-2.5-1H2z",
    "chug": "M5 2.5h14M5 21.5h14M7 2.5c0 6 1.5 7 4 9.5-2.5 2.5-4 3.5-4 9.5"
    "M17 2.5c0 6-1.5 7-4 9.5 2.5 2.5 4 3.5 4 9.5M10 19l2-2 2 2z",
}
PENALTY = "M12 3l10 17.5H2zM12 9.5v4.5" + _dots((12, 17.2))
HOUSE_RULE = "M2 12 12 3l10 9M5 9.5V21h14V9.5M10 21v-6.5h4V21"
FILLS: dict[Kind, str] = {"red_skull": RED, "black_skull": INK}


def icon(square: Square, forfeit: Forfeit, x: float, y: float, size: float, ink: str) -> Element:
    """The square's icon, centred on a point."""
    outline = ICONS[square.kind]
    if square.text:
        outline = HOUSE_RULE
    elif square.kind == "drink" and forfeit == "points":
        outline = PENALTY
    path = element(
        "path",
        d=outline,
        transform=f"scale({number(size / GRID)})",
        fill=FILLS.get(square.kind, "none"),
        stroke=PAPER if square.kind in FILLS else ink,
        stroke_width=1.7,
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return moved(x - size / 2, y - size / 2, path)
