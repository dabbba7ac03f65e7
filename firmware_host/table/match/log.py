"""What a game's moves come to, before any rules are asked: who sits, and which answers stand."""

from collections.abc import Iterable

from firmware_host.errors import BadInput
from firmware_host.rules.answers import Answer, Drawn, Joined, Spun
from firmware_host.table.match.record import (
    Act,
    Ended,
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
        self.ended = False
        self.seats = list(map(_seat, setup.players, setup.people or [None] * len(setup.players)))
        self.answers: list[Answer] = []
        self.reminded: dict[Reminder, float] = {}
        self.spun_before: dict[str, list[int]] = {}  # whom undone spins hit, by lot
        self.unsaved: list[Move] = []
        self._named: set[int] = set()
        self._distinct: dict[Answer, Answer] = {}
        for move in moves:
            self._note(move)

    @property
    def last_given(self) -> Answer | None:
        """By a player, that is, since the box draws lots by itself."""
        return next((it for it in reversed(self.answers) if not isinstance(it, Drawn)), None)

    def add(self, act: Act) -> None:
        self._note(move := Move(self.seconds, act))
        self.unsaved.append(move)

    def shortest(self) -> list[Move]:
        """The fewest moves that come to the same."""
        named = [Named(seat, self.seats[seat]) for seat in sorted(self._named)]
        acts: list[Act] = [*self.answers, *named, *([Ended()] if self.ended else [])]
        reminders = [Move(at, Reminded(of)) for of, at in self.reminded.items()]
        return reminders + [Move(self.seconds, act) for act in acts]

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
            case Named(seat, now):
                self.seats[seat] = now
                self._named.add(seat)
            case answer:
                # Sharing equal answers keeps a long game to a pointer a move.
                self.answers.append(self._distinct.setdefault(answer, answer))
                if isinstance(answer, Joined):
                    self.seats.append(_seat(answer.name, answer.person))

    def _take_back(self, spin: str) -> None:
        match given := self.last_given:
            case None:
                raise BadInput("There is nothing to take back.")
            case Spun(seat) if spin:
                self.spun_before.setdefault(spin, []).append(seat)
            case Joined():
                self.seats.pop()
                self._named.discard(len(self.seats))
        while self.answers.pop() is not given:
            pass


def _seat(name: str, person: str | None) -> Seat:
    return Roster().seat(name) if person is None else Seat(name, person)
