"""A QR code as tall as the panel, with its words and the button's beside it."""

from functools import lru_cache

from PIL import Image

from firmware_host.screen.canvas import HEIGHT, WIDTH, Canvas, Rect
from firmware_host.screen.font import SMALL, TINY
from firmware_host.screen.pages import button_words
from firmware_host.table.reach import QrPage
from firmware_host.table.view import Captions

BESIDE = Rect(HEIGHT + 2, 0, WIDTH - HEIGHT - 2, HEIGHT)
FONTS = (SMALL, TINY)


def draw_qr_page(canvas: Canvas, page: QrPage, captions: Captions) -> None:
    """Takes the footer's rows too: a code any smaller would have one pixel to a module."""
    canvas.stamp(_plate(page.content), 0, 0)
    title = BESIDE.rows(0, 10)
    canvas.line(page.title, title.inset(1, 1), "centre", FONTS)
    canvas.invert(title)
    canvas.paragraph(page.text, BESIDE.rows(11, 36), fonts=FONTS)
    for top, words in zip((50, 57), button_words(captions), strict=True):
        canvas.line(words, BESIDE.rows(top, 7), "centre", [TINY])


@lru_cache(maxsize=2)
def _plate(content: str) -> Image.Image:
    """Dark on lit, as on paper, since not every scanner reads a negative."""
    import segno

    rows = segno.make_qr(content, error="L").matrix
    code = Image.new("1", (len(rows), len(rows)))
    code.putdata([0 if is_dark else 255 for row in rows for is_dark in row])
    side = len(rows) * (HEIGHT // (len(rows) + 2))
    margin = (HEIGHT - side) // 2
    plate = Image.new("1", (HEIGHT, HEIGHT), 255)
    plate.paste(code.resize((side, side), Image.Resampling.NEAREST), (margin, margin))
    return plate
