import re
from math import atan2, degrees, dist, hypot
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_host.drawing import dial, lettering
from firmware_host.games.oddshot import board_drawing as board
from firmware_host.games.oddshot.line_icons import ICONS
from firmware_host.rules.oddshot.board import Kind
from firmware_host.table.dial import Dial

ENCLOSURE = Path(__file__).parents[2] / "hw/enclosure/enclosure.scad"


def test_every_kind_of_square_has_an_icon():
    assert set(ICONS) == set(get_args(Kind))


def test_the_ring_runs_clockwise_in_even_steps_and_closes():
    step = board.LAP / 1000
    points = [board.point(n * step, board.MIDDLE) for n in range(1001)]
    assert points[1][0] > points[0][0] and points[0][1] == board.MIDDLE
    assert list(map(dist, points, points[1:])) == pytest.approx([step] * 1000, abs=0.01)


@pytest.mark.parametrize(
    ("pointer", "players", "angles"),
    [
        (Dial("dial", 180, 2400, 600, 360), 3, [7.5 + 15 * seat for seat in range(12)]),
        (Dial("dial", 120, 600, 2400, 360), 3, [5 + 10 * seat for seat in range(12)]),
        (Dial("table", 360, 2400, 600, 360), 4, [0, 90, 180, 270]),
        (Dial("table", 270, 2400, 600, 360, (10, 80, 260)), 3, [10, 80, 260]),
    ],
)
def test_the_dials_seats_and_marks_lie_at_the_servos_angles(pointer, players, angles):
    def bearings(kind):
        lines = dial.draw_dial(pointer, players).findall(f".//*[@class='{kind}']/line")
        ends = [(float(line.get("x2")), float(line.get("y2"))) for line in lines]
        assert all(hypot(*end) <= dial.RADIUS + 0.01 for end in ends)
        return [degrees(atan2(-y, -x)) % 360 for x, y in ends]

    assert bearings("seat") == pytest.approx(angles, abs=0.05)
    assert bearings("mark") == pytest.approx([0, pointer.travel % 360], abs=0.05)


def test_the_dial_is_the_size_that_the_enclosure_leaves_for_it():
    sizes = dict(re.findall(r"^(\w+) = (\d+);", ENCLOSURE.read_text("utf-8"), re.MULTILINE))
    wanted = [float(sizes[name]) for name in ("dial_radius", "dial_skirt", "pointer_length")]
    assert wanted == [dial.RADIUS, dial.SKIRT, dial.POINTER]


@given(st.text(max_size=120))
def test_wrapping_loses_nothing_and_overruns_nothing(words):
    lines = lettering.wrap(words, 4, 30)
    assert "".join("".join(lines).split()) == "".join(words.split())
    assert all(lettering.width(line, 4) <= 30 for line in lines)
