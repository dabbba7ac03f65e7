"""The pieces on the big screen. They stand beside the ring, so that they hide no square.

Those past the start line up round the outside, and those behind it along the grey track. Where
there is a crowd they make room for each other, and a lead ties each one to its square.
"""

from math import ceil, pi
from statistics import fmean
from xml.etree.ElementTree import Element

from firmware_host.drawing.svg import INK, SEAT_COLOURS, element, label, number
from firmware_host.games.door.page import Place
from firmware_host.games.oddshot import board_drawing as ring

RADIUS, FIGURE = 7.4, 11.4  # the number is 14 px high on a phone
APART = 2.15 * RADIUS  # along a lane, which leaves enough in its tightest bend
MARGIN = 2 * RADIUS + 1.5
VIEW = (-MARGIN, -MARGIN, ring.WIDTH + 2 * MARGIN, ring.HEIGHT + 2 * MARGIN)
# Depths of a lane, of the line that its leads run along, and of where they end.
OUTSIDE = (-RADIUS - 1.2, 0.4, ring.SQUARES[0] + 2)
BEHIND = (ring.SQUARES[1] + RADIUS + 2.6, ring.SQUARES[1] + 1.2, ring.SQUARES[1] - 1)


def draw(players: int) -> list[Element]:
    leads = [element("path", class_="lead", stroke=SEAT_COLOURS[seat]) for seat in range(players)]
    return leads + [
        element(
            "g",
            element("circle", r=RADIUS, fill=SEAT_COLOURS[seat], stroke=INK, stroke_width=0.4),
            label(str(seat + 1), 0, 0, FIGURE, letter_spacing=-0.8 * (seat > 8)),
            class_="piece",
        )
        for seat in range(players)
    ]


def places(squares: int, progress: dict[int, int]) -> dict[int, Place]:
    found = {}
    for is_behind, (lane, rail, tip) in ((False, OUTSIDE), (True, BEHIND)):
        seats = [seat for seat, steps in progress.items() if (steps < 0) == is_behind]
        homes = {seat: progress[seat] % squares * ring.LAP / squares for seat in seats}
        wanted = {seat: _between_lanes(at, ring.MIDDLE, lane) for seat, at in homes.items()}
        for seat, shift in _shifts(wanted, _lap(lane)).items():
            along = homes[seat]
            shift = _between_lanes(wanted[seat] + shift, lane, ring.MIDDLE) - along
            steps = ceil(abs(shift) / 4) or 1
            way = [ring.point(along + shift * step / steps, rail) for step in range(steps + 1)]
            x, y = ring.point(along + shift, lane)
            corners = (
                f"{number(x)} {number(y)}" for x, y in (ring.point(along, tip), *way, (x, y))
            )
            found[seat] = Place(x=round(x, 1), y=round(y, 1), lead="M" + " ".join(corners))
    return found


def _lap(depth: float) -> float:
    return ring.LAP + 2 * pi * (ring.MIDDLE - depth)


def _between_lanes(along: float, depth: float, to_depth: float) -> float:
    """The same place, measured along the lane at another depth. Only their bends differ."""
    laps, along = divmod(along, _lap(depth))
    gone = laps * _lap(to_depth)
    bend, to_bend = ((ring.CORNER - at) * pi / 2 for at in (depth, to_depth))
    for straight in (ring.ACROSS, ring.DOWN) * 2:
        for length, to_length in ((straight, straight), (bend, to_bend)):
            gone += min(max(along / length, 0), 1) * to_length
            along -= length
    return gone


def _shifts(wanted: dict[int, float], lap: float) -> dict[int, float]:
    """How far each must move to be APART. A row that forms is centred on where its pieces want."""
    rows = [[(at, seat)] for at, seat in sorted((at, seat) for seat, at in wanted.items())]

    def first(row: list[tuple[float, int]]) -> float:
        return fmean(at for at, _ in row) - APART * (len(row) - 1) / 2

    index = 0
    while len(rows) > 1 and index < len(rows):
        row, after = rows[index], (index + 1) % len(rows)
        ahead = [(at + (0 if after else lap), seat) for at, seat in rows[after]]
        if first(row) + APART * len(row) > first(ahead):
            row += ahead
            del rows[after]
            index = 0
        else:
            index += 1
    return {
        seat: first(row) + APART * rank - at for row in rows for rank, (at, seat) in enumerate(row)
    }
