"""A page of rules for each game, in the game's own words and with the box's settings."""

from xml.etree.ElementTree import Element

from firmware_host.printing import board
from firmware_host.printing.icons import die
from firmware_host.printing.sheet import Column, Paper, block, sheet
from firmware_host.printing.svg import FAINT, RED, element, label, moved, text
from firmware_host.rules.answers import FACES
from firmware_host.rules.around_the_spot import AroundTheSpot, Turn, is_even_triple
from firmware_host.rules.game import Game, counted
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Square
from firmware_host.rules.oddshot.party import Party
from firmware_host.rules.oddshot.race import OddShot
from firmware_host.rules.seats import MAX_PLAYERS, MIN_PLAYERS

BODY, SMALL = 4.7, 3.5
EXAMPLE_TURN = ((2, 5, 3), (4, 4, 4), (1, 1, 6), (3, 1, 2))
BUTTON = (
    "Tap does the next thing. Hold opens the menu, which has undo and the scores. "
    "In a list, tap moves on and hold picks."
)
CREDITS = {
    AroundTheSpot.name: "Around the Spot is a traditional game, after the rules at gamerules.com. "
    "The rulings and words are our own.",
    Party.name: "OddShot is a game by Bolinga Games. Its layout and cards are not public: "
    "the board, cards and icons here are our own.",
}


def rules_card(paper: Paper, game: Game) -> str:
    column = Column(paper)
    who = "adults" if game.for_adults else "players"
    column.title(game.title, f"For {MIN_PLAYERS} to {MAX_PLAYERS} {who}")
    if isinstance(game, AroundTheSpot):
        _spot(column, game)
    elif isinstance(game, OddShot):
        _oddshot(column, game)
    else:
        _section(column, "How to play", *game.how_to_play())
    _section(column, "The button", BUTTON)
    if game.name in CREDITS:
        column.y = paper.bottom - 7
        column.write(CREDITS[game.name], 3, fill=FAINT)
    return sheet(paper, *column.parts)


def house_rules(paper: Paper, game: OddShot) -> list[str]:
    """The board's house rules by square, on as many sheets as they take."""
    columns: list[Column] = []
    for place, square in enumerate(game.board.squares):
        if not square.text:
            continue
        forfeit = game.options.forfeit
        name = f"Square {place}. {wording.effect(square, forfeit)}"
        entry, height = _entry(square, forfeit, name, square.text, paper.line, 4.2)
        if not columns or columns[-1].y + height > paper.bottom:
            columns.append(Column(paper))
            columns[-1].title("House rules", f"{game.title}, on the {game.board.name} board")
        columns[-1].place(entry, height, gap=3)
    return [sheet(paper, *column.parts) for column in columns]


def _section(column: Column, heading: str, *paragraphs: str) -> None:
    column.y += 3
    column.write(heading.upper(), 3.8, gap=1.2, font_weight="bold", fill=RED, letter_spacing="0.4")
    for words in paragraphs:
        column.write(words, BODY, gap=1.2)


def _spot(column: Column, game: AroundTheSpot) -> None:
    options, step = game.options, column.width / len(FACES)
    faces = [moved(step * (face - 0.5), 11, _worth(face, options.points(face))) for face in FACES]
    column.place(element("g", *faces), 31)
    length = (
        "The starter rolls one die: that many rounds are played."
        if options.rounds == "die"
        else f"The game lasts {counted(options.rounds, 'round')}."
    )
    _section(column, "To begin", f"Everyone rolls three dice. The highest sum starts. {length}")
    _section(column, "How to play", *game.how_to_play())
    _section(column, "A turn, for example")
    turn = Turn()
    for roll in EXAMPLE_TURN:
        turn = turn.after(roll, options)
        gain = counted(sum(map(options.points, roll)), "point")
        told = "An even triple: double, and an extra roll" if is_even_triple(roll) else gain
        dice = [die(face, 4.5 + 10 * n, 4.5, 8.4) for n, face in enumerate(roll)]
        column.place(element("g", *dice, text(told, 35, 6, BODY)), 9, gap=1.5)
    total = f"{turn.points} points, doubled: the turn scores {turn.score}."
    column.write(total, BODY, font_weight="bold")


def _worth(face: int, points: int) -> Element:
    worth = label(counted(points, "point") if points else "nothing", 0, 16, BODY)
    return element("g", die(face, 0, 0, 20), worth, opacity=1 if points else 0.55)


def _oddshot(column: Column, game: OddShot) -> None:
    forfeit = game.options.forfeit
    small_print = "Only the square that a roll ends on counts, not one that you are sent to."
    _section(column, "How to play", *game.how_to_play()[:2], small_print)
    _section(column, "The squares")
    column.y += 1
    squares, half = board.one_of_each(game.board), column.width / 2
    for first in range(0, len(squares), 2):
        pair = [
            _entry(s, forfeit, board.title(s, forfeit), _effect(s, forfeit), half - 3, SMALL)
            for s in squares[first : first + 2]
        ]
        row = element("g", *(moved(half * n, 0, entry) for n, (entry, _) in enumerate(pair)))
        column.place(row, max(height for _, height in pair), gap=3)


def _effect(square: Square, forfeit: wording.Forfeit) -> str:
    if square.text:
        return "Look up the square's number in the house rules."
    more = " The square says how far." if square.kind == "cannon" else ""
    return wording.effect(square, forfeit) + more


def _entry(
    square: Square, forfeit: wording.Forfeit, name: str, words: str, room: float, size: float
) -> tuple[Element, float]:
    """A square's swatch, with a name and some words beside it, and its height."""
    tile, left = 12, 15
    body, height = block(words, left, size, room - left)
    heading = text(name, left, size + 0.4, size, font_weight="bold")
    entry = element("g", board.swatch(square, forfeit, tile), heading, moved(0, size + 1.6, body))
    return entry, max(tile, size + 1.6 + height)
