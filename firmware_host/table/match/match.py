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
        self._replay()
        self._draw_lots()

    @property
    def step(self) -> Step | None:
        """What an undo would take back."""
        return self.recent[-1] if self.recent else None

    @property
    def is_won(self) -> bool:
        return isinstance(self.game.prompt(), Over)

    @property
    def is_under_way(self) -> bool:
        return self.step is not None and not self.log.ended and not self.is_won

    def play(self, answer: Answer) -> None:
        self._apply(answer)
        self.log.add(answer)
        self._draw_lots()
        self.untold.append(self.recent[-1])

    def undo(self) -> None:
        told, step, spin = self.game, self.step, ""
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
        if self.last_roll is None or faces == self.last_roll.faces:
            return
        since: list[Answer] = []
        while (given := self.log.last_given) and not isinstance(given, Rolled):
            since.insert(0, given)
            self.undo()
        self.undo()
        self.play(Rolled(faces, real=True))
        for answer in since:
            if isinstance(answer, SatOut | CameBack | Joined) or answer == Asked(LAST_ROUND):
                with suppress(BadInput):  # the true roll may have ended the game
                    self.play(answer)

    def reword(self, options: Struct, roster: Roster) -> bool:
        """Go on under today's names, and with options that differ only in their words.

        What is saved stays as it is. Says whether anything reads differently.
        """
        were, self.options, self._roster = self.options, options, roster
        if (options, tuple(self._names())) == (were, self.game.seats.names):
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
        winners = prompt.winners if isinstance(prompt, Over) else ()
        return Summary(
            seats=seats,
            has_moves=self.step is not None,
            winners=winners,
            feats=best_feats(game.records() if winners else (), game.seats.names, seats),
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
        names = tuple(self._names())
        self.game = self.rules.start(Seats(names[: len(self.setup.players)]), self.options)
        self.recent: deque[Step] = deque(maxlen=RECENT_STEPS)
        self.steps_taken = 0
        self.last_roll: Rolled | None = None
        self._asked: Counter[str] = Counter()
        self._real_faces: Counter[int] = Counter()
        for answer in self.log.answers:
            is_newcomer = isinstance(answer, Joined)
            self._apply(Joined(names[len(self.game.seats)]) if is_newcomer else answer)

    def _apply(self, answer: Answer) -> None:
        before = self.game
        self.game = before.apply(answer)
        if isinstance(answer, Rolled | Flipped | Spun | Drawn):
            self._asked[_stream(before.prompt())] += 1
        if isinstance(answer, Rolled):
            self.last_roll = answer
            self._real_faces.update(answer.faces if answer.real else ())
        if not isinstance(answer, Drawn):
            self.recent.append(Step(before, answer, self.game))
            self.steps_taken += 1
        elif self.recent:
            self.recent[-1] = msgspec.structs.replace(self.recent[-1], after=self.game)

    def _draw_lots(self) -> None:
        while isinstance(self.game.prompt(), Draw):
            self._apply(lot := self.luck())
            self.log.add(lot)


def _stream(prompt: Prompt) -> str:
    return "" if isinstance(prompt, Over) else f"{LUCK_STREAMS.get(type(prompt))}/{prompt.seat}"
