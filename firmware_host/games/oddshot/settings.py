"""The [oddshot] section, with its board and decks read in."""

from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from firmware_host.games.oddshot.boards import read_board
from firmware_host.rules.oddshot.board import Board
from firmware_host.rules.oddshot.deck import Deck
from firmware_host.rules.oddshot.party import Party, PartyOptions
from firmware_host.rules.oddshot.race import OddShotOptions
from firmware_host.settings.decks import read_deck
from firmware_host.settings.fields import Field, ReadBy, limit, shelved_file
from firmware_host.settings.schema import Minutes, Settings


def _board(field: Field) -> Board:
    return read_board(shelved_file(field, "boards"))


def _deck(field: Field) -> tuple[str, ...]:
    return read_deck(shelved_file(field, "decks"))


class OddShotSettings(Struct, frozen=True):
    board: Annotated[Board, ReadBy(_board)]
    never_have_i_ever: Annotated[tuple[str, ...], ReadBy(_deck)]
    most_likely: Annotated[tuple[str, ...], ReadBy(_deck)]
    forfeit: Literal["sips", "points"]
    sip_limit: Annotated[int, Meta(ge=0, le=1000), ReadBy(limit)]  # 0 is no limit
    water_break_minutes: Minutes
    finish_offer_minutes: Minutes
    own_board: bool


def chosen(settings: Settings) -> OddShotSettings:
    section: OddShotSettings = settings.of_game[Party.name]
    return section


def party_options(settings: Settings) -> PartyOptions:
    section = chosen(settings)
    return PartyOptions(
        decks={
            "never_have_i_ever": Deck(section.never_have_i_ever),
            "most_likely": Deck(section.most_likely),
        },
        forfeit=section.forfeit,
        sip_limit=section.sip_limit,
    )


def oddshot_options(settings: Settings) -> OddShotOptions:
    return OddShotOptions(**asdict(party_options(settings)), board=chosen(settings).board)
