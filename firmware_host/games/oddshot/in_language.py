"""Our own decks and boards follow the box's language. Anyone else's stay as they were written."""

from itertools import cycle, islice

from msgspec.structs import replace

from firmware_host.games.oddshot.boards import load_board
from firmware_host.games.oddshot.settings import BOARDS, OddShotSettings
from firmware_host.language import language, languages, tr
from firmware_host.rules.oddshot.board import Board, Kind
from firmware_host.rules.oddshot.deck import Deck
from firmware_host.rules.oddshot.party import PartyOptions
from firmware_host.settings.reading.shipped import SHIPPED, locate


def board_name(board: Board) -> str:
    is_ours = board.name in BOARDS.values() and board == load_board(board.name, SHIPPED)
    return tr(board.name) if is_ours else board.name


def with_our_cards(options: PartyOptions, section: OddShotSettings) -> PartyOptions:
    decks = {kind: _reworded(deck, kind, section) for kind, deck in options.decks.items()}
    return replace(options, decks=decks)


def _reworded(deck: Deck, kind: Kind, section: OddShotSettings) -> Deck:
    """Card for card, since a saved game knows those that it has dealt by their places."""
    if deck.cards == getattr(section, kind).get():
        return deck
    from firmware_host.games.oddshot.decks import read_deck

    ours = {code: read_deck(locate(kind, "decks", SHIPPED, code)) for code in languages()}
    for cards in ours.values():
        if deck.cards[: len(cards)] == cards:
            instead = islice(cycle(ours[language()]), len(cards))
            return replace(deck, cards=(*instead, *deck.cards[len(cards) :]))
    return deck
