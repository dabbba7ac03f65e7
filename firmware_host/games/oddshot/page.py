"""OddShot on the big screen: the board, the pieces, and the square being played out."""

from functools import lru_cache
from typing import Any

from firmware_host.drawing.svg import drawing
from firmware_host.games.door.page import Editor, GamePage, Place
from firmware_host.games.oddshot import board_drawing, pieces
from firmware_host.games.oddshot.in_language import board_name
from firmware_host.games.oddshot.screens import walk
from firmware_host.games.oddshot.settings import LEAD_INS
from firmware_host.language import language, tr
from firmware_host.rules.game import Game
from firmware_host.rules.news import Opened
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Board, Square
from firmware_host.rules.oddshot.party import Party
from firmware_host.rules.oddshot.race import OddShot
from firmware_host.rules.prompts import Card, Coin, Pick, Spin, Timer
from firmware_host.table.view import Play


class OddShotPage(GamePage):
    def editors(self) -> dict[str, Editor]:
        from firmware_host.games.oddshot.editors import BoardEditor, DeckEditor

        decks = {f"{Party.name}.{kind}": DeckEditor(words) for kind, words in LEAD_INS.items()}
        return {f"{Party.name}.board": BoardEditor(), **decks}

    def progress(self, game: Party) -> list[str]:
        return [tr("last round")] if isinstance(game, OddShot) and game.last_round else []

    def board(self, game: Party) -> str | None:
        if not isinstance(game, OddShot):
            return None
        return _board(game.board, game.options.forfeit, len(game.seats), language())

    def pieces(self, game: Party, moving: Play | None) -> list[Place | None] | None:
        """They walk in step with those on the OLED."""
        if not isinstance(game, OddShot):
            return None
        progress = {seat: game.progress[seat] for seat in game.seats.playing}
        progress |= walk(moving, len(game.board))[0] if moving else {}
        places = pieces.places(len(game.board), progress)
        return [places.get(seat) for seat in range(len(game.seats))]

    def news(self, play: Play, game: Game) -> dict[str, Any]:
        assert isinstance(game, Party)
        prompt, forfeit = game.prompt(), game.options.forfeit
        news, title = super().news(play, game), {"title": wording.title(game.square, forfeit)}
        match prompt:
            case Card():
                return news | title | {"lines": [wording.card_task(game.square, forfeit)]}
            case Timer() if play.clock and play.clock.pressed:
                return news | title | {"lines": [tr("Pressed. Wait for it…")]}
            case Timer(may_stop=False):
                return news | title | {"lines": [*game.story(), tr("The last time")]}
            case Coin() | Spin() | Timer() | Pick():
                effect = wording.effect(Square(game.square), forfeit)
                return news | title | {"dice": (), "lines": [effect]}
        return news | ({"notes": [wording.welcome(forfeit)]} if game.latest(Opened) else {})


@lru_cache(maxsize=1)
def _board(ring: Board, forfeit: wording.Forfeit, players: int, _language: str) -> str:
    name = board_name(ring)
    named = tr("The {name} board, a ring of {squares} squares", name=name, squares=len(ring))
    squares = board_drawing.draw_board(ring, forfeit)
    return drawing(pieces.VIEW, squares, *pieces.draw(players), role="img", aria_label=named)
