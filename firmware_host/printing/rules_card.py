"""A page of rules for a game, in the game's own words and with the box's settings."""

from firmware_host.drawing.sheet import Column, Paper, sheet
from firmware_host.drawing.svg import FAINT
from firmware_host.games.door.paper import GamePaper
from firmware_host.language import tr
from firmware_host.rules.game import Game


def rules_card(paper: Paper, game: Game, own: GamePaper) -> str:
    column = Column(paper)
    who = (
        tr("For {least} to {most} adults")
        if game.for_adults
        else tr("For {least} to {most} players")
    )
    column.title(game.titled(), who.format(least=game.min_players, most=game.max_players))
    own.rules(column, game)
    button = tr(
        "Tap does the next thing. Hold opens the menu, which has undo and the scores. "
        "In a list, tap moves on and hold picks."
    )
    column.section(tr("The button"), button)
    column.y = paper.bottom - 7
    column.write(own.credit(), 3, fill=FAINT)
    return sheet(paper, *column.parts)
