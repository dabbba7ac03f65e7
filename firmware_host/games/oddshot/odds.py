"""How long OddShot lasts on a board, and how much is drunk."""

from pathlib import Path
from random import Random

from msgspec.structs import asdict, replace

from firmware_host.errors import BadInput
from firmware_host.games.door.odds import GameOdds, OddsReport, OddsRequest
from firmware_host.games.oddshot.boards import load_board
from firmware_host.rules.answers import Picked, Reply
from firmware_host.rules.oddshot.race import PUSHES, OddShot, OddShotOptions
from firmware_host.rules.oddshot.winnable import can_be_won
from firmware_host.rules.prompts import Pick


class OddShotOdds(GameOdds):
    takes = (*GameOdds.takes, "board")

    def report(self, request: OddsRequest) -> OddsReport:
        options = asdict(request.options)
        if request.board is not None:
            options["board"] = load_board(request.board, Path())
        if (board := options.get("board")) is None:
            raise BadInput(
                "With own_board = true the box does not know your board. "
                "Give --board, with a file that describes it or with classic."
            )
        if not can_be_won(board):
            raise BadInput(f"Nobody can finish the board {board.name}. Weaken its cannons.")
        report = super().report(replace(request, rules=OddShot, options=OddShotOptions(**options)))
        return replace(report, figures={"board": board.name} | report.figures)

    def heading(self, game: OddShot) -> str:
        return f"{game.title} on {game.board.name} ({len(game.board)} squares)"

    def tallies(self, game: OddShot, seat: int) -> dict[str, int]:
        return {"sips": game.sips[seat]}

    def title(self, game: OddShot, tally: str) -> str:
        return f"{game.options.forfeit.capitalize()} each"

    def ends_a_turn(self, before: OddShot, after: OddShot) -> bool:
        return before.stage == "roll"  # a turn is one roll, even if the same player has another

    def choice(self, game: OddShot, luck: Random) -> Reply:
        """Plays as rivals do: pushing the leader back and the last one forward."""
        pick = game.prompt()
        assert isinstance(pick, Pick)
        if game.stage != "pick":
            return Picked(luck.choice(pick.among))
        choose = min if PUSHES[game.square] > 0 else max
        return Picked(choose(luck.sample(pick.among, len(pick.among)), key=game.figure))
