"""The pointer's dial, for both the page and the printer. The servo's shaft is at (0, 0)."""

from itertools import pairwise
from math import cos, radians, sin
from xml.etree.ElementTree import Element

from firmware_host.drawing.svg import INK, IVORY, RED, Point, element, label, moved, seat_badge
from firmware_host.rules.seats import MAX_PLAYERS
from firmware_host.table.dial import Dial

RADIUS, SKIRT = 45.0, 12.0  # millimetres, as the enclosure expects
POINTER = 30.0
BADGES = 38.5  # from the shaft to their centres


def towards(angle: float, radius: float) -> Point:
    """Angles run clockwise from the left."""
    return -radius * cos(radians(angle)), -radius * sin(radians(angle))


def reach_below(dial: Dial) -> float:
    """Half a circle is enough for an ordinary servo; any other needs a whole one."""
    return SKIRT if dial.travel <= 180 else RADIUS


def seats_marked(dial: Dial, players: int) -> int:
    """A plain dial serves any number of players. Any other is drawn for one table."""
    return MAX_PLAYERS if dial.layout == "dial" and not dial.seat_angles else players


def draw_dial(dial: Dial, players: int) -> Element:
    angles = [dial.angle(seat, players) for seat in range(seats_marked(dial, players))]
    around = sorted(angle % 360 for angle in angles)
    closest = min(b - a for a, b in pairwise([*around, around[0] + 360]))
    badge = min(max(0.45 * BADGES * radians(closest), 1.5), 4.4)
    seats = [
        element(
            "g",
            _ray(angle, POINTER - 1, BADGES, INK, 0.4),
            seat_badge(seat, *towards(angle, BADGES), badge),
            class_="seat",
        )
        for seat, angle in enumerate(angles)
    ]
    marks = _mark("START", 0, side=-1), _mark("END", dial.travel, side=1)
    return element("g", _paper(dial), *marks, *seats)


def _paper(dial: Dial) -> Element:
    arc = f"A{RADIUS} {RADIUS} 0 0 1"
    below = f"v{SKIRT}H{-RADIUS}" if reach_below(dial) == SKIRT else f"{arc} {-RADIUS} 0"
    outline = f"M{-RADIUS} 0{arc} {RADIUS} 0{below}z"
    return element("path", d=outline, fill=IVORY, stroke=INK, stroke_width=0.25)


def _ray(angle: float, inner: float, outer: float, ink: str, width: float) -> Element:
    (x1, y1), (x2, y2) = towards(angle, inner), towards(angle, outer)
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=ink, stroke_width=width)


def _mark(name: str, angle: float, side: int) -> Element:
    """A line to calibrate on. Its name lies along it, upright, on the side away from the seats."""
    upright = (angle + 90) % 180 - 90
    words = element("g", label(name, 0, 0, 3.2, fill=RED), transform=f"rotate({upright:g})")
    line = _ray(angle, 16, RADIUS, RED, 0.6)
    return element("g", line, moved(*towards(angle + 7.5 * side, 24), words), class_="mark")
