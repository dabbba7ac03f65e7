"""One game being played: its state, the answers that led there, and the box's luck.

Luck is a function of the seed, the seat and how many times that seat has been asked the same
thing. So an undo, a restart or someone sitting out never changes what the box rolls for you.
A spin depends on who is in, so one that was undone is remembered, and hits the same player.
"""

from collections import Counter, deque
from collections.abc import Iterable
from contextlib import suppress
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
from firmware_host.rules.game import LAST_ROUND, Game, Record
from firmware_host.rules.prompts import Coin, Draw, Over, Prompt, Roll, Spin
from firmware_host.table.luck import lucky_reply
from firmware_host.table.record import (
    Act,
    Ended,
    Move,
    Reminded,
    Reminder,
    Setup,
    Summary,
    Undone,
)

RECENT_STEPS = 12
LUCK_STREAMS = {Roll: "roll", Coin: "coin", Spin: "spin", Draw: "draw"}


class Step(Struct, frozen=True):
    """One answer that a person gave, with the lots drawn after it."""

    before: Game
    answer: Answer
    after: Game


class Match:
    def __init__(self, rules: type[Game], setup: Setup, moves: Iterable[Move] = ()) -> None:
        self.setup = setup
        self.seconds = 0.0
        self.ended = False
        self.reminded: dict[Reminder, float] = {}
        self.unsaved: list[Move] = []
        self._answers: list[Answer] = []
        self._distinct: dict[Answer, Answer] = {}
        self._spun_before: dict[str, list[int]] = {}
        self.options = msgspec.convert(setup.options, rules.options_type)
        self._start = rules.start(rules.seating(setup.players), self.options)
        for move in moves:
            self._note(move)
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
        return self.step is not None and not self.ended and not self.is_won

    def play(self, answer: Answer) -> None:
        self._apply(answer)
        self._log(answer)
        self._draw_lots()

    def undo(self) -> None:
        spin = ""
        if not self.ended and self.step and isinstance(self.step.answer, Spun):
            stream = _stream(self.step.before.prompt())
            spin = f"{stream}/{self._asked[stream] - 1}"
        self._log(Undone(spin))
        self._replay()

    def fix_last_roll(self, faces: tuple[int, ...]) -> None:
        """Score these faces instead. Play since is taken back; comings and goings stand."""
        if self.last_roll is None or faces == self.last_roll.faces:
            return
        since: list[Answer] = []
        while not isinstance(given := self._last_given(), Rolled):
            since.insert(0, given)
            self.undo()
        self.undo()
        self.play(Rolled(faces, real=True))
        for answer in since:
            if isinstance(answer, SatOut | CameBack | Joined) or answer == Asked(LAST_ROUND):
                with suppress(BadInput):  # the true roll may have ended the game
                    self.play(answer)

    def reword(self, options: Struct) -> None:
        """Go on with options that differ only in their words. What is saved stays as it is."""
        if options != self.options:
            self.options, self._start = options, self._start.start(self._start.seats, options)
            self._replay()

    def end(self) -> None:
        self._log(Ended())

    def remind(self, of: Reminder) -> None:
        self._log(Reminded(of))

    def due(self, reminder: Reminder) -> float:
        """The second of play at which a reminder falls due."""
        care, last = self.setup.care, self.reminded.get(reminder)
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
        for seat in self._spun_before.get(lot, ()):
            if isinstance(prompt, Spin) and seat in prompt.among:
                return Spun(seat)
        return lucky_reply(prompt, Random(f"{self.setup.seed}/{lot}"))

    def moves(self) -> list[Move]:
        """The shortest log that replays to this match."""
        reminders = [Move(at, Reminded(of)) for of, at in self.reminded.items()]
        acts: list[Act] = [*self._answers, *([Ended()] if self.ended else [])]
        return reminders + [Move(self.seconds, act) for act in acts]

    def summary(self) -> Summary:
        game, prompt = self.game, self.game.prompt()
        names, winners = game.seats.names, prompt.winners if isinstance(prompt, Over) else ()
        records = game.records() if winners else ()
        return Summary(
            title=game.title,
            players=names,
            winners=tuple(names[seat] for seat in winners),
            records=tuple(Record(r.id or r.title, r.holder, r.value) for r in records),
            real_faces=tuple(self._real_faces[face] for face in FACES),
        )

    def _log(self, act: Act) -> None:
        move = Move(self.seconds, act)
        self._note(move)
        self.unsaved.append(move)

    def _note(self, move: Move) -> None:
        self.seconds = max(self.seconds, move.at)
        match move.act:
            case Ended():
                self.ended = True
            case Undone() if self.ended:
                self.ended = False
            case Undone(spin):
                given = self._last_given()
                if spin and isinstance(given, Spun):
                    self._spun_before.setdefault(spin, []).append(given.seat)
                while self._answers.pop() is not given:
                    pass
            case Reminded(of):
                self.reminded[of] = move.at
            case answer:
                # Sharing equal answers keeps a long game to a pointer a move.
                self._answers.append(self._distinct.setdefault(answer, answer))

    def _last_given(self) -> Answer:
        for answer in reversed(self._answers):
            if not isinstance(answer, Drawn):
                return answer
        raise BadInput("There is nothing to take back.")

    def _replay(self) -> None:
        self.game = self._start
        self.recent: deque[Step] = deque(maxlen=RECENT_STEPS)
        self.steps_taken = 0
        self.last_roll: Rolled | None = None
        self._asked: Counter[str] = Counter()
        self._real_faces: Counter[int] = Counter()
        for answer in self._answers:
            self._apply(answer)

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
        if isinstance(self.game.prompt(), Draw):
            self.play(self.luck())


def _stream(prompt: Prompt) -> str:
    return "" if isinstance(prompt, Over) else f"{LUCK_STREAMS.get(type(prompt))}/{prompt.seat}"
