"""The screens that belong to no one game: lists, text, scores, the winner and the test card."""

from PIL import Image, ImageDraw

from firmware_host.language import tr
from firmware_host.rules.game import Game
from firmware_host.screen.canvas import HEIGHT, STAGE, WIDTH, Canvas, Rect, first_fitting
from firmware_host.screen.dice import die, draw_dice
from firmware_host.screen.font import ANY_SIZE, BODY, BOLD, SMALL
from firmware_host.screen.icons import ICON, icon
from firmware_host.table.view import Captions, DiceCheck, Page, Play, Scores

HEADING = STAGE.rows(0, 13)
COLUMN = 28
CONFETTI_TIME = 2.5


def button_words(captions: Captions) -> tuple[str, str]:
    first = tr("let go: {action}") if captions.is_held else tr("tap: {action}")
    return first.format(action=captions.tap), tr("hold: {action}", action=captions.hold)


def next_up(game: Game, seat: int) -> str:
    return tr("Next: {name}", name=game.seats.names[seat])


def draw_page(canvas: Canvas, page: Page) -> None:
    if page.of > 1:
        canvas.ends(page.title, f"{page.number}/{page.of}", STAGE.rows(0, 9))
        # One size throughout, unless a page is only a word or two.
        fonts = (BODY, SMALL) if page.text.count(" ") > 1 else ANY_SIZE
        canvas.paragraph(page.text, STAGE.rows(10), fonts=fonts)
    else:
        canvas.line(page.title, HEADING.inset(2, 2), "centre")
        canvas.invert(HEADING)
        canvas.paragraph(page.text, STAGE.rows(14))


def draw_scores(canvas: Canvas, scores: Scores) -> None:
    game = scores.game

    def draw_row(box: Rect, name: str, cells: list[str]) -> None:
        for cell in reversed(cells):
            width = max(COLUMN, BODY.width(cell) + 4)
            canvas.line(cell, box.inset(box.width - width), "right")
            box = box.inset(0, width)
        canvas.line(name, box)

    draw_row(STAGE.rows(0, 9), tr("Seat"), [heading.capitalize() for heading in game.scoreline(0)])
    canvas.fill(STAGE.rows(10, 1))
    for row, seat in enumerate(scores.seats):
        box = STAGE.rows(13 + 10 * row, 10)
        figures = [str(figure) for figure in game.scoreline(seat).values()]
        draw_row(box, listed_name(game, seat), figures)


def listed_name(game: Game, seat: int) -> str:
    """The seat number ties a name to the ring and the dial. Brackets mean sitting out."""
    name = f"{seat + 1} {game.seats.names[seat]}"
    return f"({name})" if seat in game.seats.sitting_out else name


def draw_dice_check(canvas: Canvas, check: DiceCheck) -> None:
    canvas.line(check.title, HEADING, "centre")
    draw_dice(canvas, [die(f, scoring=None if f else 0) for f in check.faces], check.editing)


def draw_winner(canvas: Canvas, play: Play, winners: tuple[int, ...]) -> None:
    game, age = play.game, play.age - play.settles
    canvas.stamp(icon("trophy", 2), 0, 7)
    canvas.paragraph(game.verdict(winners), STAGE.rows(0, 42).inset(2 * ICON + 3))
    if play.new_records and not canvas.page(2):
        canvas.line(tr("New record!"), STAGE.rows(42), "centre")
        canvas.invert(STAGE.rows(42))
    elif heading := next(iter(game.scoreline(0)), None):
        figures = [f"{game.seats.names[s]} ({game.scoreline(s)[heading]})" for s in game.ranking()]
        lines = (f"{heading.capitalize()}: {', '.join(figures[:n])}" for n in (4, 3, 2, 1))
        canvas.line(first_fitting(WIDTH, *lines, figures[0]), STAGE.rows(45, 8), "centre")
    if canvas.during(age, CONFETTI_TIME):
        for flake in range(28):
            y = int(age * (30 + flake * 7 % 23)) - flake * 11 % 20
            if 0 <= y < STAGE.height - 2:
                canvas.invert(Rect(flake * 37 % (WIDTH - 2), y, 2, 2))


def draw_test_card(canvas: Canvas) -> None:
    """Ink on all four edges, so that a wrong driver or offset shows."""
    border = Image.new("1", (WIDTH, HEIGHT))
    ImageDraw.Draw(border).rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=255)
    canvas.stamp(border, 0, 0)
    for x in range(4, WIDTH - 4, 4):
        canvas.fill(Rect(x, 4 + x % 8, 4, 4))
    inside = STAGE.inset(4, 4)
    canvas.line(tr("Test card"), inside.rows(14, 13), "centre", [BOLD])
    advice = tr("See all four edges? If not, try another oled.driver")
    canvas.paragraph(advice, inside.rows(29, 18), fonts=[SMALL])
    canvas.ends(*button_words(Captions(tr("next"), tr("done"))), inside.rows(53, 8))
