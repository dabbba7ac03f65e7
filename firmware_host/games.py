"""Every game that the box plays: its rules, its screens, and its options from the settings."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import asdict

from firmware_host.rules.around_the_spot import AroundTheSpot, SpotOptions
from firmware_host.rules.game import Game
from firmware_host.rules.oddshot.deck import Deck
from firmware_host.rules.oddshot.own_board import OwnBoard
from firmware_host.rules.oddshot.party import PartyOptions
from firmware_host.rules.oddshot.race import OddShot, OddShotOptions
from firmware_host.screen import oddshot, spot
from firmware_host.screen.render import GameScreens
from firmware_host.settings.schema import Settings


class Entry(Struct, frozen=True):
    rules: type[Game]
    screens: GameScreens
    options: Callable[[Settings], Struct]
    is_offered: Callable[[Settings], bool] = lambda settings: True


def spot_options(settings: Settings) -> SpotOptions:
    return SpotOptions(**asdict(settings.spot))


def party_options(settings: Settings) -> PartyOptions:
    chosen = settings.oddshot
    return PartyOptions(
        decks={
            "never_have_i_ever": Deck(chosen.never_have_i_ever),
            "most_likely": Deck(chosen.most_likely),
        },
        forfeit=chosen.forfeit,
        sip_limit=chosen.sip_limit,
    )


def oddshot_options(settings: Settings) -> OddShotOptions:
    return OddShotOptions(**asdict(party_options(settings)), board=settings.oddshot.board)


GAMES = [
    Entry(AroundTheSpot, spot.draw, spot_options),
    Entry(OddShot, oddshot.draw, oddshot_options, lambda settings: not settings.oddshot.own_board),
    Entry(OwnBoard, oddshot.draw, party_options, lambda settings: settings.oddshot.own_board),
]
