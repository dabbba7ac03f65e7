"""What the settings have to say about the games: which may start, and how they read."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.rules.game import Game
from firmware_host.rules.player import Player
from firmware_host.rules.seats import box_names, check_player_count, clean_names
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
    has_player: bool = False  # so the box can take a seat
    is_among_more: bool = False  # games, and so not on the first menu

    def seated(self, people: Sequence[str], boxes: int) -> tuple[str, ...]:
        """Everyone's names, with the box's last. Raises BadInput if they cannot play."""
        if boxes and not self.has_player:
            raise BadInput(tr("The box cannot take a seat in {game}.", game=self.rules.titled()))
        check_player_count(len(people) + boxes, self.rules.min_players, self.rules.max_players)
        if not people:
            raise BadInput(tr("The box needs someone to play with."))
        return clean_names([*people, *box_names(people, boxes)])


class Terms(Struct, frozen=True, kw_only=True):
    kinds: frozenset[str]  # of the games that may be seen, on offer or not
    roster: Roster
    reworded: Callable[[str, Struct], Struct] = lambda kind, options: options
    player_for: Callable[[str], Player | None] = lambda kind: None
    box_plays_best: bool = False
