"""Pig: roll as often as you dare, then bank. A 1 loses the turn's points."""

from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from firmware_host.games.door import Description, Player
from firmware_host.rules import (
    Choose,
    Chose,
    Game,
    Over,
    Prompt,
    Record,
    Reply,
    Roll,
    Rolled,
    Seats,
    with_item,
)


class PigOptions(Struct, frozen=True):
    goal: Annotated[int, Meta(ge=1, le=1000)] = 100


class Pig(Game, frozen=True, kw_only=True):
    name = "pig"
    title = "Pig"
    options_type = PigOptions
    max_players = 8

    goal: int
    scores: tuple[int, ...]
    best_turns: tuple[int, ...]
    seat: int = 0
    at_stake: int = 0
    choosing: bool = False

    @classmethod
    def start(cls, seats: Seats, options: PigOptions) -> Self:
        zeros = (0,) * len(seats)
        return cls(seats=seats, goal=options.goal, scores=zeros, best_turns=zeros)

    def prompt(self) -> Prompt:
        if max(self.scores) >= self.goal:
            return Over(self.leaders())
        if self.choosing:
            labels = {"roll": self.tr("Roll"), "bank": self.tr("Bank")}
            return Choose(self.seat, labels, self.tr("{n} at stake", n=self.at_stake))
        return Roll(self.seat, 1)

    def advance(self, reply: Reply) -> Self:
        seat, at_stake = self.seat, self.at_stake
        match reply:
            case Rolled((1,)):
                return self.say("loses {n}", seat, n=at_stake).pass_turn()
            case Rolled((face,)):
                return replace(self, at_stake=at_stake + face, choosing=True)
            case Chose("roll"):
                return replace(self, choosing=False)
        scores = with_item(self.scores, seat, self.scores[seat] + at_stake)
        best_turns = with_item(self.best_turns, seat, max(self.best_turns[seat], at_stake))
        banked = replace(self, scores=scores, best_turns=best_turns)
        return banked.say("banks {n}", seat, n=at_stake).pass_turn()

    def skip_turn(self) -> Self:
        return replace(self, seat=self.seats.after(self.seat), at_stake=0, choosing=False)

    def standing(self, seat: int) -> dict[str, int]:
        return {"score": self.scores[seat]}

    def records(self) -> tuple[Record, ...]:
        turns = zip(self.seats.names, self.best_turns, strict=True)
        return tuple(Record("Best turn of Pig", name, best) for name, best in turns if best)

    def how_to_play(self) -> tuple[str, ...]:
        return (
            self.tr("Roll one die as often as you dare, then bank what you have rolled."),
            self.tr(
                "A 1 loses it all and ends your turn. The first to bank {n} wins.", n=self.goal
            ),
        )


class PigPlayer(Player):
    def best(self, game: Pig) -> Reply:
        return self.holding_at(20, game)

    def easy(self, game: Pig) -> Reply:
        return self.holding_at(7, game)

    def holding_at(self, enough: int, game: Pig) -> Reply:
        to_go = game.goal - game.scores[game.seat]
        return Chose("bank" if game.at_stake >= min(enough, to_go) else "roll")


WORDS = {
    "Pig": {"de": "Böse Eins", "es": "El cerdo"},
    "Roll": {"de": "Würfeln", "es": "Tirar"},
    "Bank": {"de": "Sichern", "es": "Plantarse"},
    "Goal": {"de": "Ziel", "es": "Meta"},
    "{n} at stake": {"de": "{n} im Spiel", "es": "{n} en juego"},
    "loses {n}": {"de": "verliert {n}", "es": "pierde {n}"},
    "banks {n}": {"de": "sichert {n}", "es": "se anota {n}"},
    "Best turn of Pig": {"de": "Bester Zug bei Böse Eins", "es": "Mejor turno de El cerdo"},
    "Roll one die as often as you dare, then bank what you have rolled.": {
        "de": "Wirf einen Würfel, so oft du dich traust, und sichere dann die Punkte.",
        "es": "Tira un dado tantas veces como te atrevas, y plántate para anotarte la suma.",
    },
    "A 1 loses it all and ends your turn. The first to bank {n} wins.": {
        "de": "Eine 1 kostet alles und beendet den Zug. Wer zuerst {n} sichert, gewinnt.",
        "es": "Con un 1 lo pierdes todo y acaba tu turno. Gana quien llegue antes a {n}.",
    },
}

GAME = Description(Pig, words=WORDS, player=PigPlayer)
