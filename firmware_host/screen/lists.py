"""Lists: choices to tap through, a name being spelled, and names with their figures."""

from functools import cache

from PIL import Image, ImageDraw

from firmware_host.screen.canvas import STAGE, Canvas, Rect
from firmware_host.screen.font import BIG, BODY, BOLD, SMALL
from firmware_host.table.view import Choices, Listing, Option, Spelling

MARGIN = 3
TICK_BOX = 7
CURSOR = "_"


def draw_choices(canvas: Canvas, choices: Choices, detail: str = "") -> None:
    """The selected entry on a bar, then its detail, then as many coming entries as fit."""
    options, selected = choices.options, choices.selected
    title = draw_title(canvas, choices.title, selected + 1, len(options))
    bar = draw_bar(canvas, options[selected], title.bottom + 2)
    top = bar.bottom + 1
    if detail := detail or choices.detail:
        box = STAGE.rows(top).inset(MARGIN, 1)
        lines = min(len(SMALL.wrap(detail, box.width)), box.height // SMALL.height)
        canvas.paragraph(detail, box.rows(0, lines * SMALL.height), "left", [SMALL])
        canvas.fill(Rect(0, bar.bottom, 1, lines * SMALL.height + 1))
        top += lines * SMALL.height + 1
    for option in options[selected + 1 :] + options[:selected]:
        row = STAGE.inset(2 * MARGIN)
        row = row.rows(top, _height_of(option, row))
        if row.bottom > STAGE.bottom:
            break
        canvas.paragraph(option.label, _tick(canvas, option, row), "left", [SMALL])
        top = row.bottom + 1


def draw_title(canvas: Canvas, title: str, number: int, of: int) -> Rect:
    """A title in small type, with "2/5" in the corner if there is more than one."""
    taken = canvas.line(f"{number}/{of}" if of > 1 else "", STAGE.rows(0, 8), "right").width
    box = STAGE.inset(0, taken + 4 if taken else 0)
    box = box.rows(0, SMALL.height * min(len(SMALL.wrap(title, box.width)) or 1, 2))
    canvas.paragraph(title, box, "left", [SMALL])
    return box


def draw_bar(canvas: Canvas, option: Option, top: int) -> Rect:
    inside = STAGE.inset(MARGIN, MARGIN)
    bar = STAGE.rows(top, 15 if _height_of(option, inside) == SMALL.height else 18)
    inside = _tick(canvas, option, bar.inset(MARGIN, MARGIN))
    canvas.paragraph(option.label, inside, "left")
    canvas.invert(bar)
    return bar


def draw_spelling(canvas: Canvas, spelling: Spelling) -> None:
    choices = spelling.choices
    title = draw_title(canvas, choices.title, choices.selected + 1, len(choices.options))
    name = STAGE.rows(title.bottom + 1, 32 - title.bottom)
    canvas.line(spelling.so_far + CURSOR, name, "centre")
    # The choices run across, so that a letter can be seen coming.
    row = STAGE.rows(34, 20)
    selected, *coming = choices.labels[choices.selected :] + choices.labels[: choices.selected]
    taken = canvas.line(selected, row.inset(MARGIN, MARGIN))
    canvas.invert(Rect(0, row.y, taken.right + MARGIN, row.height))
    left = taken.right + MARGIN
    for label in coming:
        room = row.inset(left + 2 * MARGIN)
        if BODY.width(label) > room.width:
            break
        left = canvas.line(label, room, fonts=[BODY]).right


def draw_listing(canvas: Canvas, listing: Listing) -> None:
    title = draw_title(canvas, listing.title, listing.number, listing.of)
    canvas.fill(STAGE.rows(title.bottom + 1, 1))
    body = STAGE.rows(title.bottom + 3)
    height = min(body.height // max(len(listing.rows), 1), BIG.height)
    widths = {
        font: max((font.width(f"{name}  {figure}") for name, figure in listing.rows), default=0)
        for font in (BOLD, BODY)
    }
    fonts = [*(font for font, width in widths.items() if width <= body.width), SMALL]
    for row, (name, figure) in enumerate(listing.rows):
        canvas.ends(name, figure, body.rows(row * height, height), fonts)


def _height_of(option: Option, row: Rect) -> int:
    """In small type: one line, or two for a long label."""
    room = row.width - (0 if option.ticked is None else TICK_BOX + MARGIN)
    return SMALL.height * (1 if SMALL.width(option.label) <= room else 2)


def _tick(canvas: Canvas, option: Option, row: Rect) -> Rect:
    """Draw the option's tick box if it has one. Returns the room that is left."""
    if option.ticked is None:
        return row
    canvas.stamp(_tick_box(option.ticked), row.x, row.y + (row.height - TICK_BOX) // 2)
    canvas.note("[x]" if option.ticked else "[ ]", row)
    return row.inset(TICK_BOX + MARGIN)


@cache
def _tick_box(ticked: bool) -> Image.Image:
    size = TICK_BOX
    image = Image.new("1", (size, size))
    pen, last = ImageDraw.Draw(image), size - 1
    if ticked:
        for thickness in (0, 1):
            corners = (0, size // 2), (size // 3, last - 1), (last, 1)
            pen.line([(x, y + thickness) for x, y in corners], 255)
    else:
        pen.rectangle((0, 0, last, last), outline=255)
    return image
