"""OddShot's board, for both the page and the printer. Lengths are millimetres on paper."""

from math import ceil, cos, pi, sin
from xml.etree.ElementTree import Element

from firmware_host.drawing import lettering
from firmware_host.drawing.svg import (
    GREEN,
    GREY,
    INK,
    IVORY,
    PAPER,
    RED,
    SAND,
    Point,
    element,
    label,
    number,
)
from firmware_host.games.oddshot.line_icons import icon
from firmware_host.language import tr
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Board, Square
from firmware_host.rules.oddshot.wording import Forfeit

WIDTH, HEIGHT = 258.0, 172.0  # fits both A4 and Letter
CORNER = 58.0
# Depths, measured inwards from the board's edge.
SQUARES, GREY_TRACK = (2.0, 32.0), (32.0, 40.5)
MIDDLE = sum(SQUARES) / 2
SMALLEST_TITLED = 17.0  # a shorter square has room for its icon alone

ACROSS, DOWN = WIDTH - 2 * CORNER, HEIGHT - 2 * CORNER
BEND = (CORNER - MIDDLE) * pi / 2
LAP = 2 * (ACROSS + DOWN) + 4 * BEND


def point(along: float, depth: float) -> Point:
    """The place that lies `along` the ring, clockwise from the top's left end."""
    along %= LAP
    x, y, heading = CORNER, CORNER, 0.0
    for straight in (ACROSS, DOWN, ACROSS, DOWN):
        gone = min(along, straight)
        turned = min(along - gone, BEND)
        x, y = x + gone * cos(heading), y + gone * sin(heading)
        heading += turned / BEND * pi / 2
        along -= gone + turned
    return x + (CORNER - depth) * sin(heading), y - (CORNER - depth) * cos(heading)


def draw_board(board: Board, forfeit: Forfeit) -> Element:
    """The ring of squares and its grey track. The middle is left empty."""
    length = LAP / len(board)
    parts = [element("rect", width=WIDTH, height=HEIGHT, rx=CORNER, fill=IVORY, class_="mat")]
    for place, square in enumerate(board.squares):
        along = place * length
        fill, ink = colours(square)
        parts += [
            _cell(along, length, SQUARES, fill),
            _cell(along, length, GREY_TRACK, GREY),
            label(str(place), *point(along, sum(GREY_TRACK) / 2), min(3.8, 0.33 * length)),
            *_face(square, forfeit, along, length, ink),
        ]
    return element("g", *parts)


def colours(square: Square) -> tuple[str, str]:
    """Its ground, and its ink."""
    if square.colour:
        return RED if square.colour == "red" else INK, PAPER
    return (GREEN, PAPER) if square.kind == "start" else (SAND, INK)


def title(square: Square, forfeit: Forfeit) -> str:
    if square.text:
        return tr("HOUSE RULE") if square.sips else tr("DARE")
    return wording.title(square.kind, forfeit)


def _cell(along: float, length: float, depths: tuple[float, float], fill: str) -> Element:
    steps = ceil(length / 3)
    edge = [along + length * (step / steps - 0.5) for step in range(steps + 1)]
    corners = [point(at, depths[0]) for at in edge] + [point(at, depths[1]) for at in edge[::-1]]
    points = " ".join(f"{number(x)},{number(y)}" for x, y in corners)
    gap = min(0.9, length / 16)
    return element("polygon", points=points, fill=fill, stroke=IVORY, stroke_width=gap)


def _face(square: Square, forfeit: Forfeit, along: float, length: float, ink: str) -> list[Element]:
    x, y = point(along, MIDDLE)
    figure = f"{square.move:+}" if square.move else f"×{square.sips}" if square.sips > 1 else ""
    if length < SMALLEST_TITLED:
        note = [label(figure, *point(along, MIDDLE - 9.5), 0.36 * length, fill=ink)]
        return [icon(square, forfeit, x, y, 0.72 * length, ink), *(note if figure else [])]
    room = min(length, SQUARES[1] - SQUARES[0])
    words = f"{title(square, forfeit)} {figure}"
    lines, size = lettering.fit(words, 0.11 * room, 0.8 * room, most_lines=2)
    top = y + (0.27 if len(lines) == 1 else 0.2) * room
    return [
        icon(square, forfeit, x, y - 0.12 * room, 0.44 * room, ink),
        *(
            label(line, x, top + 1.1 * size * n, size, fill=ink, class_="name")
            for n, line in enumerate(lines)
        ),
    ]


def swatch(square: Square, forfeit: Forfeit, size: float) -> Element:
    """A small copy of a square, for a key."""
    fill, ink = colours(square)
    tile = element("rect", width=size, height=size, rx=size / 5, fill=fill)
    return element("g", tile, icon(square, forfeit, size / 2, size / 2, 0.7 * size, ink))


def one_of_each(board: Board) -> list[Square]:
    """For a key. Colours, distances and house rules belong to single squares, so they go."""
    kinds = dict.fromkeys(square.kind for square in board.squares[1:] if not square.text)
    ruled = [square for square in board.squares if square.text][:1]
    return [Square(kind) for kind in kinds] + [Square("drink", text=s.text) for s in ruled]
