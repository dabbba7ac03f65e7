"""A die, for paper."""

from xml.etree.ElementTree import Element

from firmware_host.drawing.svg import INK, PAPER, RED, element, moved, number


def die(face: int, x: float, y: float, size: float) -> Element:
    """A die, centred on a point. Its centre spot is red, as on the page."""
    pairs = [(1, -1), (1, 1), (1, 0)][: face // 2]
    spots = [(side * dx, side * dy) for dx, dy in pairs for side in (1, -1)] + [(0, 0)] * (face % 2)
    edge = {"fill": PAPER, "stroke": INK, "stroke_width": number(size / 24)}
    body = element("rect", x=-size / 2, y=-size / 2, width=size, height=size, rx=size / 5, **edge)
    pips = [
        element("circle", cx=dx * size / 4, cy=dy * size / 4, r=size / 11, fill=INK if dx else RED)
        for dx, dy in spots
    ]
    return moved(x, y, body, *pips)
