"""The footer, which always names what a tap and a hold do, and the signs that the button gives."""

from collections.abc import Sequence

from firmware_host.language import tr
from firmware_host.screen.canvas import HEIGHT, STAGE, WIDTH, Canvas, Rect
from firmware_host.screen.font import BODY, SMALL, TINY, WIDE, Font
from firmware_host.table.view import Captions, View

FOOTER = Rect(0, 56, WIDTH, 8)
BAND = Rect(0, STAGE.bottom, WIDTH, HEIGHT - STAGE.bottom)  # the footer and its rule
BANNER = STAGE.rows(0, WIDE.height)


def button_words(captions: Captions) -> tuple[str, str]:
    first = tr("let go: {action}") if captions.is_held else tr("tap: {action}")
    return first.format(action=captions.tap), tr("hold: {action}", action=captions.hold)


def draw_footer(canvas: Canvas, view: View) -> None:
    captions = view.captions
    box, fonts = (BAND, [BODY, SMALL, TINY]) if captions.refusing else (FOOTER, [SMALL, TINY])
    if view.marks:
        marks = {"not_saving": tr("not saving"), "no_reader": tr("no reader")}
        mark = marks[view.marks[canvas.page(len(view.marks))]]
        if _width(TINY, _signs(captions)) > WIDTH - TINY.width(mark) - 5:
            mark = "!"
        plate = Rect(0, FOOTER.y, TINY.width(mark) + 3, FOOTER.height)
        canvas.line(mark, plate, "centre", [TINY])
        canvas.invert(plate)
        box = box.inset(plate.width + 2)
    draw_actions(canvas, captions, box, fonts)
    if captions.refusing:
        # The whole panel turns negative, which shows from across the table and hides nothing.
        canvas.invert(STAGE)
    else:
        canvas.dotted(FOOTER.y - 1)
    if captions.is_held:
        canvas.clear(BANNER)
        canvas.line(button_words(captions)[0], BANNER.rows(0, BANNER.height - 1), "centre")
        canvas.invert(BANNER.rows(0, BANNER.height - 1))
    if view.pressed or view.hold_progress:
        canvas.animate()
    if view.hold_progress:
        canvas.fill(Rect(0, BAND.y, round(WIDTH * view.hold_progress), 2))


def draw_actions(canvas: Canvas, captions: Captions, box: Rect, fonts: Sequence[Font]) -> None:
    ways = [(font, words) for words in (button_words(captions), _signs(captions)) for font in fonts]
    font, words = next((way for way in ways if _width(*way) <= box.width), ways[-1])
    canvas.ends(*words, box, [font])


def _signs(captions: Captions) -> tuple[str, str]:
    """Where the words for tap and hold do not fit, a dot and a dash stand for them."""
    return f"• {captions.tap}", f"— {captions.hold}"


def _width(font: Font, words: tuple[str, str]) -> int:
    return sum(map(font.width, words)) + 4
