"""OddShot on paper: its rules card, its board, and the board's house rules."""

from xml.etree.ElementTree import Element

from firmware_host.drawing import lettering
from firmware_host.drawing.dice import die
from firmware_host.drawing.sheet import MARGIN, SMALL, Column, Paper, block, sheet
from firmware_host.drawing.svg import FAINT, RED, element, label, moved, text
from firmware_host.games.door.paper import GamePaper
from firmware_host.games.oddshot import board_drawing as board
from firmware_host.games.oddshot.cards import card_sheets, on_paper
from firmware_host.games.oddshot.in_language import board_name
from firmware_host.language import tr
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Square
from firmware_host.rules.oddshot.party import Party
from firmware_host.rules.oddshot.race import OddShot

KEY_COLUMNS, KEY_WIDTH = 5, 32.5


class OddShotPaper(GamePaper):
    def rules(self, column: Column, game: Party) -> None:
        if not isinstance(game, OddShot):
            super().rules(column, game)
            return
        forfeit = game.options.forfeit
        small_print = tr(
            "Only the square that a roll ends on counts, not one that you are sent to."
        )
        column.section(tr("How to play"), *game.how_to_play()[:2], small_print)
        column.section(tr("The squares"))
        column.y += 1
        squares, half = board.one_of_each(game.board), column.width / 2
        for first in range(0, len(squares), 2):
            pair = [
                _entry(s, forfeit, board.title(s, forfeit), _effect(s, forfeit), half - 3, SMALL)
                for s in squares[first : first + 2]
            ]
            row = element("g", *(moved(half * n, 0, entry) for n, (entry, _) in enumerate(pair)))
            column.place(row, max(height for _, height in pair), gap=3)

    def credit(self) -> str:
        return tr(
            "OddShot is a game by Bolinga Games. Its layout and cards are not public: "
            "the board, cards and icons here are our own."
        )

    def sheets(self, paper: Paper, game: Party) -> dict[str, list[str]]:
        sheets = {
            f"cards-{kind.replace('_', '-')}": card_sheets(paper, game, kind) for kind in game.decks
        }
        if isinstance(game, OddShot):
            sheets |= {"board": [board_sheet(paper, game)], "house-rules": house_rules(paper, game)}
        return sheets


def board_sheet(paper: Paper, game: OddShot) -> str:
    paper, forfeit = paper.sideways, game.options.forfeit
    needs_key = board.LAP / len(game.board) < board.SMALLEST_TITLED
    middle = moved(board.WIDTH / 2, board.HEIGHT / 2 - 15 * needs_key, *_board_heading(game))
    parts = [board.draw_board(game.board, forfeit), middle]
    for place, square in enumerate(board.one_of_each(game.board) if needs_key else ()):
        row, column = divmod(place, KEY_COLUMNS)
        name = text(board.title(square, forfeit), 7.5, 3.9, 2.3, font_weight="bold")
        left = board.WIDTH / 2 + KEY_WIDTH * (column - KEY_COLUMNS / 2) + 2
        parts.append(moved(left, 102 + 7.5 * row, board.swatch(square, forfeit, 6.2), name))
    return sheet(paper, moved((paper.width - board.WIDTH) / 2, MARGIN, *parts))


def _board_heading(game: OddShot) -> list[Element]:
    [name], size = lettering.fit(
        tr("{name} board", name=board_name(game.board)), 4.2, 150, most_lines=1
    )
    parts = [label(game.title, 0, -17, 19), label(name, 0, -4.5, size, fill=FAINT)]
    for side, faces, words in (
        (-1, (1, 3, 5), tr("Odd: back")),
        (1, (2, 4, 6), tr("Even: forward")),
    ):
        parts += [die(face, side * 30 + 11 * n, 8, 9) for n, face in enumerate(faces, -1)]
        arrow = f"M{side * 50} 8h{side * 16}m{side * -4} -4l{side * 4} 4l{side * -4} 4"
        parts.append(element("path", d=arrow, fill="none", stroke=RED, stroke_width=1.4))
        parts.append(label(words, side * 30, 17, 4.2))
    behind = tr("The first full lap wins. Behind the start, stand on the grey track.")
    return [*parts, text(behind, 0, 26, 3.6, text_anchor="middle", fill=FAINT)]


def house_rules(paper: Paper, game: OddShot) -> list[str]:
    """The board's house rules by square, on as many sheets as they take."""
    columns: list[Column] = []
    for place, square in enumerate(game.board.squares):
        if not square.text:
            continue
        forfeit = game.options.forfeit
        name = tr("Square {number}. {effect}", number=place, effect=wording.effect(square, forfeit))
        entry, height = _entry(square, forfeit, name, on_paper(square.text), paper.line, 4.2)
        if not columns or columns[-1].y + height > paper.bottom:
            columns.append(Column(paper))
            columns[-1].title(
                tr("House rules"),
                tr("{game}, on the {name} board", game=game.title, name=board_name(game.board)),
            )
        columns[-1].place(entry, height, gap=3)
    return [sheet(paper, *column.parts) for column in columns]


def _effect(square: Square, forfeit: wording.Forfeit) -> str:
    if square.text:
        return tr("Look up the square's number in the house rules.")
    more = [tr("The square says how far.")] if square.kind == "cannon" else []
    return " ".join([wording.effect(square, forfeit), *more])


def _entry(
    square: Square, forfeit: wording.Forfeit, name: str, words: str, room: float, size: float
) -> tuple[Element, float]:
    """A square's swatch, with a name and some words beside it, and its height."""
    tile, left = 12, 15
    body, height = block(words, left, size, room - left)
    heading = text(name, left, size + 0.4, size, font_weight="bold")
    entry = element("g", board.swatch(square, forfeit, tile), heading, moved(0, size + 1.6, body))
    return entry, max(tile, size + 1.6 + height)
