"""The one description of a game. Only its rules are a must: the rest has a default.

What the plain box does not need, such as the page or the odds, is imported when asked for.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from firmware_host.rules.game import Game
from firmware_host.screen import plain
from firmware_host.screen.render import GameScreens
from firmware_host.settings.schema import Settings
from firmware_host.table.match.offer import FirstQuestion, Offer
from firmware_host.table.match.record import ReminderTimes

if TYPE_CHECKING:
    from firmware_host.games.announcements import GameAnnouncements
    from firmware_host.games.checks import GameChecks
    from firmware_host.games.odds import GameOdds
    from firmware_host.games.page import GamePage
    from firmware_host.games.paper import GamePaper


class Entry:
    section: type[Struct] | None = None  # of the settings file, under the game's name
    question: FirstQuestion | None = None

    def __init__(
        self,
        rules: type[Game],
        screens: GameScreens = plain.draw,
        options: Callable[[Settings], Struct] | None = None,
        is_offered: Callable[[Settings], bool] = lambda settings: True,
    ) -> None:
        """With no `options`, a game's options are its section of the settings."""
        self.rules, self.screens, self.is_offered = rules, screens, is_offered
        self.options = options or (lambda settings: settings.of_game[rules.name])
        if options is None:
            self.section = rules.options_type

    def offer(self, settings: Settings) -> Offer:
        options = partial(self.options, settings)
        return Offer(self.rules, options, self.reminders(settings), self.question)

    def reworded(self, options: Struct, settings: Settings) -> Struct:
        """A saved game's options, with any words in them in the language now spoken."""
        return options

    def reminders(self, settings: Settings) -> ReminderTimes:
        return ReminderTimes()

    def announcements(self) -> "GameAnnouncements":
        from firmware_host.games.announcements import GameAnnouncements

        return GameAnnouncements()

    def page(self) -> "GamePage":
        from firmware_host.games.page import GamePage

        return GamePage()

    def paper(self) -> "GamePaper":
        from firmware_host.games.paper import GamePaper

        return GamePaper()

    def odds(self) -> "GameOdds":
        from firmware_host.games.odds import GameOdds

        return GameOdds()

    def checks(self) -> "GameChecks":
        from firmware_host.games.checks import GameChecks

        return GameChecks()
