"""Around the Spot, the family game. Its pure rules are in rules/around_the_spot.py."""

from firmware_host.games.door import Description, Player
from firmware_host.rules.around_the_spot import AroundTheSpot

from .settings import SpotSettings

GAME = Description(
    AroundTheSpot,
    settings=SpotSettings,
    draw=".screens:draw",
    player=Player,
    page=".page:SpotPage",
    paper=".paper:SpotPaper",
    odds=".odds:SpotOdds",
    announcements=".announcements:SpotAnnouncements",
)
