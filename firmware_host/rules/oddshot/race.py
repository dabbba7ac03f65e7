"""OddShot on the box's own board: even rolls go forward, odd rolls back, and one lap wins.

Progress is a signed count of squares from the start. docs/rules.md gives the rulings.
"""

from typing import ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.language import tr
from firmware_host.rules.answers import Picked, Reply, Rolled
from firmware_host.rules.game import LAST_ROUND, with_item
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Board, Colour, Kind, Square
from firmware_host.rules.oddshot.events import (
    HouseRule,
    Landed,
    LastRoundCalled,
    Moved,
    NobodyCursed,
    Rested,
    RollsAgain,
)
from firmware_host.rules.oddshot.party import SIDE_GAMES, Party, PartyOptions
from firmware_host.rules.prompts import Pick, Prompt
from firmware_host.rules.seats import Seats

PUSHES: dict[Kind, int] = {"best_friends": 2, "who_come_back": -4}
SKULLS: dict[Kind, Colour] = {"red_skull": "red", "black_skull": "black"}


class OddShotOptions(PartyOptions, frozen=True, kw_only=True):
    board: Board


def steps_for(face: int) -> int:
    return face if face % 2 == 0 else -face


def progress_after(progress: int, steps: int, squares: int) -> int:
    """A lap forward stops at the finish; a lap backwards is forgiven."""
    progress += steps
    return min(progress, squares) if progress > -squares else -(-progress % squares)


class OddShot(Party, frozen=True, kw_only=True):
    kind: ClassVar[str] = "oddshot"
    options_type: ClassVar[type[Struct]] = OddShotOptions

    options: OddShotOptions
    progress: tuple[int, ...]
    last_round: bool = False

    @classmethod
    def start(cls, seats: Seats, options: OddShotOptions) -> Self:
        zeros = (0,) * len(seats)
        return cls(seats=seats, options=options, decks=options.decks, sips=zeros, progress=zeros)

    @property
    def board(self) -> Board:
        return self.options.board

    def to_go(self, seat: int) -> int:
        return len(self.board) - self.progress[seat]

    def prompt(self) -> Prompt:
        if self.stage != "pick":
            return super().prompt()
        steps = PUSHES[self.square]
        question = tr("Who moves {steps} forward?") if steps > 0 else tr("Who moves {steps} back?")
        return Pick(self.seat, self.seats.others(self.seat), question.format(steps=abs(steps)))

    def advance(self, reply: Reply) -> Self:
        match reply:
            case Rolled((face,)):
                game = self._move(self.seat, steps_for(face), "roll")
                return game if game.winners else game._land(face)
            case Picked(int(seat)) if self.stage == "pick":
                return self._push(seat)
        return super().advance(reply)

    def standing(self, seat: int) -> dict[str, int]:
        return {"progress": self.progress[seat], "sips": self.sips[seat]}

    def scoreline(self, seat: int) -> dict[str, int]:
        forfeits = tr("sips") if self.options.forfeit == "sips" else tr("points")
        return {tr("to go"): self.to_go(seat), forfeits: self.sips[seat]}

    def add_player(self) -> Self:
        return replace(super().add_player(), progress=(*self.progress, 0))

    def extras(self) -> dict[str, str]:
        return {} if self.last_round else {LAST_ROUND: tr("Finish this round")}

    def grant(self, extra: str) -> Self:
        return replace(self, last_round=True).tell(LastRoundCalled())

    def how_to_play(self) -> tuple[str, ...]:
        forfeit = self.options.forfeit
        kinds = dict.fromkeys(square.kind for square in self.board.squares[1:])
        return (
            tr("Even rolls move you forward, odd rolls back. The first full lap wins."),
            " ".join([tr("The box tells you what each square does."), wording.welcome(forfeit)]),
            *(f"{wording.title(k, forfeit)}\n{wording.effect(Square(k), forfeit)}" for k in kinds),
        )

    def end_turn(self) -> Self:
        if self.winners:
            return self
        if self.last_round and self.seats.ends_round(self.seat, self.first):
            return self.won_by(self.leaders())
        return super().end_turn()

    def _land(self, face: int) -> Self:
        seat = self.seat
        square = self.board.square_at(self.progress[seat])
        game = replace(self, square=square.kind).tell(Landed(square.kind, not square.sips))
        match square.kind:
            case "start" | "life":
                game = game.tell(Rested(square.kind))
            case "drink":
                game = game.sip([seat], square.sips) if square.sips else game
                rule = HouseRule(self.naming_others(square.text, face + sum(self.progress)))
                game = game.tell(rule) if square.text else game
            case "god":
                game = game.sip([seat], face)
            case "cannon":
                game = game.sip([seat], 2)._move(seat, square.move, "cannon")
            case "drink_2_and_play":
                return game.sip([seat], 2).tell(RollsAgain())
            case kind if kind in SKULLS:
                game = game._curse(SKULLS[kind])
            case kind if kind in PUSHES:
                others = self.seats.others(seat)
                return game._push(others[0]) if len(others) == 1 else replace(game, stage="pick")
            case kind if kind in SIDE_GAMES:
                return game.open_side_game(kind)
        return game.end_turn()

    def _curse(self, colour: Colour) -> Self:
        cursed = [
            seat
            for seat in self.seats.playing
            if self.board.square_at(self.progress[seat]).colour == colour
        ]
        return self.sip(cursed, 1) if cursed else self.tell(NobodyCursed(colour))

    def _push(self, seat: int) -> Self:
        return self._move(seat, PUSHES[self.square], "push").end_turn()

    def _move(self, seat: int, steps: int, by: Literal["roll", "cannon", "push"]) -> Self:
        start = self.progress[seat]
        end = progress_after(start, steps, len(self.board))
        game = replace(self, progress=with_item(self.progress, seat, end))
        game = game.tell(Moved(seat, steps, by, start))
        return game.won_by((seat,)) if end == len(self.board) else game
