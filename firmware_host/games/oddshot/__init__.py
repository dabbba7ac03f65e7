"""OddShot, the adults' party game. Its pure rules are in rules/oddshot/."""

from msgspec.structs import replace

from firmware_host.games.door import Description
from firmware_host.games.oddshot.in_language import with_our_cards
from firmware_host.games.oddshot.settings import (
    OddShotSettings,
    oddshot_options,
    party_options,
    reminder_times,
)
from firmware_host.language import translatable
from firmware_host.rules.oddshot.own_board import OwnBoard
from firmware_host.rules.oddshot.party import Party
from firmware_host.rules.oddshot.race import OddShot
from firmware_host.table.match.offer import FirstQuestion, SettingAnswer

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

ON_OUR_BOARD = Description(
    OddShot,
    settings=OddShotSettings,
    options=oddshot_options,
    is_offered=lambda section: not section.own_board,
    reminders=reminder_times,
    reworded=with_our_cards,
    first_question=POINTS_OR_DRINKS,
    draw=".screens:draw",
    page=".page:OddShotPage",
    paper=".paper:OddShotPaper",
    odds=".odds:OddShotOdds",
    announcements=".announcements:OddShotAnnouncements",
    checks=".checks:OddShotChecks",
)
ON_THEIR_OWN = replace(
    ON_OUR_BOARD,
    rules=OwnBoard,
    options=party_options,
    is_offered=lambda section: section.own_board,
)
GAME = (ON_OUR_BOARD, ON_THEIR_OWN)
