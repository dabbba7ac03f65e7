"""The paper kit in each language, as Chromium lays it out."""

import pytest

from firmware_host.games.oddshot import board_drawing
from firmware_host.games.oddshot.boards import load_board
from firmware_host.games.oddshot.settings import BOARDS
from firmware_host.language import languages, speak
from tests.printing.test_on_paper import MISFITS, print_kit
from tests.rig import write_board
from tests.screen.tour import SQUARES
from tests.web.stage import CHROMIUM, chromium

each_language = pytest.mark.parametrize("code", languages()[1:])


@pytest.mark.skipif(CHROMIUM is None, reason="needs Debian's chromium")
@each_language
def test_every_sheet_fits_the_shortest_paper(tmp_path, code):
    with_a_key = write_board(tmp_path, *SQUARES, size=60) + 'forfeit = "points"'
    with chromium() as browser:
        page = browser.new_page()
        for config in ("", with_a_key):
            for path in print_kit(tmp_path, f'language = "{code}"\n{config}', "--paper", "letter"):
                page.goto(path.as_uri())
                assert page.evaluate(MISFITS) == [], path.name


@pytest.mark.parametrize("forfeit", ["sips", "points"])
@pytest.mark.parametrize("name", BOARDS)
@each_language
def test_no_word_on_our_boards_is_broken(tmp_path, code, name, forfeit):
    speak(code)
    board = load_board(name, tmp_path)
    drawn = " ".join(board_drawing.draw_board(board, forfeit).itertext()).split()
    titles = " ".join(board_drawing.title(square, forfeit) for square in board.squares).split()
    assert set(titles) - set(drawn) == set()
