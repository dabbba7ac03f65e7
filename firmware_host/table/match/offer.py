"""What the settings have to say about the games: which may start, and how they read."""

from collections.abc import Callable

from msgspec import Struct

from firmware_host.rules.game import Game
from firmware_host.table.match.record import ReminderTimes
from firmware_host.table.roster import Roster


class SettingAnswer(Struct, frozen=True):
    id: str
    label: str
    detail: str
    key: str  # of the setting that it changes
    value: str


class FirstQuestion(Struct, frozen=True):
    """Asked before a game is first played, unless the settings give an answer already."""

    title: str
    answers: tuple[SettingAnswer, ...]
    is_settled_by: Callable[[Game], bool]  # a game of it that the box has played


class Offer(Struct, frozen=True):
    """A game that may be started."""

    rules: type[Game]
    options: Callable[[], Struct]  # which may have files to read
    reminders: ReminderTimes = ReminderTimes()
    question: FirstQuestion | None = None


class Terms(Struct, frozen=True, kw_only=True):
    kinds: frozenset[str]  # of the games that may be seen, on offer or not
    roster: Roster
    reworded: Callable[[str, Struct], Struct] = lambda kind, options: options  # see Entry
