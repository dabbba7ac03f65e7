"""One big fact at a time, in at most three rows.

A moment of play is a few slides that take turns: what happened, then whose turn it is. Whoever
presses next is named on a lit plate, the cue, in every one of them. A long text keeps its three
rows, and gets its title and cue as slim strips.
"""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from PIL import Image

from firmware_host.language import tr
from firmware_host.rules.game import Game
from firmware_host.screen.canvas import STAGE, WIDTH, Canvas, Rect, first_fitting, typeset
from firmware_host.screen.font import (
    ANY_SIZE,
    BIG,
    BODY,
    BOLD,
    SMALL,
    WIDE,
    row_height,
    smallest,
    without_emoji,
)
from firmware_host.screen.icons import ICON

Slide = Callable[[Canvas], None]

ROWS = 3
PAD = 2  # between a plate's edge and its words
TITLE_HEIGHT = 14
LEGIBLE = tuple(font for font in ANY_SIZE if font is not SMALL)


class Title(Struct, frozen=True):
    words: str
    icon: Image.Image | None = None
    place: str = ""  # goes before the words, if there is room


UNTITLED = Title("")


def take_turns(canvas: Canvas, slides: Sequence[Slide]) -> None:
    slides[canvas.page(len(slides))](canvas)


def next_up(game: Game, seat: int) -> str:
    name = game.seats.names[seat]
    return first_fitting(WIDTH - 2 * PAD, tr("Next: {name}", name=name), f"→ {name}")


def fact_slides(facts: Sequence[str], *, cue: str = "", title: Title = UNTITLED) -> list[Slide]:
    """The facts together if they are large that way, and otherwise one after another.

    The title shrinks to an aside or a strip for a fact that needs its row.
    """
    facts = [without_emoji(fact) for fact in facts]
    together = typeset("\n".join(facts), _above_cue(STAGE, cue), LEGIBLE, ROWS - 1)
    if together.is_whole and together.font is not BODY:
        facts = ["\n".join(facts)]
    return [slide for fact in facts for slide in _one_fact(fact, cue, title)]


def card_slides(text: str, reader: str, task: str, then: Sequence[Slide] = ()) -> list[Slide]:
    """A card stays up for two turns at least, so that it can be read out in one go."""
    pages = _between_strips(without_emoji(text) or task, reader, task, cue_on_top=True)
    return [*pages * (1 if pages[1:] else 2), *then]


def turn_slide(name: str, task: str, *asides: str) -> Slide:
    def draw(canvas: Canvas) -> None:
        first = next(filter(None, map(without_emoji, asides)), "")
        is_above = _aside(task, asides) != first and _fits_a_strip(first)
        top = _draw_strip(canvas, first, on_top=True).bottom if is_above else 0
        row = draw_cue(canvas, task, *() if is_above else asides)
        canvas.line(name, STAGE.rows(top, row.y - top), "centre")

    return draw


def draw_slim_cue(canvas: Canvas, cue: str, *, on_top: bool = False) -> Rect:
    canvas.invert(row := _draw_strip(canvas, cue, on_top=on_top))
    return row


def draw_cue(canvas: Canvas, cue: str, *asides: str, on_top: bool = False) -> Rect:
    """The cue on its plate, and to the left the first aside that there is room for."""
    aside = _aside(cue, asides)
    row = STAGE.rows(0, _cue_row(cue, aside).height) if on_top else _cue_row(cue, aside)
    if aside:
        room = row.inset(smallest(aside).width(aside) + 3 * PAD, PAD)
        plate = row.inset(canvas.line(cue, room, "right").x - PAD)
        canvas.line(aside, row.inset(0, plate.width + 2 * PAD), fonts=[BODY, SMALL])
    else:
        plate = row
        canvas.paragraph(cue, row.inset(PAD, PAD), rows=1)
    canvas.invert(plate)
    return row


def draw_title(canvas: Canvas, title: Title) -> None:
    row = _title_row(title)
    beside = row.inset(ICON + 2 * PAD if title.icon else 0)
    placed = [f"{title.place}: {title.words}"] if title.place else []
    words = first_fitting(beside.width, *placed, title.words)
    if title.icon and smallest(words).width(words) <= beside.width:
        canvas.stamp(title.icon, 0, 0)
        canvas.line(words, beside)
    else:
        canvas.line(words, row, "centre")


def _one_fact(fact: str, cue: str, title: Title) -> list[Slide]:
    below_title = _above_cue(STAGE.rows(_title_row(title).bottom), cue)
    titled = typeset(fact, below_title, LEGIBLE, 1 if cue else 2)
    is_aside = cue and _aside(cue, [title.words])
    strip = title.words if not is_aside and _fits_a_strip(title.words) else ""
    room = _above_cue(STAGE.rows(_strip_height(strip)), cue, title.words)
    bare = typeset(fact, room, LEGIBLE, 2 if cue else ROWS)
    is_large = titled.font.height >= min(BIG.height, bare.font.height)
    is_titled = title.words and titled.is_whole and is_large

    def draw(canvas: Canvas) -> None:
        if is_titled:
            draw_title(canvas, title)
        elif strip:
            _draw_strip(canvas, strip, on_top=True)
        canvas.passage(titled if is_titled else bare)
        if cue:
            draw_cue(canvas, cue, "" if is_titled else title.words)

    return [draw] if is_titled or bare.is_whole else _between_strips(fact, cue, title.words)


def _between_strips(text: str, cue: str, note: str, *, cue_on_top: bool = False) -> list[Slide]:
    """Some text, in pages if even small type will not hold it."""
    note = note if _fits_a_strip(note) and smallest(cue + text) is SMALL else ""
    above, below = map(_strip_height, (cue, note) if cue_on_top else (note, cue))
    box = STAGE.rows(above, STAGE.height - above - below)
    passage = typeset(text, box, ANY_SIZE, ROWS)
    if not passage.is_whole:
        passage = typeset(text, box, LEGIBLE, ROWS)

    def draw(page: int, canvas: Canvas) -> None:
        canvas.passage(passage, page)
        if cue:
            draw_slim_cue(canvas, cue, on_top=cue_on_top)
        if note:
            _draw_strip(canvas, note, on_top=not cue_on_top)

    return [partial(draw, page) for page in range(len(passage.pages))]


def _fits_a_strip(words: str) -> bool:
    return smallest(words) is SMALL and 0 < SMALL.width(words) <= WIDTH


def _strip_height(words: str) -> int:
    return smallest(words).height + 1 if words else 0


def _draw_strip(canvas: Canvas, words: str, *, on_top: bool) -> Rect:
    row = (
        STAGE.rows(0, _strip_height(words))
        if on_top
        else STAGE.rows(STAGE.height - _strip_height(words))
    )
    canvas.line(words, row, "centre", [SMALL])
    return row


def _aside(cue: str, asides: Sequence[str]) -> str:
    room = WIDTH - 4 * PAD - (BODY if smallest(cue) is SMALL else WIDE).width(cue)
    texts = filter(None, map(without_emoji, asides))
    return next((text for text in texts if smallest(text).width(text) <= room), "")


def _title_row(title: Title) -> Rect:
    return STAGE.rows(0, row_height(title.words, TITLE_HEIGHT))


def _cue_row(cue: str, aside: str) -> Rect:
    return STAGE.rows(STAGE.height - row_height(cue + aside, BOLD.height))


def _above_cue(box: Rect, cue: str, aside: str = "") -> Rect:
    return box.rows(0, _cue_row(cue, _aside(cue, [aside])).y - box.y) if cue else box
