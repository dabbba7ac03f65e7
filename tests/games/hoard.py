"""A test game for one to four that uses every general prompt, and keeps some of six dice."""

from msgspec.structs import replace

from firmware_host.rules import (
    Card,
    Coin,
    Game,
    Keep,
    Kept,
    Over,
    Pick,
    Roll,
    Rolled,
    Spin,
    with_item,
)

GOAL = 40


class Hoard(Game, frozen=True, kw_only=True):
    name = "hoard"
    title = "Hoard"
    min_players = 1
    max_players = 4

    scores: tuple[int, ...]
    seat: int = 0
    left: int = 6
    faces: tuple[int, ...] = ()
    errands: int = 4

    @classmethod
    def start(cls, seats, options):
        return cls(seats=seats, scores=(0,) * len(seats))

    def prompt(self):
        seat, playing = self.seat, self.seats.playing
        if max(self.scores) >= GOAL:
            return Over(self.leaders())
        if self.faces:
            return Keep(seat, self.faces, at_least=1)
        if self.errands and self.left < 6:
            errands = (
                Pick(seat, playing, "Who?"),
                Card(seat, "Bow"),
                Spin(seat, playing),
                Coin(seat),
            )
            return errands[self.errands - 1]
        return Roll(seat, self.left)

    def advance(self, reply):
        match reply:
            case Rolled(faces):
                return replace(self, faces=faces)
            case Kept(dice):
                score = self.scores[self.seat] + sum(self.faces[die] for die in dice)
                scores, left = with_item(self.scores, self.seat, score), self.left - len(dice)
                game = replace(self, scores=scores, left=left, faces=())
                return game if left > 3 else game.skip_turn()
        return replace(self, errands=self.errands - 1)

    def skip_turn(self):
        return replace(self, seat=self.seats.after(self.seat), left=6, faces=())

    def standing(self, seat):
        return {"hoard": self.scores[seat]}

    def how_to_play(self):
        return (f"Keep dice until you have {GOAL}.",)
