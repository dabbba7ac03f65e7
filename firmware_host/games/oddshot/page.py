"""OddShot on the big screen: the board, the pieces, and the square being played out."""

from functools import lru_cache
from typing import Any

from firmware_host.drawing.svg import drawing, element, seat_badge
from firmware_host.games.oddshot import board_drawing
from firmware_host.games.oddshot.screens import walk
from firmware_host.games.page import GamePage
from firmware_host.language import language, tr
from firmware_host.rules.game import Game
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Board, Square
from firmware_host.rules.oddshot.party import Party
from firmware_host.rules.oddshot.race import OddShot
from firmware_host.rules.prompts import Card, Coin, Spin, Timer
from firmware_host.screen.props import CLOCK_SHOWN
from firmware_host.table.view import Play


class OddShotPage(GamePage):
    def progress(self, game: Party) -> list[str]:
        return [tr("last round")] if isinstance(game, OddShot) and game.last_round else []

    def board(self, game: Party) -> str | None:
        if not isinstance(game, OddShot):
            return None
        return _board(game.board, game.options.forfeit, len(game.seats), language())

    def pieces(self, game: Party, moving: Play | None) -> list[list[float] | None] | None:
        """They walk in step with those on the OLED."""
        if not isinstance(game, OddShot):
            return None
        progress = {seat: game.progress[seat] for seat in game.seats.playing}
        progress |= walk(moving, len(game.board))[0] if moving else {}
        places = board_drawing.piece_places(game.board, progress)
        seats = range(len(game.seats))
        return [[round(at, 1) for at in places[seat]] if seat in places else None for seat in seats]

    def news(self, play: Play, game: Game) -> dict[str, Any]:
        assert isinstance(game, Party)
        prompt, forfeit = game.prompt(), game.options.forfeit
        if not isinstance(prompt, Card | Coin | Spin | Timer):
            return super().news(play, game)
        news = {
            "title": wording.title(game.square, forfeit),
            "lines": [wording.effect(Square(game.square), forfeit)],
        }
        if clock := play.clock:
            news["card"] = f"{clock.seconds:.1f}" if clock.seconds < CLOCK_SHOWN else "?.?"
        return news | ({"card": prompt.text} if isinstance(prompt, Card) else {})


@lru_cache(maxsize=1)
def _board(ring: Board, forfeit: wording.Forfeit, players: int, _language: str) -> str:
    pieces = [
        element("g", seat_badge(seat, 0, 0, board_drawing.PIECE), class_="piece")
        for seat in range(players)
    ]
    view = (0, 0, board_drawing.WIDTH, board_drawing.HEIGHT)
    named = tr("The {name} board, a ring of {squares} squares", name=ring.name, squares=len(ring))
    squares = board_drawing.draw_board(ring, forfeit)
    return drawing(view, squares, *pieces, role="img", aria_label=named)
