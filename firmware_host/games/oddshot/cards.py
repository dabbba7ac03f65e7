"""The decks, as cards to cut out."""

from xml.etree.ElementTree import Element

from firmware_host.drawing import lettering
from firmware_host.drawing.sheet import MARGIN, Paper, sheet
from firmware_host.drawing.svg import FAINT, INK, RED, element, moved, text
from firmware_host.games.oddshot.line_icons import icon
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Kind, Square
from firmware_host.rules.oddshot.party import ANOTHER_PLAYER, Party

COLUMNS, ROWS = 3, 6
WIDTH, HEIGHT, PADDING = 62.0, 40.0, 4.0
WORDS_HEIGHT = 26.0


def on_paper(words: str) -> str:
    """Paper cannot know who is playing, so the reader fills the name in."""
    return ANOTHER_PLAYER.sub("______", words)


def card_sheets(paper: Paper, game: Party, kind: Kind) -> list[str]:
    left, a_sheet = (paper.width - COLUMNS * WIDTH) / 2, COLUMNS * ROWS
    cards = []
    for number, words in enumerate(game.decks[kind].cards):
        row, column = divmod(number % a_sheet, COLUMNS)
        parts = _card(on_paper(words), kind, game.options.forfeit)
        cards.append(moved(left + WIDTH * column, MARGIN + HEIGHT * row, *parts, class_="card"))
    return [
        sheet(paper, *cards[first : first + a_sheet]) for first in range(0, len(cards), a_sheet)
    ]


def _card(words: str, kind: Kind, forfeit: wording.Forfeit) -> list[Element]:
    size, room = 4.6, WIDTH - 2 * PADDING
    while len(lines := lettering.wrap(words, size, room)) * size * lettering.LEADING > WORDS_HEIGHT:
        size *= 0.95
    top = 11 + (WORDS_HEIGHT - len(lines) * size * lettering.LEADING) / 2
    return [
        element("rect", width=WIDTH, height=HEIGHT, fill="none", stroke=FAINT, stroke_width=0.2),
        icon(Square(kind), forfeit, PADDING + 2.5, 6.5, 5, INK),
        text(wording.title(kind, forfeit), PADDING + 7, 7.6, 3, font_weight="bold", fill=RED),
        *lettering.paragraph(lines, PADDING, top, size),
    ]
