import re
from itertools import combinations
from math import dist

import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from firmware_host.games.oddshot import board_drawing as board
from firmware_host.games.oddshot import pieces
from firmware_host.web.big_screen import game_parts
from tests.rig import write_board


def xy(place):
    return place["x"], place["y"]


def parts(box):
    return game_parts(box.box.snapshot)


def test_the_score_sheet_has_a_column_for_each_round(rig):
    box = rig("spot", config="[spot]\nrounds = 2")
    box.dice(666, 123, 253, 444, 116, 312, 555, 246, 246, 135)
    scores = parts(box)["scores"]
    assert scores["rounds"] == ["1", "2"]
    assert [(row["rounds"], row["figures"], row["up"]) for row in scores["rows"]] == [
        (["22", "7…"], [22], True),
        (["12", ""], [12], False),
    ]


def test_a_long_game_shows_its_latest_rounds(rig):
    box = rig("spot", config="[spot]\nrounds = 100")
    box.dice(666, 123, *[111] * 6 * 7)
    scores = parts(box)["scores"]
    assert scores["rounds"] == ["3", "4", "5", "6", "7", "8"]
    assert scores["rows"][1]["rounds"] == ["9"] * 5 + [""]


@pytest.mark.parametrize("square", ["spin", "heads_or_tails"])
def test_a_result_is_not_given_away_while_the_box_is_still_showing_it(rig, tmp_path, square):
    box = rig("oddshot", config=write_board(tmp_path, "drink", square), every_frame=True)
    box.dice(2)
    before, frames = parts(box), []
    box.box.watchers.append(frames.append)
    box.tap()
    unfolding = [game_parts(frame) for frame in frames if frame.unfolding]
    assert len(unfolding) > 20
    assert all(shown == before for shown in unfolding)
    assert "sips 1" in parts(box)["log"][0][-1]


def test_a_piece_walks_square_by_square_onto_the_grey_track(rig):
    box = rig("oddshot", every_frame=True)
    seat, frames = box.game.seat, []
    box.box.watchers.append(frames.append)
    box.dice(3)
    trail = list(dict.fromkeys(xy(game_parts(frame)["pieces"][seat]) for frame in frames))
    grey = pieces.BEHIND[0]
    expected = [board.point(-step * board.LAP / 24, grey) for step in (1, 2, 3)]
    assert trail[1:] == [pytest.approx(place, abs=0.1) for place in expected]


def test_someone_sitting_out_has_no_piece(rig):
    box = rig("oddshot", "Ann,Ben,Cy")
    box.menu("Sit out", "Ben")
    shown = parts(box)
    assert [place is None for place in shown["pieces"]] == [False, True, False]
    assert [row["away"] for row in shown["scores"]["rows"]] == [False, True, False]


def test_with_points_a_whole_game_has_no_word_of_drinking(rig):
    box = rig("oddshot", "Ann,Ben,Cy", config='[oddshot]\nforfeit = "points"')
    for _ in range(300):
        assert not re.search(rb"(?i)drink|\bsip|chug", msgspec.json.encode(parts(box)))
        box.play_on()


def test_players_with_their_own_board_get_no_ring(rig):
    box = rig("oddshot", config="[oddshot]\nown_board = true")
    box.dice(4)
    shown = parts(box)
    assert (shown["board"], shown["pieces"]) == (None, None)
    assert shown["news"]["lines"][0].endswith("rolls 4 forward")


@given(st.integers(8, 100), st.lists(st.integers(-8, 100), min_size=2, max_size=12))
@example(24, [0] * 12)
@example(24, [-3] * 12)
@example(100, [*range(95, 100), *range(7)])
def test_pieces_keep_apart_and_each_lead_ends_on_its_own_square(squares, progress):
    places = pieces.places(squares, dict(enumerate(progress)))
    spots = [xy(place) for place in places.values()]
    assert min(dist(*pair) for pair in combinations(spots, 2)) >= 2 * pieces.RADIUS
    left, top, width, height = pieces.VIEW
    for seat, steps in enumerate(progress):
        x, y = xy(places[seat])
        assert min(x - left, y - top, left + width - x, top + height - y) >= pieces.RADIUS
        tip = [float(at) for at in places[seat]["lead"][1:].split()[:2]]
        depth = (pieces.BEHIND if steps < 0 else pieces.OUTSIDE)[-1]
        assert dist(tip, board.point(steps * board.LAP / squares, depth)) < 0.1


def test_long_names_are_shortened_and_still_told_apart(rig):
    names = [f"{'Alexandria ' * 2}{middle} Montgomery-Smith" for middle in "AB"]
    shown = [row["name"] for row in parts(rig("spot", names))["scores"]["rows"]]
    assert shown == ["Alexandria Al…ery-Smith 1", "Alexandria Al…ery-Smith 2"]
