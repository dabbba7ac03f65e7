"""Nothing on any screen is cut off, overlaps or crowds. All ink is checked as it is stamped."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from firmware_host.games.registry import load_settings
from firmware_host.language import languages
from firmware_host.screen import facts
from firmware_host.screen.canvas import HEIGHT, STAGE, WIDTH, Canvas
from firmware_host.screen.font import BIG, SMALL, Font, MiscFixed
from firmware_host.screen.footer import draw_footer
from firmware_host.table.view import Play
from tests.rig import write_board
from tests.screen.tour import TABLES, tour

BORDERS = ((WIDTH, HEIGHT), (STAGE.width, STAGE.height))  # the test card's, and the ring


class Inspector:
    """Watches the canvas, and collects faults with the words of the frames that had them."""

    def __init__(self, monkeypatch):
        self.faults, self.shortened, self.rows = set(), set(), 0
        stamp, clear, frame = Canvas.stamp, Canvas.clear, Canvas.frame
        shorten, draw, strip = Font.shorten, MiscFixed.draw, facts._draw_strip

        def noting_strip(canvas, words, on_top):
            vars(canvas)["strips"] = vars(canvas).get("strips", 0) + 1
            return strip(canvas, words, on_top=on_top)

        def noting_stamp(canvas, shape, x, y):
            stamp(canvas, shape, x, y)
            if shape.size in BORDERS:
                vars(canvas)["border"] = shape
            elif ink := shape.getbbox():
                inks(canvas).append((x + ink[0], y + ink[1], x + ink[2], y + ink[3]))

        def noting_clear(canvas, box):
            clear(canvas, box)
            inks(canvas)[:] = [ink for ink in inks(canvas) if ink[3] > box.bottom]

        def checked_frame(canvas):
            drawn = frame(canvas)
            self.faults.update((fault, drawn.words) for fault in faults_of(canvas))
            self.rows = rows_of([ink for ink in inks(canvas) if ink[1] < STAGE.bottom])
            self.rows -= vars(canvas).get("strips", 0)  # which are asides, in the smallest type
            return drawn

        def noting_shorten(font, text, width):
            if (short := shorten(font, text, width)) != text:
                self.shortened.add(text)
            return short

        def checked_draw(font, text):
            if not font.can_draw(text):
                self.faults.add(("no such letter", text))
            return draw(font, text)

        monkeypatch.setattr(facts, "_draw_strip", noting_strip)
        monkeypatch.setattr(Canvas, "stamp", noting_stamp)
        monkeypatch.setattr(Canvas, "clear", noting_clear)
        monkeypatch.setattr(Canvas, "frame", checked_frame)
        monkeypatch.setattr(Font, "shorten", noting_shorten)
        monkeypatch.setattr(MiscFixed, "draw", checked_draw)


def inks(canvas):
    """The left, top, right and bottom of each thing drawn."""
    return vars(canvas).setdefault("inks", [])


def faults_of(canvas):
    border = vars(canvas).get("border")
    for ink in inks(canvas):
        if min(ink) < 0 or ink[2] > WIDTH or ink[3] > HEIGHT:
            yield "cut off"
        if border and border.crop(ink).getbbox():
            yield "overlap"
    for a, b in combinations(inks(canvas), 2):
        if a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]:
            yield "overlap"


def rows_of(inks):
    """The most things that stand one above another, words and dice alike."""
    rows, reached = 0, 0
    for _, top, _, bottom in sorted(inks, key=lambda ink: ink[3]):
        if top >= reached:
            rows, reached = rows + 1, bottom
    return rows


@pytest.fixture
def inspector(monkeypatch):
    return Inspector(monkeypatch)


def test_the_inspector_notices_faults(inspector):
    canvas = Canvas(0)
    for row in range(4):
        canvas.line("語", STAGE.rows(10 * row, 8))
    canvas.line("Over", STAGE.rows(0, 8))
    canvas.stamp(BIG.draw("Far"), 120, 0)
    canvas.line("Long " * 9, STAGE.rows(0, 8))
    canvas.frame()
    assert {fault[0] for fault in inspector.faults} == {"overlap", "cut off", "no such letter"}
    assert (inspector.rows, inspector.shortened) == (4, {"Long " * 9})


@pytest.mark.parametrize("table", ["two", "world", "long"])
@pytest.mark.parametrize("language", languages())
def test_every_screen_is_whole(language, table, inspector):
    names, footers = TABLES[table], {}

    def watch(snapshot):
        view, words = snapshot.view, snapshot.frame.words
        if view.brightness == "off":
            return
        if isinstance(view.picture, Play) and inspector.rows > 3:
            inspector.faults.add(("more than three rows", words))
        if view.captions.tap not in words[-1] or view.captions.hold not in words[-1]:
            footers.setdefault("without an action", words)
        footers[view.captions] = view

    tour(names, watch, language=language)
    assert "without an action" not in footers
    for view in footers.values():
        for mark in ("not_saving", "no_reader"):
            canvas = Canvas(0)
            draw_footer(canvas, replace(view, marks=(mark,)))
            canvas.frame()
    assert inspector.faults == set()
    # Only a long name may be shortened, and never the words that follow it.
    endings = ("…", *(name[-3:] for name in names), *map(str, range(10)))
    cut_names = {text for text in inspector.shortened if "Wolfe" in text}
    assert (
        inspector.shortened - {t for t in cut_names if t.strip(")\u200e").endswith(endings)}
        == set()
    )


@pytest.mark.parametrize("deck", ["never_have_i_ever", "most_likely"])
def test_every_shipped_card_is_shown_whole_before_any_repeats(deck, rig, tmp_path, inspector):
    cards = getattr(load_settings(None).of_game["oddshot"], deck).get()
    config = write_board(tmp_path, *[deck] * 23) + "water_break_minutes = 0"
    box, shown = rig("oddshot", config=config), []
    while len(shown) < len(cards):
        box.dice(2 if box.column("progress")[box.status["turn"]] < 10 else 5)
        shown += [card for card in cards if card in box.screen]
        while box.status["awaiting"] != "roll":
            box.play_on()
    assert sorted(shown) == sorted(cards)
    assert len(cards) >= 60
    assert not inspector.faults


def test_a_long_card_is_paged_and_loses_no_word(rig, tmp_path, inspector):
    words = [f"word{number}" for number in range(40)]
    (tmp_path / "long.txt").write_text(" ".join(words))
    config = write_board(tmp_path, "life", "never_have_i_ever") + 'never_have_i_ever = "long.txt"'
    box, seen = rig("oddshot", config=config), set()
    box.dice(2)
    for _ in range(12):
        seen.update(box.screen.split())
        box.wait(2)
    assert seen >= set(words)
    assert not inspector.faults


def test_a_shortened_name_keeps_its_number():
    assert SMALL.shorten("Player 12", 28) == "Pla…12"
