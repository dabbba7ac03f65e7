"""One game being played: its state, the steps that led there, and the box's luck.

Luck is a function of the seed, the seat and how many times that seat has been asked the same
thing. So an undo, a restart or someone sitting out never changes what the box rolls for you.
A spin depends on who is in, so one that was undone is remembered, and hits the same player.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, count
from math import inf
from random import Random

import msgspec
from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.language import language
from firmware_host.rules.answers import (
    FACES,
    Answer,
    Asked,
    CameBack,
    Drawn,
    Flipped,
    Joined,
    Reply,
    Rolled,
    SatOut,
    Spun,
)
from firmware_host.rules.game import LAST_ROUND, Game
from firmware_host.rules.names import name_key
from firmware_host.rules.prompts import Coin, Draw, Over, Prompt, Roll, Spin
from firmware_host.rules.seats import MAX_NAME_LENGTH, Seats
from firmware_host.table.match.happenings import Step, TakenBack
from firmware_host.table.match.log import Log
from firmware_host.table.match.luck import lucky_reply
from firmware_host.table.match.record import (
    Move,
    Reminder,
    Setup,
    Summary,
    Undone,
    best_feats,
)
from firmware_host.table.roster import Roster

RECENT_STEPS = 12
MOST_LOTS = 1000  # in a row
LUCK_STREAMS = {Roll: "roll", Coin: "coin", Spin: "spin", Draw: "draw"}


class Match:
    def __init__(
        self, rules: type[Game], setup: Setup, moves: Iterable[Move] = (), id: str = ""
    ) -> None:
        self.rules, self.setup, self.id = rules, setup, id
        self.log = Log(setup, moves)
        self.options = msgspec.convert(setup.options, rules.options_type)
        self.untold: list[Step | TakenBack] = []
        self._roster = Roster()
        self._replayed_in = ""  # which language; none if a slip in the rules cut that short
        self._replay()
        self._draw_lots()

    @property
    def step(self) -> Step | None:
        return self.recent[-1] if self.recent else None

    @property
    def is_over(self) -> bool:
        return isinstance(self.game.prompt(), Over)

    @property
    def is_under_way(self) -> bool:
        return self.given is not None and not self.log.ended and not self.is_over

    @property
    def is_the_boxs_turn(self) -> bool:
        return seat_asked(self.game) in self.game.seats.boxes

    def play(self, answer: Answer, *, along: bool = False) -> None:
        self._apply(answer, along=along)
        self.log.add(answer, along=along)
        self._draw_lots()
        self.untold.append(self.recent[-1])

    def undo(self) -> None:
        """Back to before a person's last move."""
        told, step, spin = self.game, self.given, ""
        if step and isinstance(step.answer, Spun):
            stream = _stream(step.before.prompt())
            spin = f"{stream}/{self._asked[stream] - 1}"
        self.log.add(Undone(spin))
        self._replay()
        if self.untold and isinstance(just_now := self.untold[-1], TakenBack):
            told = just_now.told
            self.untold.pop()
        assert step is not None
        self.untold.append(TakenBack(told, step, self.game))

    def fix_last_roll(self, faces: tuple[int, ...]) -> None:
        """Score these faces instead. Play since is taken back; comings and goings stand."""
        if (thrown := self.last_throw) is None or faces == thrown.faces:
            return
        log = self.log
        answers, along = list(log.answers), list(log.along)
        at = max(n for n, it in enumerate(answers) if isinstance(it, Rolled) and it.real)
        while len(log.answers) > at:
            self.undo()
        answers[at] = Rolled(faces, real=True)
        for again in range(len(log.answers), at + 1):  # the throw may have kept dice as well
            self.play(answers[again], along=along[again])
        for answer in answers[at + 1 :]:
            if isinstance(answer, SatOut | CameBack | Joined) or answer == Asked(LAST_ROUND):
                with suppress(BadInput):  # the true roll may have ended the game
                    self.play(answer)

    def reword(self, options: Struct, roster: Roster) -> bool:
        """Go on under today's names, and with options that differ only in their words.

        What is saved stays as it is. Says whether anything reads differently.
        """
        were, self.options, self._roster = self.options, options, roster
        reads_alike = (options, tuple(self._names())) == (were, self.game.seats.names)
        if reads_alike and self._replayed_in == language():
            return False
        self._replay()
        return True

    def due(self, reminder: Reminder) -> float:
        """The second of play at which a reminder falls due."""
        care, last = self.setup.care, self.log.reminded.get(reminder)
        if reminder == "finish":
            is_open = last is None and LAST_ROUND in self.game.extras()
            return care.finish_offer if care.finish_offer and is_open else inf
        if not care.between_breaks or self.game.break_notice() is None:
            return inf
        return care.first_break if last is None else last + care.between_breaks

    def luck(self) -> Reply:
        """The box's own answer to the prompt."""
        prompt = self.game.prompt()
        stream = _stream(prompt)
        lot = f"{stream}/{self._asked[stream]}"
        for seat in self.log.spun_before.get(lot, ()):
            if isinstance(prompt, Spin) and seat in prompt.among:
                return Spun(seat)
        return lucky_reply(prompt, Random(f"{self.setup.seed}/{lot}"))

    def summary(self) -> Summary:
        game, prompt, seats = self.game, self.game.prompt(), tuple(self.log.seats)
        is_over = isinstance(prompt, Over)
        records = game.records() if is_over and not self.log.hinted else ()
        return Summary(
            seats=seats,
            has_moves=self.given is not None,
            is_over=is_over,
            winners=tuple(map(int, prompt.winners)) if isinstance(prompt, Over) else (),
            feats=best_feats(records, game.seats.names, seats),
            real_faces=tuple(self._real_faces[face] for face in FACES),
        )

    def _names(self) -> Iterator[str]:
        """No two alike, though two of the players may have turned out to be one person."""
        taken = set()
        for name in map(self._roster.name_of, self.log.seats):
            numbered = (f"{name[: MAX_NAME_LENGTH - 3]} {number}" for number in count(2))
            yield (free := next(n for n in chain([name], numbered) if name_key(n) not in taken))
            taken.add(name_key(free))

    def _replay(self) -> None:
        names, first, self._replayed_in = tuple(self._names()), len(self.setup.players), ""
        boxes = frozenset(range(first - self.setup.boxes, first))
        self.game = self.rules.start(Seats(names[:first], boxes=boxes), self.options)
        self.given: Step | None = None  # a person's last, which is what an undo takes back
        self.last_throw: Rolled | None = None  # a person's last roll, if it was of real dice
        self.recent: deque[Step] = deque(maxlen=RECENT_STEPS)
        self.steps_taken = 0
        self.last_roll: Rolled | None = None
        self._asked: Counter[str] = Counter()
        self._real_faces: Counter[int] = Counter()
        for answer, along in zip(self.log.answers, self.log.along, strict=True):
            is_newcomer = isinstance(answer, Joined)
            self._apply(Joined(names[len(self.game.seats)]) if is_newcomer else answer, along=along)
        self._replayed_in = language()

    def _apply(self, answer: Answer, *, along: bool) -> None:
        before = self.game
        self.game = before.apply(answer)
        if isinstance(answer, Rolled | Flipped | Spun | Drawn):
            self._asked[_stream(before.prompt())] += 1
        if isinstance(answer, Rolled):
            self.last_roll = answer
            if not before.seats.boxes or seat_asked(before) not in before.seats.boxes:
                self.last_throw = answer if answer.real else None
            self._real_faces.update(answer.faces if answer.real else ())
        if not isinstance(answer, Drawn):
            self.recent.append(Step(before, answer, self.game))
            self.steps_taken += 1
            self.given = self.given if along else self.recent[-1]
        elif self.recent:
            self.recent[-1] = msgspec.structs.replace(self.recent[-1], after=self.game)

    def _draw_lots(self) -> None:
        for _ in range(MOST_LOTS):
            if not isinstance(self.game.prompt(), Draw):
                return
            self._apply(lot := self.luck(), along=True)
            self.log.add(lot)
        raise RecursionError("the game draws lots without end")


def seat_asked(game: Game) -> int | None:
    prompt = game.prompt()
    return None if isinstance(prompt, Over) else prompt.seat


def _stream(prompt: Prompt) -> str:
    return "" if isinstance(prompt, Over) else f"{LUCK_STREAMS.get(type(prompt))}/{prompt.seat}"
