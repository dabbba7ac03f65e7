"""Around the Spot on the big screen: a score sheet, round by round."""

from typing import Any

from firmware_host.games.door.page import GamePage
from firmware_host.language import tr, trn
from firmware_host.rules.around_the_spot import AroundTheSpot, RolledForPoints, RolledToStart
from firmware_host.rules.game import Game, dashed
from firmware_host.table.view import Play

ROUNDS_SHOWN = 6


class SpotPage(GamePage):
    def progress(self, game: AroundTheSpot) -> list[str]:
        if game.stage == "starter":
            return [tr("the highest roll starts")]
        if game.stage == "rounds":
            return [tr("how many rounds?")]
        return [
            tr("round {round} of {rounds}", round=game.round, rounds=game.rounds),
            trn("{n} roll left", "{n} rolls left", game.turn.rolls_left),
            *[tr("doubled")] * game.turn.doubled,
        ]

    def sheet(self, game: AroundTheSpot) -> dict[str, dict[int, str]]:
        """A turn under way trails off in dots."""
        if not game.rounds:
            return {tr("Opening roll"): {seat: str(total) for seat, total in game.bids}}
        first = max(game.round - ROUNDS_SHOWN, 0) + 1
        sheet = {
            str(number): {turn.seat: str(turn.score) for turn in game.sheet if turn.round == number}
            for number in range(first, min(first + ROUNDS_SHOWN, game.rounds + 1))
        }
        if game.stage == "turns":
            sheet[str(game.round)][game.seat] = f"{game.turn.score}…"
        return sheet

    def news(self, play: Play, game: Game) -> dict[str, Any]:
        assert isinstance(game, AroundTheSpot)
        match game.news:
            case [RolledToStart(seat, faces)]:
                worth = str(sum(faces))
            case [RolledForPoints(seat, faces) as rolled]:
                worth = rolled.worth(game.options)
            case _:
                return super().news(play, game)
        rolls = tr("{name} rolls {dice}", name=game.seats.names[seat], dice=dashed(faces))
        return {"dice": faces, "lines": [rolls, worth]}
