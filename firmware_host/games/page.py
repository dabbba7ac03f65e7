"""What a game adds to the table's big screen. These are the defaults."""

from typing import Any, TypedDict

from firmware_host.games.announcements import task
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Card
from firmware_host.screen.props import CLOCK_SHOWN
from firmware_host.table.view import Play


class Place(TypedDict):
    """Where a piece stands, in the board's own units."""

    x: float
    y: float
    lead: str  # an SVG path from there to its square


class GamePage:
    def progress(self, game: Any) -> list[str]:
        """A few words each on how far the game has got."""
        return []

    def sheet(self, game: Any) -> dict[str, dict[int, str]]:
        """More columns for the scores: under each heading, what each seat has."""
        return {}

    def board(self, game: Any) -> str | None:
        """SVG, with an element of class "piece" for each seat, and perhaps a "lead" path."""
        return None

    def pieces(self, game: Any, moving: Play | None) -> list[Place | None] | None:
        """Where on the board each seat's piece is. `moving` is a move still being shown."""
        return None

    def news(self, play: Play, game: Game) -> dict[str, Any]:
        """The one thing to look at: any of a title, dice, a card, and lines, the last large."""
        if isinstance(prompt := game.prompt(), Card):
            return {"card": prompt.text}
        if clock := play.clock:
            return {"card": f"{clock.seconds:.1f}" if clock.seconds < CLOCK_SHOWN else "?.?"}
        opening = game.how_to_play()[:1] if play.answer is None else ()
        return {"dice": play.faces, "lines": game.story() or opening or [task(game)]}
