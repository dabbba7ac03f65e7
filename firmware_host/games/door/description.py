"""All of a game, as its file or its room declares it in `GAME`. See docs/adding-a-game.md."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from firmware_host.rules.game import Game, Words
from firmware_host.table.match.offer import FirstQuestion
from firmware_host.table.match.record import ReminderTimes

# A function or a class. Or, so that it is imported only when needed, its place: ".screens:draw".
Part = Callable[..., Any] | str | None


class Description(Struct, frozen=True):
    """Only the rules are a must."""

    rules: type[Game]
    words: Words = {}

    draw: Part = None  # a function of the canvas and the play
    player: Part = None  # a Player
    page: Part = None  # a GamePage
    paper: Part = None  # a GamePaper
    odds: Part = None  # a GameOdds
    announcements: Part = None  # a GameAnnouncements
    checks: Part = None  # a GameChecks

    # Its section of the settings, if that is not just its options. The rest are given that section.
    settings: type[Struct] | None = None
    options: Callable[[Any], Struct] | None = None  # if they are more than its fields
    is_offered: Callable[[Any], bool] = lambda section: True
    reminders: Callable[[Any], ReminderTimes] = lambda section: ReminderTimes()
    reworded: Callable[[Any, Any], Struct] | None = (
        None  # a saved game's options, in today's language
    )
    first_question: FirstQuestion | None = None
