"""The games in hand. Every change to one is saved, and only then shown."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from random import Random
from typing import Protocol

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from firmware_host.errors import GameFault
from firmware_host.rules.answers import Answer, Joined, Reply
from firmware_host.rules.game import Game
from firmware_host.rules.seats import clean_names
from firmware_host.table.dial import Dial
from firmware_host.table.match.happenings import Begun, Happening, TakenUp
from firmware_host.table.match.match import Match, seat_asked
from firmware_host.table.match.offer import Offer, Terms
from firmware_host.table.match.past import PastGames, Played
from firmware_host.table.match.record import Act, Ended, Named, Setup, Undone
from firmware_host.table.match.reveal import Reveal
from firmware_host.table.roster import NOBODY

LONG_AGO = 60.0  # a step this old has finished showing
SOONEST_BREAK = 60.0  # seconds into a new game
LONG_GAP = 3600.0  # between two moves, which is then no time of play at all
MOST_UNHEARD = 100  # happenings, since nobody need be listening


class Venue(Protocol):
    now: float
    dial: Dial

    @property
    def config(self) -> Terms: ...

    def save(self, match: Match) -> None: ...

    def carry_on(self) -> None: ...

    def show_afresh(self) -> None: ...


class Showing(Struct, frozen=True):
    """How far a match has got, and how much of its latest step the table has seen."""

    seed: str
    steps_taken: int
    is_news: bool  # not so when an undo or a resume has brought an old step back
    has_landed: bool  # the dice, the coin or the pointer


class Referee:
    def __init__(
        self, venue: Venue, saved: Sequence[Match], past: PastGames, seeds: Random
    ) -> None:
        """`saved` holds the last game of each kind, the most recently played one last."""
        self.matches = {match.game.kind: match for match in saved}
        self.match: Match | None = None  # the one at the table
        self.reveal: Reveal | None = None
        self.play_has_passed = False  # to a player who has not yet touched the button
        self.is_hurried = False  # the box, for the rest of its turn
        self.past = past
        self.happenings: deque[Happening] = deque(maxlen=MOST_UNHEARD)
        self._venue, self._seeds = venue, seeds
        self._is_news = False
        self._moved_at = venue.now
        self._put_down: Played | None = None

    @property
    def in_hand(self) -> list[Match]:
        """Those that may be seen, the most recently played one last."""
        return [match for kind, match in self.matches.items() if kind in self._venue.config.kinds]

    @property
    def put_down(self) -> Played | None:
        """The unfinished game that Undo brings back, until a move is made in this one."""
        game = self._put_down if self.match and self.match.given is None else None
        return game if game and game.rules.kind in self._venue.config.kinds else None

    @property
    def gap_is_long_at(self) -> float:
        return self._moved_at + LONG_GAP

    def at_stake(self, rules: type[Game]) -> Match | None:
        """The game with moves in it that a new one would replace, or take off the table."""
        matches = (self.matches.get(rules.kind), self.match)
        return next((match for match in matches if match and match.is_under_way), None)

    def start(self, offer: Offer, people: Sequence[str], boxes: int = 0) -> None:
        rules, options, config = offer.rules, offer.options(), self._venue.config
        earlier, names = self.matches.get(rules.kind), offer.seated(people, boxes)
        ids = [config.roster.seat(name).person for name in names[: len(people)]]
        first_break = min(offer.reminders.first_break, self._until_break())
        setup = Setup(
            kind=rules.kind,
            players=names,
            options=msgspec.to_builtins(earlier.game.carry_over(options) if earlier else options),
            seed=f"{self._seeds.getrandbits(128):x}",
            care=replace(offer.reminders, first_break=first_break),
            people=(*ids, *[NOBODY] * boxes),
            boxes=boxes,
            boxes_play_best=config.box_plays_best,
        )
        self._seat(match := Match(rules, setup, id=self.past.new_id()))
        self.happenings.append(Begun(match.game))
        self._is_news = True

    def resume(self, match: Match) -> None:
        if match.log.ended:
            match.log.add(Undone())
        self._seat(match)
        self.happenings.append(TakenUp(match.setup.seed, match.steps_taken))

    def take_up(self, id: str) -> None:
        """Resume a game, whether it is in hand or has been put down."""
        if match := self.past.take_up(id, self._venue.config.kinds):
            self.resume(match)

    def answer(self, *answers: Answer, along: bool = False) -> None:
        """Several make one move, for Undo. So does one that goes `along` with the last."""
        for number, answer in enumerate(answers):
            play = partial(Match.play, answer=answer, along=along or number > 0)
            self.change(play, unfolds=True, is_reply=isinstance(answer, Reply))

    def answer_by_luck(self, *, along: bool = False) -> None:
        assert self.match is not None
        self.answer(self.match.luck(), along=along)

    def join(self, name: str) -> None:
        self.answer(Joined(name, self._venue.config.roster.seat(name).person))

    def name_seat(self, seat: int, name: str) -> None:
        assert self.match is not None
        clean_names(
            [name if at == seat else was for at, was in enumerate(self.match.game.seats.names)]
        )
        self.note(Named(seat, self._venue.config.roster.seat(name)))
        self.follow_config()

    def note(self, act: Act) -> None:
        """Save something that is no business of the rules."""
        self.change(lambda match: match.log.add(act))

    def change(
        self, act: Callable[[Match], None], *, unfolds: bool = False, is_reply: bool = False
    ) -> None:
        match, venue = self.match, self._venue
        assert match is not None
        if venue.now < self.gap_is_long_at:
            match.log.seconds = round(match.log.seconds + venue.now - self._moved_at, 3)
        self._moved_at, asked = venue.now, seat_asked(match.game)
        act(match)
        venue.save(match)
        self.happenings += match.untold
        match.untold.clear()
        self._is_news = unfolds
        self.play_has_passed = not is_reply or seat_asked(match.game) != asked
        self.is_hurried &= match.is_the_boxs_turn
        self.reveal = Reveal(match, venue.dial, venue.now if unfolds else venue.now - LONG_AGO)
        venue.carry_on()

    def end_game(self) -> None:
        self.note(Ended())
        self.leave()

    def leave(self) -> None:
        """Go to the first menu. The game stays in hand."""
        self.match = self.reveal = None
        self._venue.carry_on()

    def follow_config(self) -> None:
        """Names, the language or family mode may have changed."""
        config = self._venue.config
        for match in self.matches.values():
            if match is not self.match:
                with suppress(GameFault):  # which will be told if the game is resumed
                    match.reword(match.options, config.roster)
        if self.match and self.match.game.kind not in config.kinds:
            self.leave()
        elif self.match and self._reword(self.match):
            self.reveal = Reveal(self.match, self._venue.dial, self._venue.now - LONG_AGO)
            self._venue.show_afresh()

    def showing(self) -> Showing | None:
        match, reveal = self.match, self.reveal
        if match is None or reveal is None:
            return None
        has_landed = self._venue.now - reveal.began >= reveal.lands
        return Showing(match.setup.seed, match.steps_taken, self._is_news, has_landed)

    def when(self, seconds_of_play: float) -> float:
        """When the game at the table will have been played for so long, if nobody moves."""
        assert self.match is not None
        at = self._moved_at + seconds_of_play - self.match.log.seconds
        is_in_a_gap = at > self._moved_at and max(at, self._venue.now) >= self.gap_is_long_at
        return inf if is_in_a_gap else at

    def _seat(self, match: Match) -> None:
        self._reword(match)
        others = (it for it in self.past.lately(self._venue.config.kinds) if it.id != match.id)
        last = next(others, None)
        self._put_down = last if last and not last.summary.is_over else None
        self.matches.pop(match.game.kind, None)
        self.matches[match.game.kind] = self.match = match
        self._moved_at = self._venue.now
        self.change(lambda match: None)
        self.play_has_passed = False  # it took a hold to get here, so the first tap is no slip

    def _reword(self, match: Match) -> bool:
        config = self._venue.config
        return match.reword(config.reworded(match.game.kind, match.options), config.roster)

    def _until_break(self) -> float:
        """Handed from game to game, so that neither a new one nor a restart puts a break off."""
        left = (match.due("break") - match.log.seconds for match in reversed(self.matches.values()))
        return max(next((seconds for seconds in left if seconds < inf), inf), SOONEST_BREAK)
