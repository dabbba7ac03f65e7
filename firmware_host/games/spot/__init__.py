"""Around the Spot, the family game. Its pure rules are in rules/around_the_spot.py."""

from typing import TYPE_CHECKING

from firmware_host.games.entry import Entry
from firmware_host.games.spot.settings import SpotSettings, spot_options
from firmware_host.rules.around_the_spot import AroundTheSpot
from firmware_host.screen.canvas import Canvas
from firmware_host.table.view import Play

if TYPE_CHECKING:
    from firmware_host.games.announcements import GameAnnouncements
    from firmware_host.games.odds import GameOdds
    from firmware_host.games.page import GamePage
    from firmware_host.games.paper import GamePaper


def draw(canvas: Canvas, play: Play) -> None:
    from firmware_host.games.spot import screens  # which the first menu does not need

    screens.draw(canvas, play)


class SpotEntry(Entry):
    section = SpotSettings

    def announcements(self) -> "GameAnnouncements":
        from firmware_host.games.spot.announcements import SpotAnnouncements

        return SpotAnnouncements()

    def page(self) -> "GamePage":
        from firmware_host.games.spot.page import SpotPage

        return SpotPage()

    def paper(self) -> "GamePaper":
        from firmware_host.games.spot.paper import SpotPaper

        return SpotPaper()

    def odds(self) -> "GameOdds":
        from firmware_host.games.spot.odds import SpotOdds

        return SpotOdds()


ENTRY = SpotEntry(AroundTheSpot, draw, spot_options)
