"""Holds what the box said in each status against what its wires did at the time."""

from functools import cache
from itertools import pairwise

import pytest
from PIL import Image

from firmware_host.screen import font
from tests.virtual_pi.wire import LED, SERVO, Trace

START_PULSE, END_PULSE, TRAVEL = 2400, 600, 180  # the pointer's default settings
SLOWEST_BLINK = 1.0  # seconds
SIZE = WIDTH, HEIGHT = 128, 64
FONTS = [value for value in vars(font).values() if isinstance(value, font.Font)]
LAG = 0.25  # seconds; a status is printed by a thread of its own, after the pins were set
STEADY = 1.0  # seconds; the panel may skip a picture that is sooner replaced


def assert_wires_agree(wire):
    wire.catch_up()
    assert_screens_agree(wire)
    assert_led_agrees(wire)
    assert_pointer_agrees(wire)


def assert_screens_agree(wire):
    spans = pairwise([*wire.statuses, (wire.time, None)])
    steady = [(start, end, status) for (start, status), (end, _) in spans if end - start > STEADY]
    assert steady
    for start, end, status in steady:
        pictures = filter(None, reversed(wire.pictures.during(start, end)))
        assert any(shows(picture, status["screen"]) for picture in pictures), (start, status)


def assert_led_agrees(wire):
    led = wire.levels[LED]
    for time, status in wire.statuses:
        if status["led"] == "blink":
            assert set(led.during(time - SLOWEST_BLINK, time + SLOWEST_BLINK)) == {0, 1}, time
        else:
            assert (status["led"] == "on") in led.during(time - LAG, time), time


def assert_pointer_agrees(wire):
    assert (list(wire.pulses), wire.periods) == ([SERVO], {20_000})
    angles = Trace()
    for time, pulse in wire.pulses[SERVO]:
        if pulse:  # a servo stays where the last pulse sent it
            angles.note(time, TRAVEL * (pulse - START_PULSE) / (END_PULSE - START_PULSE))
    for time, status in wire.statuses:
        assert pytest.approx(status["pointer"], abs=0.1) in angles.during(time - LAG, time), time


def shows(picture, lines):
    """Whether each piece of text is among these pixels, lit or dark, in one of the box's fonts."""
    rows = _rows(Image.frombytes("1", SIZE, picture))
    texts = [text for line in lines for text in line.split("  ") if text.strip()]
    return all(any(_is_among(shape, rows) for shape in _shapes(text)) for text in texts)


@cache
def _shapes(text):
    drawn = [each.draw(text) for each in FONTS if each.width(text) <= WIDTH]
    lit = [_rows(image.crop(image.getbbox())) for image in drawn]
    return lit + [[row.translate(str.maketrans("#.", ".#")) for row in shape] for shape in lit]


def _is_among(shape, rows):
    return any(
        all(rows[top + n].startswith(row, left) for n, row in enumerate(shape))
        for top in range(HEIGHT - len(shape) + 1)
        if shape[0] in rows[top]
        for left in range(WIDTH - len(shape[0]) + 1)
    )


def _rows(image):
    pixels = "".join("#" if pixel else "." for pixel in image.convert("L").tobytes())
    return [pixels[start : start + image.width] for start in range(0, len(pixels), image.width)]
