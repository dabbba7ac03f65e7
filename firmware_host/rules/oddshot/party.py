"""The part of OddShot that needs no board: turns, sips, the coin, the spin, cards and the chug.

`stage` says what the player in `seat` is waited on for. Steps return the next state, so a rule
reads as a chain: `self.sip([seat], 2).end_turn()`.
"""

import re
from collections.abc import Iterable
from itertools import count
from typing import ClassVar, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.language import tr
from firmware_host.rules.answers import Drawn, Flipped, Picked, Read, Reply, Spun, Timed
from firmware_host.rules.game import Game, with_item
from firmware_host.rules.news import Opened
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Kind
from firmware_host.rules.oddshot.deck import Deck
from firmware_host.rules.oddshot.events import (
    ClockStopped,
    CoinFell,
    PointerStopped,
    Sipped,
    Spared,
    TieSipped,
)
from firmware_host.rules.prompts import Card, Coin, Draw, Over, Pick, Prompt, Roll, Spin, Timer

CHUG_SIPS = 5
ANOTHER_PLAYER = re.compile(r"\{ ?player ?\}", re.IGNORECASE)

Stage = Literal[
    "first", "roll", "pick", "coin", "spin", "deal", "card", "vote", "chug", "chug_again", "over"
]
SIDE_GAMES: dict[Kind, Stage] = {
    "spin": "spin",
    "heads_or_tails": "coin",
    "chug": "chug",
    "never_have_i_ever": "deal",
    "most_likely": "deal",
}


class PartyOptions(Struct, frozen=True, kw_only=True):
    decks: dict[Kind, Deck]
    forfeit: wording.Forfeit = "sips"
    sip_limit: int = 0


Options = TypeVar("Options", bound=PartyOptions)


class Party(Game, frozen=True, kw_only=True):
    name: ClassVar[str] = "oddshot"
    title: ClassVar[str] = "OddShot"
    for_adults: ClassVar[bool] = True
    takes_latecomers: ClassVar[bool] = True

    options: PartyOptions
    decks: dict[Kind, Deck]
    sips: tuple[int, ...]
    stage: Stage = "first"
    square: Kind = "start"  # the one being played out
    seat: int = 0
    first: int = 0
    winners: tuple[int, ...] = ()

    def prompt(self) -> Prompt:
        seat, playing = self.seat, self.seats.playing
        match self.stage:
            case "first":
                return Draw(seat, playing)
            case "coin":
                return Coin(seat)
            case "spin":
                return Spin(seat, playing)
            case "deal":
                return Draw(seat, self.decks[self.square].undealt())
            case "card":
                deck = self.decks[self.square]
                return Card(seat, self.naming_others(deck.top, sum(deck.dealt)))
            case "vote":
                return Pick(seat, playing, tr("Who got most votes?"), may_tie=True)
            case "chug" | "chug_again":
                return Timer(seat, may_stop=self.stage == "chug")
            case "over":
                return Over(self.winners)
        return Roll(seat, 1)

    def advance(self, reply: Reply) -> Self:
        match reply:
            case Drawn(seat) if self.stage == "first":
                return replace(self, stage="roll", seat=seat, first=seat).tell(Opened(seat))
            case Drawn(card):
                decks = self.decks | {self.square: self.decks[self.square].deal(card)}
                return replace(self, stage="card", decks=decks)
            case Read():
                is_vote = self.square == "most_likely"
                return replace(self, stage="vote") if is_vote else self.end_turn()
            case Picked(None):
                return self.tell(TieSipped()).end_turn()
            case Picked(int(seat)):
                return self.sip([seat], 1).end_turn()
            case Flipped(heads):
                losers = [self.seat] if heads else self.seats.others(self.seat)
                return self.tell(CoinFell(heads)).sip(losers, 1).end_turn()
            case Spun(seat):
                return self.tell(PointerStopped(seat)).sip([seat], 1).end_turn()
            case Timed(pressed_at):
                return self._end_chug(pressed_at)
        raise NotImplementedError(reply)

    def skip_turn(self) -> Self:
        return self.end_turn()

    def add_player(self) -> Self:
        return replace(self, sips=(*self.sips, 0))

    def carry_over(self, options: Options) -> Options:
        decks = {kind: deck.following(self.decks[kind]) for kind, deck in options.decks.items()}
        return replace(options, decks=decks)

    def break_notice(self) -> tuple[str, str]:
        return wording.break_notice(self.options.forfeit)

    def naming_others(self, text: str, lot: int) -> str:
        """Each {player} becomes another player. `lot` is luck already drawn, so none is spent."""
        others = self.seats.others(self.seat)
        names = (self.seats.names[others[place % len(others)]] for place in count(lot))
        return ANOTHER_PLAYER.sub(lambda _: next(names), text)

    def end_turn(self) -> Self:
        return replace(self, stage="roll", seat=self.seats.after(self.seat))

    def won_by(self, winners: tuple[int, ...]) -> Self:
        return replace(self, stage="over", winners=winners)

    def open_side_game(self, square: Kind) -> Self:
        game = replace(self, square=square, stage=SIDE_GAMES[square])
        if square == "chug" and not self._may_chug():
            return game.sip([self.seat], CHUG_SIPS).end_turn()
        return game

    def sip(self, seats: Iterable[int], sips: int, *, are_drunk: bool = False) -> Self:
        """Tally sips, sparing whatever would take a player past the limit."""
        taken: dict[int, list[int]] = {}
        tally = self.sips
        for seat in seats:
            allowed = self._allowance(seat, sips)
            taken.setdefault(allowed, []).append(seat)
            tally = with_item(tally, seat, tally[seat] + allowed)
        game = replace(self, sips=tally)
        for allowed, group in sorted(taken.items(), reverse=True):
            who = tuple(group)
            game = game.tell(Sipped(who, allowed, are_drunk) if allowed else Spared(who))
        return game

    def _allowance(self, seat: int, sips: int) -> int:
        limit = self.options.sip_limit if self.options.forfeit == "sips" else 0
        return min(sips, limit - self.sips[seat]) if limit else sips

    def _may_chug(self) -> bool:
        return self._allowance(self.seat, CHUG_SIPS) == CHUG_SIPS

    def _end_chug(self, pressed_at: float | None) -> Self:
        hit = Timer(self.seat, may_stop=self.stage == "chug").is_hit(pressed_at)
        game = self.tell(ClockStopped(pressed_at, hit)).sip([self.seat], CHUG_SIPS, are_drunk=True)
        return replace(game, stage="chug_again") if hit and game._may_chug() else game.end_turn()
