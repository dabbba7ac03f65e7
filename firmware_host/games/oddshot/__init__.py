"""OddShot, the adults' party game. Its pure rules are in rules/oddshot/."""

from typing import TYPE_CHECKING

from msgspec import Struct

from firmware_host.games.entry import Entry
from firmware_host.games.oddshot.in_language import with_our_cards
from firmware_host.games.oddshot.settings import (
    OddShotSettings,
    chosen,
    oddshot_options,
    party_options,
)
from firmware_host.language import translatable
from firmware_host.rules.oddshot.own_board import OwnBoard
from firmware_host.rules.oddshot.party import Party, PartyOptions
from firmware_host.rules.oddshot.race import OddShot
from firmware_host.screen.canvas import Canvas
from firmware_host.settings.schema import Settings
from firmware_host.table.match.offer import FirstQuestion, SettingAnswer
from firmware_host.table.match.record import ReminderTimes
from firmware_host.table.view import Play

if TYPE_CHECKING:
    from firmware_host.games.announcements import GameAnnouncements
    from firmware_host.games.checks import GameChecks
    from firmware_host.games.odds import GameOdds
    from firmware_host.games.page import GamePage
    from firmware_host.games.paper import GamePaper


def draw(canvas: Canvas, play: Play) -> None:
    from firmware_host.games.oddshot import screens  # which the first menu does not need

    screens.draw(canvas, play)


POINTS_OR_DRINKS = FirstQuestion(
    translatable("OddShot is a drinking game"),
    (
        SettingAnswer(
            "points",
            translatable("Play for points"),
            translatable("Nobody drinks"),
            "oddshot.forfeit",
            "points",
        ),
        SettingAnswer(
            "drinks",
            translatable("Play for drinks"),
            translatable("For adults only"),
            "oddshot.forfeit",
            "sips",
        ),
        SettingAnswer(
            "hide", translatable("Hide it"), translatable("Turns family mode on"), "family", "True"
        ),
    ),
    # A game for points is no reason to play the next for drinks, once the settings are put back.
    is_settled_by=lambda game: isinstance(game, Party) and game.options.forfeit == "sips",
)


class OddShotEntry(Entry):
    section = OddShotSettings
    question = POINTS_OR_DRINKS

    def reminders(self, settings: Settings) -> ReminderTimes:
        breaks = 60 * chosen(settings).water_break_minutes
        return ReminderTimes(breaks, breaks, 60 * chosen(settings).finish_offer_minutes)

    def reworded(self, options: Struct, settings: Settings) -> Struct:
        assert isinstance(options, PartyOptions)
        return with_our_cards(options, settings)

    def announcements(self) -> "GameAnnouncements":
        from firmware_host.games.oddshot.announcements import OddShotAnnouncements

        return OddShotAnnouncements()

    def page(self) -> "GamePage":
        from firmware_host.games.oddshot.page import OddShotPage

        return OddShotPage()

    def paper(self) -> "GamePaper":
        from firmware_host.games.oddshot.paper import OddShotPaper

        return OddShotPaper()

    def odds(self) -> "GameOdds":
        from firmware_host.games.oddshot.odds import OddShotOdds

        return OddShotOdds()

    def checks(self) -> "GameChecks":
        from firmware_host.games.oddshot.checks import OddShotChecks

        return OddShotChecks()


ENTRIES = (
    OddShotEntry(OddShot, draw, oddshot_options, lambda settings: not chosen(settings).own_board),
    OddShotEntry(OwnBoard, draw, party_options, lambda settings: chosen(settings).own_board),
)
