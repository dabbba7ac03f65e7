"""The games in hand. Every change to one is saved, and only then shown."""

from collections.abc import Callable, Sequence
from math import inf
from random import Random

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from firmware_host.rules.answers import Answer, Reply
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Over
from firmware_host.table.config import Offer, PastGames
from firmware_host.table.effects import Save
from firmware_host.table.match import Match
from firmware_host.table.record import Setup
from firmware_host.table.reveal import Reveal
from firmware_host.table.stage import Stage

LONG_AGO = 60.0  # a step this old has finished showing
SOONEST_BREAK = 60.0  # seconds into a new game


class Showing(Struct, frozen=True):
    """How far a match has got, and how much of its latest step the table has seen."""

    setup: Setup  # the same object for as long as it is the same match
    is_resumed: bool
    steps_taken: int
    is_news: bool  # not so when an undo or a resume has brought an old step back
    has_landed: bool  # the dice, the coin or the pointer


class Referee:
    def __init__(
        self, stage: Stage, saved: Sequence[Match], past: PastGames, seeds: Random
    ) -> None:
        """`saved` holds the last game of each kind, the most recently played one last."""
        self.matches = {match.game.kind: match for match in saved}
        self.match: Match | None = None  # the one at the table
        self.reveal: Reveal | None = None
        self.play_has_passed = False  # to a player who has not yet touched the button
        self.past = past
        self._stage, self._seeds = stage, seeds
        self._is_resumed = self._is_news = False
        self._clock_zero = stage.now  # when the match's seconds of play would have been 0

    @property
    def in_hand(self) -> list[Match]:
        """Those that may be seen, the most recently played one last."""
        return [match for kind, match in self.matches.items() if kind in self._stage.config.kinds]

    def replaced(self) -> Match | None:
        """The unfinished game that the one at the table has replaced, until a move is made."""
        match = self.match
        earlier = self.past.previous(match) if match and match.step is None else None
        return earlier if earlier and earlier.is_under_way else None

    def start(self, offer: Offer, players: Sequence[str]) -> None:
        earlier = self.matches.get(offer.rules.kind)
        options = earlier.game.carry_over(offer.options) if earlier else offer.options
        first_break = min(offer.reminders.first_break, self._until_break())
        setup = Setup(
            kind=offer.rules.kind,
            players=offer.rules.seating(players).names,
            options=msgspec.to_builtins(options),
            seed=f"{self._seeds.getrandbits(128):x}",
            care=replace(offer.reminders, first_break=first_break),
        )
        self.resume(Match(offer.rules, setup))
        self._is_resumed, self._is_news = False, True

    def resume(self, match: Match) -> None:
        match.reword(self._stage.config.reworded(match.game.kind, match.options))
        self.matches.pop(match.game.kind, None)
        self.matches[match.game.kind] = self.match = match
        self._clock_zero, self._is_resumed = self._stage.now - match.seconds, True
        self.change(lambda match: None)
        self.play_has_passed = False  # it took a hold to get here, so the first tap is no slip

    def answer(self, answer: Answer) -> None:
        is_reply = isinstance(answer, Reply)
        self.change(lambda match: match.play(answer), unfolds=True, is_reply=is_reply)

    def answer_by_luck(self) -> None:
        assert self.match is not None
        self.answer(self.match.luck())

    def change(
        self, act: Callable[[Match], None], *, unfolds: bool = False, is_reply: bool = False
    ) -> None:
        match, stage = self.match, self._stage
        assert match is not None
        match.seconds, asked = round(stage.now - self._clock_zero, 3), _seat_asked(match.game)
        act(match)
        stage.request(Save(match))
        self._is_news = unfolds
        self.play_has_passed = not is_reply or _seat_asked(match.game) != asked
        self.reveal = Reveal(match, stage.dial, stage.now if unfolds else stage.now - LONG_AGO)
        stage.carry_on()

    def end_game(self) -> None:
        self.change(Match.end)
        self.leave()

    def leave(self) -> None:
        """Go to the first menu. The game stays in hand."""
        self.match = self.reveal = None
        self._stage.carry_on()

    def reopen(self, match: Match) -> None:
        match.undo()
        self.resume(match)

    def showing(self) -> Showing | None:
        match, reveal = self.match, self.reveal
        if match is None or reveal is None:
            return None
        has_landed = self._stage.now - reveal.began >= reveal.lands
        return Showing(match.setup, self._is_resumed, match.steps_taken, self._is_news, has_landed)

    def when(self, seconds_of_play: float) -> float:
        return self._clock_zero + seconds_of_play

    def _until_break(self) -> float:
        """Handed from game to game, so that neither a new one nor a restart puts a break off."""
        left = (match.due("break") - match.seconds for match in reversed(self.matches.values()))
        return max(next((seconds for seconds in left if seconds < inf), inf), SOONEST_BREAK)


def _seat_asked(game: Game) -> int | None:
    prompt = game.prompt()
    return None if isinstance(prompt, Over) else prompt.seat
