"""OddShot for owners of its real board: the box rolls and runs side games, and tracks no one."""

from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.language import tr, translatable
from firmware_host.rules.answers import Picked, Reply, Rolled
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Kind
from firmware_host.rules.oddshot.events import Landed, Moved, RollsAgain
from firmware_host.rules.oddshot.party import Party, PartyOptions
from firmware_host.rules.oddshot.race import steps_for
from firmware_host.rules.prompts import Pick, Prompt
from firmware_host.rules.seats import Seats

LABELS: dict[Kind, str] = {
    "spin": translatable("Spin"),
    "heads_or_tails": translatable("Coin"),
    "chug": translatable("Timer"),
    "never_have_i_ever": translatable("Never have I ever"),
    "most_likely": translatable("Most likely to"),
}


class OwnBoard(Party, frozen=True, kw_only=True):
    kind: ClassVar[str] = "own_board"
    options_type: ClassVar[type[Struct]] = PartyOptions

    roller: int | None = None  # whose square the side games belong to
    waiting: int | None = None  # whose roll a side game has put off

    @classmethod
    def start(cls, seats: Seats, options: PartyOptions) -> Self:
        return cls(seats=seats, options=options, decks=options.decks, sips=(0,) * len(seats))

    def prompt(self) -> Prompt:
        if self.stage == "pick":
            return Pick(self.seat, self.seats.playing, tr("Who won?"))
        return super().prompt()

    def advance(self, reply: Reply) -> Self:
        match reply:
            case Rolled((face,)):
                moved = Moved(self.seat, steps_for(face), "roll")
                return replace(self, roller=self.seat).tell(moved).end_turn()
            case Picked(int(seat)) if self.stage == "pick":
                return self.won_by((seat,))
        return super().advance(reply)

    def standing(self, seat: int) -> dict[str, int]:
        return {}

    def extras(self) -> dict[str, str]:
        if self.stage != "roll":
            return {"no_winner": tr("Nobody has won yet")} if self.stage == "pick" else {}
        side_games = {str(kind): tr(label) for kind, label in LABELS.items()}
        return side_games | {"again": tr("Roll again"), "winner": tr("We have a winner")}

    def grant(self, extra: str) -> Self:
        if extra in ("winner", "no_winner"):
            return replace(self, stage="pick" if extra == "winner" else "roll")
        game = replace(self, seat=self.roller if self.roller in self.seats.playing else self.seat)
        if extra == "again":
            return game.tell(RollsAgain())
        square = next(kind for kind in LABELS if kind == extra)
        return replace(game, waiting=self.seat).tell(Landed(square)).open_side_game(square)

    def end_turn(self) -> Self:
        game = replace(super().end_turn(), waiting=None)
        return replace(game, seat=self.waiting) if self.waiting in self.seats.playing else game

    def how_to_play(self) -> tuple[str, ...]:
        return (
            tr("Tap to roll, then move your own piece: even is clockwise, odd is the other way."),
            tr("When a square needs the spin, coin, timer or a card, hold for the menu."),
            wording.welcome(self.options.forfeit),
        )
