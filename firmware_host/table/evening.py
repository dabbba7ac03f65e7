"""The state of an evening: the games in hand, the scene on show, and the ways between scenes."""

from collections.abc import Callable, Sequence
from math import inf
from random import Random

import msgspec

from firmware_host.rules.answers import Answer
from firmware_host.rules.seats import seat_players
from firmware_host.table import menus
from firmware_host.table.gestures import Gestures
from firmware_host.table.house import House, Offer, Order, Save
from firmware_host.table.match import Match
from firmware_host.table.play import scene_for
from firmware_host.table.record import Care, Setup
from firmware_host.table.scene import Pages, Scene
from firmware_host.table.show import Show
from firmware_host.table.view import Page

LONG_AGO = 60.0  # a step this old has finished showing


class Evening:
    def __init__(self, house: House, saved: Sequence[Match], seeds: Random, now: float) -> None:
        """`saved` holds the last game of each kind, the most recently played one last."""
        self.house, self.now = house, now
        self.dial = house.dial
        self.gestures = Gestures()
        self.orders: list[Order] = []
        self.matches = {match.game.kind: match for match in saved}
        self.match: Match | None = None  # the one at the table
        self.show: Show | None = None
        self.reader_working: bool | None = False if house.has_reader else None
        self.is_saving = True
        self.switched_off = False
        self.scene: Scene
        self.shown_at = now
        self._seeds = seeds
        self._clock_zero = now  # when the match's seconds of play would have been 0
        self._next_break = inf  # seconds of play until a break, handed from game to game
        self.home()

    def open(self, scene: Scene) -> None:
        self.scene, self.shown_at = scene, self.now
        self.gestures.spend()  # a press belongs to the scene that it began in

    def home(self) -> None:
        self._leave_match()
        self.open(menus.home(self))

    def carry_on(self) -> None:
        """Go back to the game's prompt, or home if there is no game."""
        if self.match is None or self.show is None:
            self.home()
        else:
            self.open(scene_for(self, self.match, self.show))

    def tell(self, pages: Sequence[Page]) -> None:
        self.open(Pages(pages, self.carry_on, "go on"))

    def start(self, offer: Offer, players: Sequence[str]) -> None:
        names = seat_players(players).names
        self._leave_match()
        earlier = self.matches.get(offer.rules.kind)
        options = earlier.game.carry_over(offer.options) if earlier else offer.options
        care = self.house.care
        setup = Setup(
            kind=offer.rules.kind,
            players=names,
            options=msgspec.to_builtins(options),
            seed=f"{self._seeds.getrandbits(128):x}",
            care=Care(
                min(care.first_break, self._next_break), care.between_breaks, care.finish_offer
            ),
        )
        self.resume(Match(offer.rules, setup))

    def resume(self, match: Match) -> None:
        self.matches.pop(match.game.kind, None)
        self.matches[match.game.kind] = self.match = match
        self._clock_zero = self.now - match.seconds
        self.change(lambda match: None)

    def answer(self, answer: Answer) -> None:
        self.change(lambda match: match.play(answer), unfolds=True)

    def change(self, act: Callable[[Match], None], *, unfolds: bool = False) -> None:
        """Change the match, have it saved, and only then show it."""
        match = self.match
        assert match is not None
        match.seconds = round(self.now - self._clock_zero, 3)
        act(match)
        self.orders.append(Save(match))
        self.show = Show(match, self.dial, self.now if unfolds else self.now - LONG_AGO)
        self.carry_on()

    def end_game(self) -> None:
        self.change(Match.end)
        self.home()

    def reopen(self, match: Match) -> None:
        match.undo()
        self.resume(match)

    def when(self, seconds_of_play: float) -> float:
        return self._clock_zero + seconds_of_play

    def _leave_match(self) -> None:
        if self.match is not None and self.match.due("break") < inf:
            self._next_break = max(self.match.due("break") - self.match.seconds, 60)
        self.match = self.show = None
