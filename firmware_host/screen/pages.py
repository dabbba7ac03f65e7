"""The screens that belong to no one game: lists, text, scores, the winner and the test card."""

from firmware_host.language import tr
from firmware_host.rules.game import Game
from firmware_host.screen.canvas import HEIGHT, STAGE, WIDTH, Canvas, Rect, first_fitting, typeset
from firmware_host.screen.facts import LEGIBLE
from firmware_host.screen.font import ANY_SIZE, BODY, BOLD, SMALL, TINY, row_height, smallest
from firmware_host.screen.footer import button_words as button_words
from firmware_host.screen.footer import draw_actions
from firmware_host.screen.icons import ICON, icon
from firmware_host.screen.lists import draw_title, rows_in_turn
from firmware_host.screen.names import with_shown_names
from firmware_host.table.view import Captions, Page, Play, Scores

# Above and below the dice. Only the heading is high enough for anyone's name.
HEADING, CAPTION = STAGE.rows(0, 16), STAGE.rows(46, 8)
COLUMN, NAME_ROOM = 28, 44
CONFETTI_TIME = 2.5


def draw_page(canvas: Canvas, page: Page) -> None:
    if page.of > 1:
        title = draw_title(canvas, page.title, page.number, page.of, rows=1)
        # One size throughout, unless a page is only a word or two.
        fonts = (BODY, SMALL) if page.text.count(" ") > 1 else ANY_SIZE
        canvas.paragraph(page.text, STAGE.rows(title.bottom + 2), fonts=fonts)
    else:
        title = STAGE.rows(0, row_height(page.title, BOLD.height))
        canvas.paragraph(page.title, title.inset(2, 2), rows=1)
        canvas.invert(title)
        canvas.paragraph(page.text, STAGE.rows(title.bottom + 1))


def draw_scores(canvas: Canvas, scores: Scores) -> None:
    game = with_shown_names(scores.game)
    headings = [heading.capitalize() for heading in game.scoreline(0)]
    headings = headings[: 1 if game.score_card(0) else 2]  # the rest are on that
    fonts = (BOLD, BODY, SMALL)

    def draw_row(box: Rect, name: str, cells: list[str]) -> None:
        taken = 0
        for heading, cell in reversed(list(zip(headings, cells, strict=True))):
            width = max(COLUMN, SMALL.width(heading) + 4, BOLD.width(cell) * cell.isdigit() + 4)
            width = min(width, box.width - NAME_ROOM // 2)
            figure = canvas.line(cell, box.inset(box.width - width), "right", fonts)
            box, taken = box.inset(0, width), WIDTH - figure.x + 4
        canvas.line(name, Rect(0, box.y, WIDTH - taken, box.height), fonts=fonts)

    draw_row(STAGE.rows(0, 9), tr("Seat"), headings)
    canvas.fill(STAGE.rows(10, 1))
    names = [listed_name(game, seat) for seat in scores.seats]
    for index, box in rows_in_turn(canvas, names, STAGE.rows(13)):
        figures = game.scoreline(scores.seats[index]).values()
        draw_row(box, names[index], list(map(str, figures))[: len(headings)])


def listed_name(game: Game, seat: int) -> str:
    """The seat number ties a name to the ring and the dial. Brackets mean sitting out."""
    name = f"{seat + 1} {game.seats.names[seat]}"
    return f"({name})" if seat in game.seats.sitting_out else name


def draw_winner(canvas: Canvas, play: Play, winners: tuple[int, ...]) -> None:
    game, age = play.game, play.age - play.settles
    verdict, row = game.verdict(winners), STAGE.rows(STAGE.height - BOLD.height)
    above = STAGE.rows(0, row.y)
    if (passage := typeset(verdict, above.inset(2 * ICON + 3), LEGIBLE, 2)).is_whole:
        if winners:
            canvas.stamp(icon("trophy", 2), 0, 5)
        canvas.passage(passage)
    else:
        canvas.paragraph(verdict, above, rows=2)
    if play.new_records and not canvas.page(2):
        canvas.line(tr("New record!"), row, "centre")
        canvas.invert(row)
    else:
        canvas.line(_final_figures(game), row, "centre", [SMALL])
    if winners and canvas.during(age, CONFETTI_TIME):
        for flake in range(28):
            y = int(age * (30 + flake * 7 % 23)) - flake * 11 % 20
            if 0 <= y < STAGE.height - 2:
                canvas.invert(Rect(flake * 37 % (WIDTH - 2), y, 2, 2))


def _final_figures(game: Game) -> str:
    """The leaders, for as long as their names fit in one row of small type."""
    if (heading := next(iter(game.scoreline(0)), None)) is None:
        return ""
    ranked = [(game.seats.names[seat], game.scoreline(seat)[heading]) for seat in game.ranking()]
    lists = [", ".join(f"{name} ({n})" for name, n in ranked[:most]) for most in (4, 3, 2, 1)]
    small = [text for text in lists if smallest(text) is SMALL] + [str(ranked[0][1])]
    return first_fitting(WIDTH, *(f"{heading.capitalize()}: {text}" for text in small))


def draw_test_card(canvas: Canvas) -> None:
    """Ink on all four edges, so that a wrong driver or offset shows."""
    canvas.fill(Rect(0, 0, WIDTH, HEIGHT))
    canvas.clear(Rect(1, 1, WIDTH - 2, HEIGHT - 2))
    for x in range(4, WIDTH - 4, 4):
        canvas.fill(Rect(x, 4 + x % 8, 4, 4))
    inside = STAGE.inset(4, 4)
    canvas.line(tr("Test card"), inside.rows(14, 13), "centre", [BOLD])
    advice = tr("See all four edges? If not, try another oled.driver")
    canvas.paragraph(advice, inside.rows(29, 18), fonts=[SMALL])
    draw_actions(canvas, Captions(tr("next"), tr("done")), inside.rows(53, 8), [SMALL, TINY])
