"""The sheets that go on the table: the board, the dial and the coasters."""

from xml.etree.ElementTree import Element

from firmware_host.printing import board, lettering
from firmware_host.printing.dial import RADIUS, draw_dial, reach_below, seats_marked
from firmware_host.printing.icons import die
from firmware_host.printing.sheet import MARGIN, Column, Paper, sheet
from firmware_host.printing.svg import (
    FAINT,
    INK,
    IVORY,
    PAPER,
    RED,
    SEAT_COLOURS,
    element,
    label,
    moved,
    seat_badge,
    text,
)
from firmware_host.rules.oddshot.race import OddShot
from firmware_host.table.dial import Dial

COASTER, COUNTER, HORN = 39.5, 7.0, 4.5  # radii
COASTERS_A_SHEET = 6
KEY_COLUMNS, KEY_WIDTH = 5, 32.5


def board_sheet(paper: Paper, game: OddShot) -> str:
    paper, forfeit = paper.sideways, game.options.forfeit
    needs_key = board.LAP / len(game.board) < board.SMALLEST_TITLED
    middle = moved(board.WIDTH / 2, board.HEIGHT / 2 - 15 * needs_key, *_board_heading(game))
    parts = [board.draw_board(game.board, forfeit), middle]
    for place, square in enumerate(board.one_of_each(game.board) if needs_key else ()):
        row, column = divmod(place, KEY_COLUMNS)
        name = text(board.title(square, forfeit), 7.5, 3.9, 2.3, font_weight="bold")
        left = board.WIDTH / 2 + KEY_WIDTH * (column - KEY_COLUMNS / 2) + 2
        parts.append(moved(left, 102 + 7.5 * row, board.swatch(square, forfeit, 6.2), name))
    return sheet(paper, moved((paper.width - board.WIDTH) / 2, MARGIN, *parts))


def _board_heading(game: OddShot) -> list[Element]:
    [name], size = lettering.fit(f"{game.board.name} board", 4.2, 150, most_lines=1)
    parts = [label(game.title, 0, -17, 19), label(name, 0, -4.5, size, fill=FAINT)]
    for side, faces, words in ((-1, (1, 3, 5), "Odd: back"), (1, (2, 4, 6), "Even: forward")):
        parts += [die(face, side * 30 + 11 * n, 8, 9) for n, face in enumerate(faces, -1)]
        arrow = f"M{side * 50} 8h{side * 16}m{side * -4} -4l{side * 4} 4l{side * -4} 4"
        parts.append(element("path", d=arrow, fill="none", stroke=RED, stroke_width=1.4))
        parts.append(label(words, side * 30, 17, 4.2))
    behind = "The first full lap wins. Behind the start, stand on the grey track."
    return [*parts, text(behind, 0, 26, 3.6, text_anchor="middle", fill=FAINT)]


def dial_sheet(paper: Paper, dial: Dial, players: int) -> str:
    column = Column(paper)
    seats = seats_marked(dial, players)
    column.title("The pointer's dial", f"For {seats} seats and {dial.travel:g} degrees of travel.")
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
    column.write("1. Cut round the outline, and cut out the small circle.", 4.4)
    column.write("2. Stick it round the servo's shaft, with START on the left.", 4.4)
    column.write("3. On the box, pick Set up the box, then Calibrate.", 4.4)
    column.write("4. Nudge the pointer onto the red START line, then the red END line.", 4.4)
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
        label("SEAT", 0, -23, 3.6, fill=FAINT, letter_spacing=0.8),
        label(str(seat + 1), 0, -5, 34),
    ]
    if not name:
        return [*parts, element("path", d="M-19 20h38", stroke=FAINT, stroke_width=0.3)]
    lines, size = lettering.fit(name, 8, 44, most_lines=1)
    if size < 4:
        lines, size = lettering.fit(name, 3.6, 40, most_lines=3)
    return [*parts, *(label(line, 0, 15 + size * n, size) for n, line in enumerate(lines))]
