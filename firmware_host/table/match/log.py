"""What a game's moves come to, before any rules are asked: who sits, and which answers stand."""

from collections.abc import Iterable
from functools import partial

from firmware_host.errors import BadInput
from firmware_host.rules.answers import Answer, Drawn, Joined, Spun
from firmware_host.table.match.record import (
    Act,
    Ended,
    Hinted,
    Move,
    Named,
    Reminded,
    Reminder,
    Setup,
    Undone,
)
from firmware_host.table.roster import Roster, Seat


class Log:
    def __init__(self, setup: Setup, moves: Iterable[Move] = ()) -> None:
        self.seconds = 0.0  # of play
        self.ended = self.hinted = False
        self.seats = list(map(seat_of, setup.players, setup.people or [None] * len(setup.players)))
        self.answers: list[Answer] = []
        self.along: list[bool] = []  # for each, whether it is undone with the one before
        self.reminded: dict[Reminder, float] = {}
        self.spun_before: dict[str, list[int]] = {}  # whom undone spins hit, by lot
        self.unsaved: list[Move] = []
        self._named: set[int] = set()
        self._distinct: dict[Answer, Answer] = {}
        for move in moves:
            self._note(move)

    @property
    def last_given(self) -> int | None:
        """Where the answers begin that an undo would take back."""
        return next((at for at in reversed(range(len(self.along))) if not self.along[at]), None)

    def add(self, act: Act, *, along: bool = False) -> None:
        self._note(move := Move(self.seconds, act, along))
        self.unsaved.append(move)

    def shortest(self) -> list[Move]:
        """The fewest moves that come to the same."""
        named = [Named(seat, self.seats[seat]) for seat in sorted(self._named)]
        acts: list[Act] = [*named, *[Hinted()] * self.hinted, *[Ended()] * self.ended]
        reminders = [Move(at, Reminded(of)) for of, at in self.reminded.items()]
        answers = map(partial(Move, self.seconds), self.answers, self.along)
        return [*reminders, *answers, *(Move(self.seconds, act) for act in acts)]

    def _note(self, move: Move) -> None:
        self.seconds = max(self.seconds, move.at)
        match move.act:
            case Ended():
                self.ended = True
            case Undone() if self.ended:
                self.ended = False
            case Undone(spin):
                self._take_back(spin)
            case Reminded(of):
                self.reminded[of] = move.at
            case Hinted():
                self.hinted = True
            case Named(seat, now):
                self.seats[seat] = now
                self._named.add(seat)
            case answer:
                # Sharing equal answers keeps a long game to a pointer a move.
                self.answers.append(self._distinct.setdefault(answer, answer))
                self.along.append(move.along or isinstance(answer, Drawn))
                if isinstance(answer, Joined):
                    self.seats.append(seat_of(answer.name, answer.person))

    def _take_back(self, spin: str) -> None:
        if (given := self.last_given) is None:
            raise BadInput("There is nothing to take back.")
        match self.answers[given]:
            case Spun(seat) if spin:
                self.spun_before.setdefault(spin, []).append(seat)
            case Joined():
                self.seats.pop()
                self._named.discard(len(self.seats))
        del self.answers[given:], self.along[given:]


def seat_of(name: str, person: str | None) -> Seat:
    return Roster().seat(name) if person is None else Seat(name, person)
