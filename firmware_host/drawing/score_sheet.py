"""A score sheet: a row for each heading, and a column for each player to write in."""

from collections.abc import Sequence

from firmware_host.drawing import lettering
from firmware_host.drawing.sheet import BODY, Column, Paper, sheet
from firmware_host.drawing.svg import FAINT, element, text
from firmware_host.language import tr

PLAYERS = 6
HEADINGS_WIDTH = 54.0
ROWS_A_PAGE = 22
HIGHEST_ROW = 13.0


def score_sheet(paper: Paper, title: str, headings: Sequence[str]) -> list[str]:
    tops = range(0, len(headings), ROWS_A_PAGE)
    return [_page(paper, title, [tr("Name"), *headings[top : top + ROWS_A_PAGE]]) for top in tops]


def _page(paper: Paper, title: str, headings: Sequence[str]) -> str:
    column = Column(paper)
    column.title(title, tr("Score sheet"))
    height = min((paper.bottom - column.y) / len(headings), HIGHEST_ROW)
    width = (column.width - HEADINGS_WIDTH) / PLAYERS
    lines = f"M0 0H{column.width:g}M0 {height:.2f}H{column.width:g}M0 0V{height:.2f}"
    lines += "".join(
        f"M{HEADINGS_WIDTH + width * n:.2f} 0V{height:.2f}" for n in range(PLAYERS + 1)
    )
    for heading in headings:
        size = min(BODY, BODY * (HEADINGS_WIDTH - 4) / max(lettering.width(heading, BODY), 1))
        grid = element("path", d=lines, stroke=FAINT, stroke_width=0.25)
        column.place(
            element("g", grid, text(heading, 2, height / 2 + size / 3, size)), height, gap=0
        )
    return sheet(paper, *column.parts)
