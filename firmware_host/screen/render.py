"""Draws a whole View: its picture, and the footer that names what the button does."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from firmware_host.rules.prompts import Over
from firmware_host.screen import lists, pages, qr
from firmware_host.screen.canvas import Canvas, Frame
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

GameScreens = Callable[[Canvas, Play], None]


def render(view: View, screens: Mapping[str, GameScreens]) -> Frame:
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
            pages.draw_dice_check(canvas, check)
        case Play() as play:
            _draw_play(canvas, play, screens[play.game.kind])
    draw_footer(canvas, view)
    return canvas.frame()


def _draw_play(canvas: Canvas, play: Play, draw_game: GameScreens) -> None:
    play = replace(play, game=with_shown_names(play.game), before=with_shown_names(play.before))
    prompt = play.game.prompt()
    if not canvas.until(play.age, play.settles) and isinstance(prompt, Over):
        pages.draw_winner(canvas, play, prompt.winners)
    else:
        draw_game(canvas, play)
