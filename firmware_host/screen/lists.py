"""Lists: choices to tap through, a name being spelled, and names with their figures."""

from collections.abc import Iterator, Sequence

from PIL import Image

from firmware_host.language import tr
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Pick
from firmware_host.screen.canvas import STAGE, Canvas, Rect, first_fitting
from firmware_host.screen.facts import draw_cue
from firmware_host.screen.font import BIG, BODY, BOLD, HUGE, SMALL, WIDE, row_height, smallest
from firmware_host.table.view import Choices, Listing, Option, Spelling

MARGIN = 3
TICK_BOX = 7
BAR = 15
CURSOR = "_"

_TICK = Image.frombytes("1", (TICK_BOX, TICK_BOX), bytes.fromhex("0002068cd87020"))
_EMPTY_BOX = Image.frombytes("1", (TICK_BOX, TICK_BOX), bytes.fromhex("fe8282828282fe"))


def draw_choices(canvas: Canvas, choices: Choices) -> None:
    """The selected entry on a bar, then its detail, then as many coming entries as fit."""
    selected, *coming = _from_selected(choices)
    title = draw_title(canvas, choices.title, choices.selected + 1, len(choices.options))
    bar = STAGE.rows(
        title.bottom + 2, max(_height_of(selected, STAGE.inset(MARGIN, MARGIN)) + 2, BAR)
    )
    canvas.paragraph(selected.label, _tick(canvas, selected, bar.inset(MARGIN, MARGIN)), "left")
    canvas.invert(bar)
    top = bar.bottom + 1
    if detail := choices.detail:
        box, font = STAGE.rows(top).inset(MARGIN, 1), smallest(detail)
        height = font.height * min(len(font.wrap(detail, box.width)), box.height // font.height)
        canvas.paragraph(detail, box.rows(0, height), "left", [SMALL])
        canvas.fill(Rect(0, bar.bottom, 1, height + 1))
        top += height + 1
    for option in coming:
        row = STAGE.inset(2 * MARGIN)
        row = row.rows(top, _height_of(option, row))
        if row.bottom > STAGE.bottom:
            break
        canvas.paragraph(option.label, _tick(canvas, option, row), "left", [SMALL])
        top = row.bottom + 1


def draw_pick(canvas: Canvas, game: Game, pick: Pick, choices: Choices, about: str = "") -> None:
    """Picking a player in the middle of a game: the question, one big name, and who is asked."""
    canvas.shows_choices = True
    title = STAGE.rows(0, row_height(choices.title, BAR))
    place = canvas.line(f"{choices.selected + 1}/{len(choices.options)}", title, "right", [SMALL])
    canvas.paragraph(choices.title, title.inset(0, place.width + 4), "left", rows=1)
    names, label = game.seats.names, choices.labels[choices.selected]
    if choices.selected < len(pick.among):
        seat = pick.among[choices.selected]
        label, about = names[seat], about or tr("Seat {number}", number=seat + 1)
    row = draw_cue(canvas, choices.detail or tr("{name} picks", name=names[pick.seat]), about)
    canvas.line(label, STAGE.rows(title.bottom, row.y - title.bottom), "centre")


def draw_across(canvas: Canvas, choices: Choices) -> None:
    """Choices in the bottom row: the selected one on a plate, and then those that are coming."""
    row = STAGE.rows(STAGE.height - row_height("".join(choices.labels), BAR))
    selected, *coming = _from_selected(choices)
    left = draw_plate(canvas, selected, row).right
    for option in coming:
        room, font = row.inset(left + 2 * MARGIN + 1), smallest(option.label)
        if (BODY if font is SMALL else font).width(option.label) > room.width:
            break
        if option is not coming[0]:
            canvas.fill(Rect(left + MARGIN, row.y + 1, 1, row.height - 2))
        left = canvas.line(option.label, room, fonts=[BODY]).right


def draw_plate(canvas: Canvas, option: Option, row: Rect) -> Rect:
    canvas.shows_choices = True
    inside = _tick(canvas, option, row.inset(MARGIN, MARGIN))
    if smallest(option.label).width(option.label) <= inside.width:
        row = Rect(row.x, row.y, canvas.line(option.label, inside).right + MARGIN, row.height)
    else:
        canvas.paragraph(option.label, inside, "left", [SMALL], rows=1)
    canvas.invert(row)
    return row


def draw_title(canvas: Canvas, title: str, number: int, of: int, rows: int = 2) -> Rect:
    """A title in small type, with "2/5" in the corner if there is more than one."""
    font, place = smallest(title), f"{number}/{of}" if of > 1 else ""
    taken = canvas.line(place, STAGE.rows(0, font.height), "right", [SMALL]).width
    box = STAGE.inset(0, taken + 4 if taken else 0)
    wraps = font is SMALL and rows > 1 and SMALL.width(title) > box.width
    box = box.rows(0, font.height * (1 + wraps))
    canvas.paragraph(title, box, "left", [SMALL])
    return box


def draw_spelling(canvas: Canvas, spelling: Spelling) -> None:
    choices, so_far = spelling.choices, spelling.so_far + CURSOR
    title = draw_title(canvas, choices.title, choices.selected + 1, len(choices.options), rows=1)
    endings = (f"…{so_far[cut:]}" for cut in range(1, len(so_far)))
    name = first_fitting(STAGE.width, so_far, *endings)
    canvas.line(name, STAGE.rows(title.bottom, HUGE.height), "centre")
    draw_across(canvas, choices)


def draw_listing(canvas: Canvas, listing: Listing) -> None:
    title = draw_title(canvas, listing.title, listing.number, listing.of)
    canvas.fill(STAGE.rows(title.bottom + 1, 1))
    draw_figures(canvas, listing.rows, STAGE.rows(title.bottom + 3))


def draw_figures(canvas: Canvas, rows: Sequence[tuple[str, str]], box: Rect) -> None:
    """Names on the left and figures on the right, all in one size."""
    lines = [f"{name}   {figure}" for name, figure in rows]
    fonts = [font for font in (BIG, BOLD, BODY) if all(font.width(x) <= box.width for x in lines)]
    for index, row in rows_in_turn(canvas, lines, box):
        canvas.ends(*rows[index], row, [*fonts, SMALL])


def rows_in_turn(canvas: Canvas, texts: Sequence[str], box: Rect) -> Iterator[tuple[int, Rect]]:
    """Shares the box out among the texts. If tall letters leave too few rows, they take turns."""
    at_once = max(min(len(texts), box.height // smallest("".join(texts)).height), 1)
    first = at_once * canvas.page(-(-len(texts) // at_once) or 1)
    height = min(box.height // at_once, BIG.height)
    for row, index in enumerate(range(first, min(first + at_once, len(texts)))):
        yield index, box.rows(row * height, height)


def _from_selected(choices: Choices) -> tuple[Option, ...]:
    return choices.options[choices.selected :] + choices.options[: choices.selected]


def _height_of(option: Option, row: Rect) -> int:
    """In the smallest type: one line, or two for a long label."""
    room = row.width - (0 if option.ticked is None else TICK_BOX + MARGIN)
    if smallest(option.label) is WIDE:
        return WIDE.height
    return SMALL.height * (1 if SMALL.width(option.label) <= room else 2)


def _tick(canvas: Canvas, option: Option, row: Rect) -> Rect:
    """Draw the option's tick box if it has one. Returns the room that is left."""
    if option.ticked is None:
        return row
    canvas.stamp(
        _TICK if option.ticked else _EMPTY_BOX, row.x, row.y + (row.height - TICK_BOX) // 2
    )
    canvas.note("[x]" if option.ticked else "[ ]", row)
    return row.inset(TICK_BOX + MARGIN)
