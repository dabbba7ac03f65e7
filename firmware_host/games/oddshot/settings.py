"""The [oddshot] section, with its board and decks."""

from functools import partial
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from firmware_host.errors import BadInput
from firmware_host.games.oddshot.boards import read_board
from firmware_host.language import tr, translatable, trn
from firmware_host.rules.oddshot.board import Board, Kind
from firmware_host.rules.oddshot.deck import Cards, Deck
from firmware_host.rules.oddshot.own_board import LABELS
from firmware_host.rules.oddshot.party import Party, PartyOptions
from firmware_host.rules.oddshot.race import OddShotOptions
from firmware_host.settings.fields import Field, OnBox, ReadBy, Shelf, limit, shelved_file
from firmware_host.settings.on_demand import OnDemand
from firmware_host.settings.schema import Minutes, Settings, timer
from firmware_host.table.match.record import ReminderTimes

LEAD_INS: dict[Kind, str] = {
    "never_have_i_ever": translatable("Never have I ever"),
    "most_likely": translatable("Who is most likely to"),
}
MOST_DECKS = 20
BOARDS = {
    "short": translatable("Short"),
    "classic": translatable("Classic"),
    "long": translatable("Long"),
}
FORFEITS = {"sips": translatable("Sips"), "points": translatable("Points")}


def _board(field: Field) -> OnDemand[Board]:
    path = shelved_file(field, "boards")
    return OnDemand(partial(read_board, path), [path])


def about_board(board: Board, players: int) -> str:
    from firmware_host.games.oddshot.duration import USUAL_PLAYERS, expected_minutes

    players = players if players > 1 else USUAL_PLAYERS
    if (minutes := expected_minutes(board, players)) is None:
        return tr("It may never end")
    return tr("About {minutes} min for {players} players", minutes=minutes, players=players)


def _decks(kind: Kind, field: Field) -> OnDemand[Cards]:
    names = field.value if isinstance(field.value, list) else [field.value]
    if not 0 < len(names) <= MOST_DECKS:
        raise BadInput(f"{field.place} takes a deck, or a list of up to {MOST_DECKS}.")
    paths = [shelved_file(replace(field, value=name), "decks") for name in names]

    def mixed() -> Cards:
        from firmware_host.games.oddshot.decks import MAX_CARDS, read_deck

        cards: dict[str, str] = {}
        for path in paths:
            for card in read_deck(path, lead_in=LEAD_INS[kind], language=field.language):
                cards.setdefault(card.casefold(), card)
            if len(cards) > MAX_CARDS:
                raise BadInput(f"{field.place} comes to too many cards. Keep it to {MAX_CARDS}.")
        return tuple(cards.values())

    return OnDemand(mixed, paths)


def _deck_on_box(kind: Kind) -> OnBox:
    def count(cards: OnDemand[Cards], players: int) -> str:
        return trn("{n} card", "{n} cards", len(cards.get()))

    return OnBox(
        LABELS[kind],
        shelf=Shelf(".txt", {kind: translatable("Built in")}, mixes=True),
        detail=count,
    )


BOARD = OnBox(
    translatable("Board"),
    shelf=Shelf(".toml", BOARDS),
    detail=lambda board, players: about_board(board.get(), players),
)
SIP_LIMIT = OnBox(
    translatable("Forfeit limit"), {0: translatable("None")}, (0, 5, 10, 15, 20, 30, 50)
)


class OddShotSettings(Struct, frozen=True):
    board: Annotated[OnDemand[Board], ReadBy(_board), BOARD]
    never_have_i_ever: Annotated[
        OnDemand[Cards],
        ReadBy(partial(_decks, "never_have_i_ever")),
        _deck_on_box("never_have_i_ever"),
    ]
    most_likely: Annotated[
        OnDemand[Cards], ReadBy(partial(_decks, "most_likely")), _deck_on_box("most_likely")
    ]
    forfeit: Annotated[Literal["sips", "points"], OnBox(translatable("Forfeit"), FORFEITS)]
    sip_limit: Annotated[int, Meta(ge=0, le=1000), ReadBy(limit), SIP_LIMIT]  # 0 is no limit
    water_break_minutes: Annotated[Minutes, timer(translatable("Breaks"), 10, 15, 20, 30, 45, 60)]
    finish_offer_minutes: Annotated[
        Minutes, timer(translatable("Offer to finish"), 20, 30, 45, 60, 90)
    ]
    own_board: Annotated[bool, OnBox(translatable("Own board"))]


def chosen(settings: Settings) -> OddShotSettings:
    section: OddShotSettings = settings.of_game[Party.name]
    return section


def reminder_times(section: OddShotSettings) -> ReminderTimes:
    breaks = 60 * section.water_break_minutes
    return ReminderTimes(breaks, breaks, 60 * section.finish_offer_minutes)


def party_options(section: OddShotSettings) -> PartyOptions:
    return PartyOptions(
        decks={
            "never_have_i_ever": Deck(section.never_have_i_ever.get()),
            "most_likely": Deck(section.most_likely.get()),
        },
        forfeit=section.forfeit,
        sip_limit=section.sip_limit,
    )


def oddshot_options(section: OddShotSettings) -> OddShotOptions:
    return OddShotOptions(**asdict(party_options(section)), board=section.board.get())
