"""Anyone's name is drawn, and no two look alike."""

import subprocess
import sys

import pytest

from firmware_host.screen.font import BIG, BODY, BOLD, SMALL, WIDE, undrawable, without_emoji
from firmware_host.screen.names import with_shown_names
from firmware_host.screen.unifont import left_to_right


@pytest.mark.parametrize("font", [SMALL, BODY, BOLD, BIG])
def test_the_small_fonts_cover_accented_latin_cyrillic_and_greek(font):
    assert font.can_draw("éüñßøåŁłčőșțğıЖжЯяїґΩωςάΐ„“¿¡")
    assert len({font.draw(letter).tobytes() for letter in "eéèêë"}) == 5


@pytest.mark.parametrize(
    "names",
    [
        ("李明", "李朋", "さくら", "サクラ", "김민준", "김민주", "ნინო", "ნანა"),
        ("Nguyên", "Nguyễn", "Nguyện", "Nguyến"),
        ("นำ", "น้ำ", "น่ำ", "ผึง", "ผึ้ง", "ผึ่ง"),
        ("שרה", "הרש", "محمد", "احمد"),
    ],
)
def test_other_scripts_are_drawn_with_all_their_marks(names):
    assert undrawable("".join(names)) == ""
    assert len({WIDE.draw(name).tobytes() for name in names}) == len(names)


def test_a_mark_stands_over_its_letter():
    assert WIDE.width("ผึ้ง") <= WIDE.width("ผง") + 1


def test_arabic_is_joined_and_reads_from_the_right():
    assert left_to_right("محمد sips 2") == "\ufeaa\ufee4\ufea4\ufee3 sips 2"
    word = WIDE.draw("محمد")
    assert all(word.crop((x, 0, x + 1, 16)).getbbox() for x in range(word.width))


def test_a_hebrew_card_reads_from_the_right_as_a_whole():
    assert left_to_right("מי שר?") == "?רש ימ"


def test_what_cannot_be_drawn_is_named_once():
    assert undrawable("𠮷田 🎲🎲 ❤️ Zoë") == "𠮷🎲❤"
    assert WIDE.draw("🎲").tobytes() != WIDE.draw("🎉").tobytes()


def test_cards_lose_their_emoji_and_nothing_else():
    assert without_emoji("🎉 Who 👩🏽‍🚀 flew 🇩🇪 to №1 at 5 €? ❤️") == "Who flew to №1 at 5 €?"


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        ("Ann,李明", "Ann,李明"),
        ("🎲,🎉", "Seat 1,Seat 2"),
        ("Ann🎲,Ann", "Ann #1,Ann"),
        ("Ben,𠮷田", "Ben,田 #2"),
        ("Anna,\u0410nna", "Anna #1,\u0410nna #2"),
        ("דן,דָן", "דן #1,דָן #2"),
        ("Seat 2,🎲", "Seat 2 #1,Seat 2"),
        ("Maximiliana-Theresa,Maximiliana-Theresia", "Maximiliana…1,Maximilian…2"),
    ],
)
def test_a_seat_number_tells_doubtful_names_apart(rig, names, shown):
    plain = str.maketrans({"\u00a0": " ", "\u200e": None})
    game = with_shown_names(rig("spot", names).game)
    assert ",".join(game.seats.names).translate(plain) == shown


def test_plain_names_load_neither_unifont_nor_its_libraries():
    program = """
import sys
from firmware_host.cli import main
from firmware_host.screen.unifont import _block
main("sim --game oddshot --players Zoë,Женя --script - --json".split(), standalone_mode=False)
print(_block.cache_info().currsize, {"bidi", "arabic_reshaper"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", program], input="tap\n", text=True)
    assert printed.splitlines()[-1] == "0 set()"
