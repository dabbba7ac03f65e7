"""The sheets that go on the table: the dial and the coasters."""

from xml.etree.ElementTree import Element

from firmware_host.drawing import lettering
from firmware_host.drawing.dial import RADIUS, draw_dial, reach_below, seats_marked
from firmware_host.drawing.sheet import MARGIN, Column, Paper, sheet
from firmware_host.drawing.svg import (
    FAINT,
    INK,
    IVORY,
    PAPER,
    SEAT_COLOURS,
    element,
    label,
    moved,
    seat_badge,
)
from firmware_host.language import tr
from firmware_host.table.dial import Dial

COASTER, COUNTER, HORN = 39.5, 7.0, 4.5  # radii
COASTERS_A_SHEET = 6


def dial_sheet(paper: Paper, dial: Dial, players: int) -> str:
    column = Column(paper)
    seats = seats_marked(dial, players)
    column.title(
        tr("The pointer's dial"),
        tr(
            "For {seats} seats and {travel} degrees of travel.",
            seats=seats,
            travel=format(dial.travel, "g"),
        ),
    )
    hole = element(
        "path",
        d=f"M{-HORN} 0a{HORN} {HORN} 0 1 0 {2 * HORN} 0a{HORN} {HORN} 0 1 0 {-2 * HORN} 0"
        "M-1.5 0h3M0-1.5v3",
        fill=PAPER,
        stroke=INK,
        stroke_width=0.25,
    )
    drawn = moved(paper.line / 2, RADIUS + 8, draw_dial(dial, players), hole, id="dial")
    column.place(drawn, RADIUS + reach_below(dial) + 8, gap=14)
    column.write(tr("1. Cut round the outline, and cut out the small circle."), 4.4)
    column.write(tr("2. Stick it round the servo's shaft, with START on the left."), 4.4)
    column.write(tr("3. On the box, pick Set up the box, then Calibrate."), 4.4)
    column.write(tr("4. Nudge the pointer onto the red START line, then the red END line."), 4.4)
    return sheet(paper, *column.parts)


def coaster_sheets(paper: Paper, names: list[str]) -> list[str]:
    """A coaster and a counter for each seat. A seat with no name gets a line to write on."""
    step = 2 * COASTER + 2
    coasters = []
    for seat, name in enumerate(names):
        row, column = divmod(seat % COASTERS_A_SHEET, 2)
        x = paper.width / 2 + (column - 0.5) * (paper.line / 2 + 4)
        counter = seat_badge(seat, (1 - 2 * column) * (COASTER + 1), COASTER - 5, COUNTER)
        coasters.append(moved(x, MARGIN + COASTER + step * row, *_coaster(seat, name), counter))
    firsts = range(0, len(names), COASTERS_A_SHEET)
    return [sheet(paper, *coasters[first : first + COASTERS_A_SHEET]) for first in firsts]


def _coaster(seat: int, name: str) -> list[Element]:
    parts = [
        element("circle", r=COASTER, fill=SEAT_COLOURS[seat], stroke=INK, stroke_width=0.25),
        element("circle", r=COASTER - 7, fill=IVORY),
        label(tr("SEAT"), 0, -23, 3.6, fill=FAINT, letter_spacing=0.8),
        label(str(seat + 1), 0, -5, 34),
    ]
    if not name:
        return [*parts, element("path", d="M-19 20h38", stroke=FAINT, stroke_width=0.3)]
    lines, size = lettering.fit(name, 8, 44, most_lines=1)
    if size < 4:
        lines, size = lettering.fit(name, 3.6, 40, most_lines=3)
    return [*parts, *(label(line, 0, 15 + size * n, size) for n, line in enumerate(lines))]
