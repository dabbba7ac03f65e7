"""Around the Spot: three dice, and only the faces with a centre spot score.

The stages run one way: `starter` (the roll-off), `rounds` (the starter rolls for the length of
the game), `turns`, `over`. docs/rules.md gives the rulings.
"""

from typing import ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.language import tr, translatable, trn
from firmware_host.rules.answers import Reply, Rolled
from firmware_host.rules.game import Game, Record, dashed, with_item
from firmware_host.rules.news import Event, Opened
from firmware_host.rules.prompts import Over, Prompt, Roll
from firmware_host.rules.seats import Seats

DICE = 3
ROLLS = 3
POINTS = {"table": {1: 1, 3: 2, 5: 4}, "face": {1: 1, 3: 3, 5: 5}}
SHEET_TURNS = 144  # twelve rounds for a full table; an endless game must not grow


class SpotOptions(Struct, frozen=True):
    scoring: Literal["table", "face"] = "table"
    extra_roll: Literal["odd", "every"] = "odd"
    rounds: Literal["die"] | int = "die"

    def points(self, face: int) -> int:
        return POINTS[self.scoring].get(face, 0)


def is_even_triple(faces: tuple[int, ...]) -> bool:
    return faces[0] % 2 == 0 and faces == faces[:1] * DICE


class Turn(Struct, frozen=True):
    points: int = 0
    rolls_left: int = ROLLS
    doubled: bool = False

    @property
    def finished(self) -> bool:
        return self.rolls_left == 0

    @property
    def score(self) -> int:
        return self.points * (2 if self.doubled else 1)

    def after(self, faces: tuple[int, ...], options: SpotOptions) -> "Turn":
        if not is_even_triple(faces):
            points = sum(map(options.points, faces))
            return Turn(self.points + points, self.rolls_left - 1, self.doubled)
        earns_roll = not self.doubled or options.extra_roll == "every"
        return Turn(self.points, self.rolls_left - 1 + earns_roll, not self.doubled)


def _roll_told(game: Game, seat: int, faces: tuple[int, ...], worth: str) -> str:
    name = game.seats.names[seat]
    return tr("{name} rolls {dice}: {worth}", name=name, dice=dashed(faces), worth=worth)


class RolledToStart(Event, frozen=True):
    seat: int
    faces: tuple[int, ...]

    def told(self, game: Game) -> str:
        return _roll_told(game, self.seat, self.faces, str(sum(self.faces)))


class Tied(Event, frozen=True):
    seats: tuple[int, ...]

    def told(self, game: Game) -> str:
        return tr("{names} tie, and roll again", names=game.seats.listed(self.seats))


class RolledForRounds(Event, frozen=True):
    seat: int
    faces: tuple[int, ...]

    def told(self, game: Game) -> str:
        name = game.seats.names[self.seat]
        return trn("{name} rolls {n} round", "{name} rolls {n} rounds", self.faces[0], name=name)


class RolledForPoints(Event, frozen=True):
    seat: int
    faces: tuple[int, ...]
    turn: Turn
    round: int

    def told(self, game: "AroundTheSpot") -> str:
        return _roll_told(game, self.seat, self.faces, self.worth(game.options))

    def worth(self, options: SpotOptions) -> str:
        if not is_even_triple(self.faces):
            return trn("{n} point", "{n} points", sum(map(options.points, self.faces)))
        if self.turn.doubled:
            return tr("even triple, doubling on")
        return tr("even triple, doubling off")

    def dwell(self) -> float:
        return 1.6 if is_even_triple(self.faces) else 0.0


class TurnScored(Event, frozen=True):
    seat: int
    round: int
    score: int

    def told(self, game: Game) -> str:
        return tr("{name} scores {score}", name=game.seats.names[self.seat], score=self.score)


class AroundTheSpot(Game, frozen=True, kw_only=True):
    kind: ClassVar[str] = "spot"
    name: ClassVar[str] = "spot"
    title: ClassVar[str] = "Around the Spot"
    options_type: ClassVar[type[Struct]] = SpotOptions
    takes_latecomers: ClassVar[bool] = True
    record_titles: ClassVar[dict[str, str]] = {
        "total": translatable("Highest total"),
        "best_turn": translatable("Best turn"),
        "total_by_face": translatable("Highest total by face value"),
        "best_turn_by_face": translatable("Best turn by face value"),
    }

    options: SpotOptions
    scores: tuple[int, ...]
    best_turns: tuple[int, ...]
    contenders: tuple[int, ...]  # still to roll in the roll-off
    bids: tuple[tuple[int, int], ...] = ()  # (seat, sum) of those who have
    stage: Literal["starter", "rounds", "turns", "over"] = "starter"
    seat: int = 0
    starter: int = 0
    rounds: int = 0
    round: int = 1
    turn: Turn = Turn()
    sheet: tuple[TurnScored, ...] = ()

    @classmethod
    def start(cls, seats: Seats, options: SpotOptions) -> Self:
        zeros = (0,) * len(seats)
        return cls(
            seats=seats, options=options, scores=zeros, best_turns=zeros, contenders=seats.playing
        )

    def prompt(self) -> Prompt:
        if self.stage == "over":
            return Over(self.leaders())
        return Roll(self.seat, 1 if self.stage == "rounds" else DICE)

    def advance(self, reply: Reply) -> Self:
        assert isinstance(reply, Rolled)
        faces = reply.faces
        if self.stage == "starter":
            bid = replace(self, bids=(*self.bids, (self.seat, sum(faces))))
            return bid.tell(RolledToStart(self.seat, faces))._next_contender()
        if self.stage == "rounds":
            return self.tell(RolledForRounds(self.seat, faces))._begin(faces[0])
        turn = self.turn.after(faces, self.options)
        game = replace(self, turn=turn).tell(RolledForPoints(self.seat, faces, turn, self.round))
        return game._end_turn() if turn.finished else game

    def skip_turn(self) -> Self:
        if self.stage == "starter":
            return self._next_contender()
        if self.stage == "rounds":
            return self._started_by(self.seats.after(self.seat))
        return self._next_turn() if self.turn == Turn() else self._end_turn()

    def standing(self, seat: int) -> dict[str, int]:
        return {"score": self.scores[seat]}

    def scoreline(self, seat: int) -> dict[str, int]:
        return {tr("score"): self.scores[seat]}

    def add_player(self) -> Self:
        """A latecomer starts from nothing, and is in time for a roll-off that is still on."""
        contenders = (*self.contenders, len(self.scores))
        scores, best_turns = (*self.scores, 0), (*self.best_turns, 0)
        return replace(self, scores=scores, best_turns=best_turns, contenders=contenders)

    def records(self) -> tuple[Record, ...]:
        scoring = "_by_face" if self.options.scoring == "face" else ""
        kinds = {f"total{scoring}": self.scores, f"best_turn{scoring}": self.best_turns}
        return tuple(
            Record(self.record_title(kind), name, figure, kind)
            for kind, figures in kinds.items()
            for name, figure in zip(self.seats.names, figures, strict=True)
        )

    def how_to_play(self) -> tuple[str, ...]:
        faces = tr(
            "Only faces with a centre spot score. A 1 scores 1, a 3 scores {three} "
            "and a 5 scores {five}."
        )
        if self.options.extra_roll == "every":
            more = tr(
                "A second even triple cancels the double, and a third brings it back. "
                "Each earns a roll."
            )
        else:
            more = tr(
                "A second even triple cancels the double. A third brings it back, and earns a roll."
            )
        return (
            tr("On your turn, roll three dice three times. The highest total wins."),
            faces.format(three=self.options.points(3), five=self.options.points(5)),
            tr("2-2-2, 4-4-4 or 6-6-6 doubles your whole turn and earns an extra roll."),
            more,
        )

    def _next_contender(self) -> Self:
        playing = self.seats.playing
        waiting = tuple(seat for seat in self.contenders[1:] if seat in playing)
        if waiting:
            return replace(self, contenders=waiting, seat=waiting[0])
        sums = {seat: total for seat, total in self.bids if seat in playing}
        best = tuple(seat for seat in sums if sums[seat] == max(sums.values())) or playing
        if len(best) == 1:
            return self._started_by(best[0])
        tied = replace(self, contenders=best, seat=best[0], bids=())
        return tied.tell(Tied(best))

    def _started_by(self, seat: int) -> Self:
        game = replace(self, stage="rounds", seat=seat, starter=seat).tell(Opened(seat))
        return game if self.options.rounds == "die" else game._begin(self.options.rounds)

    def _begin(self, rounds: int) -> Self:
        return replace(self, stage="turns", rounds=rounds)

    def _end_turn(self) -> Self:
        seat, score = self.seat, self.turn.score
        scored = TurnScored(seat, self.round, score)
        banked = replace(
            self,
            scores=with_item(self.scores, seat, self.scores[seat] + score),
            best_turns=with_item(self.best_turns, seat, max(self.best_turns[seat], score)),
            sheet=(*self.sheet, scored)[-SHEET_TURNS:],
            turn=Turn(),
        )
        return banked.tell(scored)._next_turn()

    def _next_turn(self) -> Self:
        new_round = self.seats.ends_round(self.seat, self.starter)
        if new_round and self.round == self.rounds:
            return replace(self, stage="over")
        return replace(self, seat=self.seats.after(self.seat), round=self.round + new_round)
