"""What a game adds to the paper kit. These are the defaults."""

from typing import Any

from firmware_host.drawing.score_sheet import score_sheet
from firmware_host.drawing.sheet import Column, Paper
from firmware_host.games.door.entry import GamePart
from firmware_host.language import tr

BLANK_ROWS = 20


class GamePaper(GamePart):
    field = "paper"

    def rules(self, column: Column, game: Any) -> None:
        """The body of its rules card."""
        column.section(tr("How to play"), *game.how_to_play())

    def credit(self) -> str:
        return ""

    def sheets(self, paper: Paper, game: Any) -> dict[str, list[str]]:
        """Any further sheets: the SVG of each page, by name. By default, a score sheet."""
        rows = [row.label for row in game.score_card(0)]
        rows = rows or [str(turn) for turn in range(1, BLANK_ROWS + 1)]
        sheet = score_sheet(paper, game.titled(), [*rows, tr("Total")])
        return {f"scores-{game.name}": sheet} if game.standing(0) else {}
