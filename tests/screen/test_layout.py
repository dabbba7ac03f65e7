"""Nothing on any screen is cut off or overlaps. Every stamp of ink is checked as it is made."""

import re

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from firmware_host.games import load_settings
from firmware_host.screen.canvas import HEIGHT, STAGE, WIDTH, Canvas
from firmware_host.screen.font import BIG, BODY, BOLD, ELLIPSIS, SMALL, Font
from firmware_host.table.table import Table
from tests.rig import write_board
from tests.screen.tour import TABLES, tour

PANEL = (WIDTH, HEIGHT)
FRAMES = (PANEL, (STAGE.width, STAGE.height))  # the test card's border and the ring


@pytest.fixture
def faults(monkeypatch):
    found, stamp = set(), Canvas.stamp

    def checked_stamp(canvas, shape, x, y):
        stamp(canvas, shape, x, y)
        if (ink := shape.getbbox()) is None:
            return
        left, top, right, bottom = x + ink[0], y + ink[1], x + ink[2], y + ink[3]
        if left < 0 or top < 0 or right > WIDTH or bottom > HEIGHT:
            found.add(("cut off", canvas.frame().words, (left, top, right, bottom)))
        claimed = Image.new("1", PANEL)
        if shape.size in FRAMES:
            claimed.paste(255, (x, y), shape)
        else:
            claimed.paste(255, (left, top, right, bottom))
        earlier = getattr(canvas, "claimed", Image.new("1", PANEL))
        if overlap := ImageChops.logical_and(earlier, claimed).getbbox():
            found.add(("overlap", canvas.frame().words, overlap))
        canvas.claimed = ImageChops.logical_or(earlier, claimed)

    monkeypatch.setattr(Canvas, "stamp", checked_stamp)
    return found


@pytest.fixture
def shortened(monkeypatch):
    texts, shorten = set(), Font.shorten

    def noting(font, text, width):
        if (short := shorten(font, text, width)) != text:
            texts.add(text)
        return short

    monkeypatch.setattr(Font, "shorten", noting)
    return texts


def test_the_checker_notices_faults(faults):
    canvas = Canvas(0)
    canvas.line("One", STAGE)
    canvas.line("Two", STAGE)
    canvas.stamp(BIG.draw("Far"), 120, 0)
    assert {fault[0] for fault in faults} == {"overlap", "cut off"}


@pytest.mark.parametrize("table", TABLES)
def test_every_screen_is_whole(table, faults, shortened):
    names, footers = TABLES[table], set()

    def watch(snapshot):
        if snapshot.view.brightness != "off":
            footers.add(snapshot.frame.words[-1])

    tour(names, watch, every_frame=table == "two")
    assert not faults
    assert all(re.search(r"(tap|let go): \w.*hold: \w", footer) for footer in footers)
    # Only a long name may be shortened, and never the words that follow it.
    ends_in_a_name = re.compile(rf"(Wolfe.*{ELLIPSIS}\d*|the \w{{9}})\)?$")
    assert [text for text in shortened if not ends_in_a_name.search(text)] == []


def test_marks_leave_room_for_every_caption(faults, shortened, monkeypatch):
    view = Table.view
    monkeypatch.setattr(Table, "view", lambda table: replace(view(table), marks=("not_saving",)))
    tour(TABLES["two"], lambda snapshot: None)
    assert (faults, shortened) == (set(), set())


@pytest.mark.parametrize("deck", ["never_have_i_ever", "most_likely"])
def test_every_shipped_card_is_shown_whole_before_any_repeats(deck, rig, tmp_path, faults):
    cards = getattr(load_settings(None).oddshot, deck)
    config = write_board(tmp_path, *[deck] * 23) + "water_break_minutes = 0"
    box, shown = rig("oddshot", config=config), []
    while len(shown) < len(cards):
        box.dice(2 if box.column("progress")[box.status["turn"]] < 10 else 5)
        shown += [card for card in cards if card in box.screen]
        while box.status["awaiting"] != "roll":
            box.play_on()
    assert sorted(shown) == sorted(cards)
    assert len(cards) >= 60
    assert not faults


def test_a_long_card_is_paged_and_loses_no_word(rig, tmp_path, faults):
    words = [f"word{number}" for number in range(40)]
    (tmp_path / "long.txt").write_text(" ".join(words))
    config = write_board(tmp_path, "life", "never_have_i_ever") + 'never_have_i_ever = "long.txt"'
    box, seen = rig("oddshot", config=config), set()
    box.dice(2)
    for _ in range(12):
        seen.update(box.screen.split())
        box.wait(2)
    assert seen >= set(words)
    assert not faults


@pytest.mark.parametrize("font", [SMALL, BODY, BOLD, BIG])
def test_fonts_cover_accented_latin_cyrillic_and_greek(font):
    letters = "éüñßøåŁłčőșțğıЖжЯяїґΩωςάΐ"
    assert all(map(font.can_draw, letters))
    assert len({font.draw(letter).tobytes() for letter in "eéèêë"}) == 5


def test_a_letter_that_the_font_lacks_loses_an_accent_or_becomes_a_box():
    assert SMALL.draw("ễ").tobytes() == SMALL.draw("ê").tobytes()
    assert not SMALL.can_draw("語")
    assert SMALL.width("語") > 0


def test_a_shortened_name_keeps_its_number():
    assert SMALL.shorten("Player 12", 28) == f"Pla{ELLIPSIS}12"
