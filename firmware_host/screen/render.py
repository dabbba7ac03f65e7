"""Draws a whole View: its picture, and the footer that names what the button does."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from firmware_host.language import tr
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Over
from firmware_host.screen import lists, pages
from firmware_host.screen.canvas import WIDTH, Canvas, Frame, Rect
from firmware_host.screen.font import NO_BREAK, SMALL, TINY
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

FOOTER = Rect(0, 56, WIDTH, 8)
NAME_WIDTH = 62  # in small type: about fourteen letters, which leaves room for a sentence


def render(view: View, screens: Mapping[str, GameScreens]) -> Frame:
    canvas = Canvas(view.age)
    if view.brightness == "off":
        return canvas.frame()
    match view.picture:
        case TestCard():
            pages.draw_test_card(canvas)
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
    _draw_footer(canvas, view)
    return canvas.frame()


def _draw_play(canvas: Canvas, play: Play, draw_game: GameScreens) -> None:
    play = replace(play, game=_with_short_names(play.game), before=_with_short_names(play.before))
    prompt = play.game.prompt()
    if not canvas.until(play.age, play.settles) and isinstance(prompt, Over):
        pages.draw_winner(canvas, play, prompt.winners)
    else:
        draw_game(canvas, play)


def _with_short_names(game: Game) -> Game:
    return replace(game, seats=replace(game.seats, names=_short_names(game.seats.names)))


@lru_cache(maxsize=2)
def _short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    short = [SMALL.shorten(name, NAME_WIDTH).replace(" ", NO_BREAK) for name in names]
    # Names that differ only in what was left out are told apart by their seats.
    return tuple(
        name if short.count(name) == 1 else SMALL.shorten(f"{name}{seat}", NAME_WIDTH)
        for seat, name in enumerate(short, 1)
    )


def _draw_footer(canvas: Canvas, view: View) -> None:
    box, font = FOOTER, SMALL
    if view.marks:
        font = TINY
        marks = {"not_saving": tr("not saving"), "no_reader": tr("no reader")}
        mark = marks[view.marks[canvas.page(len(view.marks))]]
        plate = Rect(0, box.y, font.width(mark) + 3, box.height)
        canvas.line(mark, plate, "centre", [font])
        canvas.invert(plate)
        box = box.inset(plate.width + 2)
    canvas.ends(*pages.button_words(view.captions), box, [font])
    if view.captions.refusing:
        canvas.invert(box)
    canvas.dotted(FOOTER.y - 1)
    if view.pressed or view.hold_progress:
        canvas.animate()
    if view.hold_progress:
        canvas.fill(Rect(0, FOOTER.y - 2, round(WIDTH * view.hold_progress), 2))
