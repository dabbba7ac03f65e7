"""What a game adds to the paper kit. These are the defaults."""

from typing import Any

from firmware_host.drawing.sheet import Column, Paper
from firmware_host.language import tr


class GamePaper:
    def rules(self, column: Column, game: Any) -> None:
        """The body of its rules card."""
        column.section(tr("How to play"), *game.how_to_play())

    def credit(self) -> str:
        return ""

    def sheets(self, paper: Paper, game: Any) -> dict[str, list[str]]:
        """Any further sheets: the SVG of each page, by name."""
        return {}
