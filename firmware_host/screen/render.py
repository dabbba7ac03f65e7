"""Draws a whole View: its picture, and the footer that names what the button does."""

from collections.abc import Callable

from msgspec.structs import replace

from firmware_host.rules.prompts import Over
from firmware_host.screen import lists, pages, qr
from firmware_host.screen.canvas import STAGE, Canvas, Frame
from firmware_host.screen.footer import draw_footer
from firmware_host.screen.names import with_shown_names
from firmware_host.table.reach import QrPage
from firmware_host.table.view import (
    Choices,
    DiceCheck,
    Listing,
    Page,
    Play,
    Scores,
    Spelling,
    TestCard,
    View,
)

GameScreens = Callable[[Canvas, Play], object]


def render(view: View, draw_game: GameScreens | None = None) -> Frame:
    canvas = Canvas(view.age)
    if view.brightness == "off":
        return canvas.frame()
    match view.picture:
        case TestCard():
            pages.draw_test_card(canvas)
            return canvas.frame()
        case QrPage() as code:
            qr.draw_qr_page(canvas, code, view.captions)
            return canvas.frame()
        case Choices() as choices:
            lists.draw_choices(canvas, choices)
        case Listing() as listing:
            lists.draw_listing(canvas, listing)
        case Spelling() as spelling:
            lists.draw_spelling(canvas, spelling)
        case Page() as page:
            pages.draw_page(canvas, page)
        case Scores() as scores:
            pages.draw_scores(canvas, scores)
        case DiceCheck() as check:
            from firmware_host.screen import dice  # whose pen the first menu does not need

            dice.draw_dice_check(canvas, check)
        case Play() as play:
            _draw_play(canvas, play, draw_game)
    draw_footer(canvas, view)
    return canvas.frame()


def _draw_play(canvas: Canvas, play: Play, draw_game: GameScreens | None) -> None:
    """What a game leaves undrawn gets the default, as does a list of choices that it leaves out."""
    play = replace(play, game=with_shown_names(play.game), before=with_shown_names(play.before))
    prompt = play.game.prompt()
    if not canvas.until(play.age, play.settles) and isinstance(prompt, Over):
        pages.draw_winner(canvas, play, prompt.winners)
    elif not draw_game or draw_game(canvas, play) is False or not _is_whole(canvas, play):
        from firmware_host.screen import plain  # which our two games do not need

        canvas.clear(STAGE)
        plain.draw(canvas, play)


def _is_whole(canvas: Canvas, play: Play) -> bool:
    frame = canvas.frame()
    if frame.image.getbbox() is None:
        return False
    if play.choices is None or canvas.shows_choices or play.age < play.settles:
        return True
    return play.choices.labels[play.choices.selected] in " ".join(frame.words)
