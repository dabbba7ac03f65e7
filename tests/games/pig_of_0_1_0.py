"""Pig: roll as often as you dare, then bank. A 1 loses the turn's points."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from firmware_host.rules import Choose, Chose, Game, Over, Roll, Rolled, with_item


class PigOptions(Struct, frozen=True):
    goal: Annotated[int, Meta(ge=1, le=1000)] = 100


class Pig(Game, frozen=True, kw_only=True):
    name = "pig"
    title = "Pig"
    options_type = PigOptions
    max_players = 8

    goal: int
    scores: tuple[int, ...]
    seat: int = 0
    at_stake: int = 0
    choosing: bool = False

    @classmethod
    def start(cls, seats, options):
        return cls(seats=seats, goal=options.goal, scores=(0,) * len(seats))

    def prompt(self):
        if max(self.scores) >= self.goal:
            return Over(self.leaders())
        if self.choosing:
            return Choose(self.seat, {"roll": "Roll", "bank": "Bank"}, f"{self.at_stake} at stake")
        return Roll(self.seat, 1)

    def advance(self, reply):
        match reply:
            case Rolled((1,)):
                return self.say(f"loses {self.at_stake}", self.seat).skip_turn()
            case Rolled((face,)):
                return replace(self, at_stake=self.at_stake + face, choosing=True)
            case Chose("roll"):
                return replace(self, choosing=False)
            case Chose("bank"):
                scores = with_item(self.scores, self.seat, self.scores[self.seat] + self.at_stake)
                banked = replace(self, scores=scores).say(f"banks {self.at_stake}", self.seat)
                return banked.skip_turn()

    def skip_turn(self):
        return replace(self, seat=self.seats.after(self.seat), at_stake=0, choosing=False)

    def standing(self, seat):
        return {"score": self.scores[seat]}

    def how_to_play(self):
        return (
            "Roll one die as often as you dare, then bank what you have rolled.",
            f"A 1 loses it all and ends your turn. The first to bank {self.goal} wins.",
        )
