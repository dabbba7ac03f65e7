import atexit
import errno
import gc
from random import Random
from unittest.mock import Mock

import luma.oled.device
import pytest
import smbus2
from hypothesis import given, settings
from hypothesis import strategies as st
from luma.core.interface.serial import i2c
from PIL import Image, ImageDraw

from firmware_host.devices.oled import NOP, Oled
from firmware_host.devices.substitute import substituted
from firmware_host.settings.schema import OledSettings
from firmware_host.simulator.panel import EmulatedBus, EmulatedPanel

DRIVERS = ("ssd1306", "ssd1309", "sh1106")
BLACK = Image.new("1", (128, 64))
DICE_LEFTS = (8, 48, 88)
PIPS = {1: "4", 2: "08", 3: "048", 4: "0268", 5: "02468", 6: "023568"}
each_driver = pytest.mark.parametrize("driver", DRIVERS)


class Wire:
    """An OLED and its panel, joined by a wire that counts bytes and can fail part-way."""

    def __init__(self, driver, rotation=0):
        self.panel = EmulatedPanel(driver, rotation=rotation)
        self.sent = []
        self.panel.on_transfer = self.sent.append
        self.bytes_until_error = None
        self.errno = errno.EREMOTEIO
        self.oled = Oled(OledSettings(driver, 1, 0x3C, rotation, 0, 0), self.connect)

    def connect(self, _settings=None):
        with substituted(smbus2, "SMBus", lambda port: EmulatedBus(self.carry)):
            return i2c(port=1, address=0x3C)

    def carry(self, address, message):
        room = self.bytes_until_error
        if room is not None and room < len(message):
            self.bytes_until_error = None
            self.panel.receive(address, message[: max(room, 1)])
            raise OSError(self.errno, "injected")
        if room is not None:
            self.bytes_until_error -= len(message)
        self.panel.receive(address, message)

    def cost_of(self, image):
        self.sent.clear()
        assert self.oled.show(image, "full")
        assert self.shows(image)
        return sum(self.sent)

    def shows(self, image):
        return self.panel.image().tobytes() == image.tobytes()


def noise(seed, size=(128, 64)):
    return Image.frombytes("1", size, Random(seed).randbytes(size[0] * size[1] // 8))


def dice(faces):
    image = BLACK.copy()
    draw = ImageDraw.Draw(image)
    for left, face in zip(DICE_LEFTS, faces, strict=True):
        draw.rounded_rectangle((left, 16, left + 31, 47), radius=5, fill=1)
        for row, column in (divmod(int(pip), 3) for pip in PIPS[face]):
            x, y = left + 4 + 9 * column, 20 + 9 * row
            draw.ellipse((x, y, x + 5, y + 5), fill=0)
    return image


@each_driver
@pytest.mark.filterwarnings("ignore:.*getdata")
def test_the_emulated_panel_shows_what_lumas_own_driver_draws(driver, monkeypatch):
    monkeypatch.setattr(atexit, "register", lambda hook: hook)
    wire = Wire(driver)
    getattr(luma.oled.device, driver)(wire.connect()).display(noise(1))
    assert wire.shows(noise(1))


@each_driver
@pytest.mark.filterwarnings("ignore:.*getdata")
def test_a_panel_is_set_up_just_as_lumas_own_driver_does_it(driver, monkeypatch):
    monkeypatch.setattr(atexit, "register", lambda hook: hook)
    ours, lumas = Mock(spec=i2c), Mock(spec=i2c)
    Oled(OledSettings(driver, 1, 0x3C, 0, 0, 0), lambda _: ours).show(BLACK)
    getattr(luma.oled.device, driver)(lumas)
    switch_off, *set_up = lumas.command.call_args_list[0].args
    assert switch_off == 0xAE  # which would flash at each refresh
    assert ours.command.call_args_list[0].args == (NOP, NOP, *set_up)


def test_the_wrong_driver_gives_a_wrong_picture_and_no_error():
    wire = Wire("ssd1306")
    wire.panel = EmulatedPanel("sh1106")
    assert wire.oled.show(noise(1), "full")
    assert not wire.shows(noise(1))


@each_driver
def test_rotation_turns_the_picture_in_the_panel(driver):
    wire = Wire(driver, rotation=180)
    wire.panel = EmulatedPanel(driver, rotation=0)
    wire.oled.show(noise(1), "full")
    assert wire.shows(noise(1).rotate(180))


patches = st.tuples(
    st.integers(-8, 127), st.integers(-8, 63), st.integers(1, 8), st.integers(1, 48)
)
errors = st.none() | st.integers(0, 40) | st.integers(0, 1100)


@each_driver
@settings(max_examples=40)
@given(
    rotation=st.sampled_from([0, 180]),
    steps=st.lists(st.tuples(st.lists(patches, max_size=4), errors), min_size=4, max_size=10),
)
def test_any_changes_arrive_pixel_for_pixel_whatever_errors_came_before(driver, rotation, steps):
    wire = Wire(driver, rotation)
    image = BLACK.copy()
    for seed, (changes, error_after) in enumerate(steps):
        for x, y, width, height in changes:
            image.paste(noise(seed, (8 * width, height)), (x, y))
        wire.bytes_until_error = error_after
        assert wire.oled.show(image, "full") or wire.oled.show(image, "full")
        assert wire.shows(image)


@each_driver
@pytest.mark.parametrize("code", ["EIO", "EREMOTEIO", "ETIMEDOUT", "ENXIO", "EAGAIN"])
def test_an_error_at_any_byte_of_the_set_up_or_in_the_pixels_is_survived(driver, code):
    for error_after in [*range(45), 500]:
        wire = Wire(driver)
        wire.errno, wire.bytes_until_error = getattr(errno, code), error_after
        assert not wire.oled.show(noise(1), "full")
        assert wire.oled.show(noise(2), "full")
        assert wire.shows(noise(2))


@each_driver
def test_an_unchanged_frame_costs_nothing_and_one_pixel_costs_a_few_bytes(driver):
    wire = Wire(driver)
    image = BLACK.copy()
    wire.cost_of(image)
    assert wire.cost_of(image) == 0
    image.putpixel((127, 63), 1)
    assert wire.cost_of(image) <= 11


@each_driver
def test_three_dice_change_faces_in_400_bytes(driver):
    wire = Wire(driver)
    wire.cost_of(dice([1, 1, 1]))
    faces = [face for first in PIPS for second in PIPS for face in (first, second)]
    assert max(wire.cost_of(dice([face] * 3)) for face in faces) <= 400


@pytest.mark.parametrize(("driver", "cost"), [("ssd1306", 405), ("sh1106", 468)])
def test_the_gaps_between_dice_are_skipped_even_if_every_pixel_of_them_changes(driver, cost):
    wire = Wire(driver)
    squares = BLACK.copy()
    for left in DICE_LEFTS:
        squares.paste(1, (left, 16, left + 32, 48))
    wire.cost_of(BLACK)
    wire.cost_of(squares)
    assert wire.cost_of(BLACK) == cost


@each_driver
def test_it_dims_blanks_and_wakes_even_if_it_lost_power_in_the_dark(driver):
    wire = Wire(driver)
    for brightness in ("full", "dim", "off"):
        assert wire.oled.show(noise(1), brightness)
        assert wire.panel.brightness == brightness
    assert wire.shows(BLACK)
    wire.panel.plug_in()
    assert wire.oled.show(noise(1), "full")
    assert wire.shows(noise(1))


@each_driver
def test_a_refresh_revives_a_panel_that_lost_power_unnoticed(driver):
    wire = Wire(driver)
    wire.oled.show(noise(1), "dim")
    wire.panel.plug_in()
    assert wire.oled.show(noise(1), "dim")
    assert wire.shows(BLACK)
    assert wire.oled.refresh()
    assert wire.shows(noise(1))
    assert wire.panel.brightness == "dim"


@each_driver
@pytest.mark.parametrize("pages", [0, 1, 7])
def test_a_refresh_gives_way_to_a_new_frame_within_a_page(driver, pages):
    wire = Wire(driver)
    wire.oled.show(noise(1))
    wire.sent.clear()
    assert wire.oled.refresh(gives_way=lambda: sum(wire.sent) >= 128 * pages)
    assert 128 * pages <= sum(wire.sent) < 128 * (pages + 1)
    wire.cost_of(noise(2))


@each_driver
@pytest.mark.parametrize("brightness", ["full", "dim", "off"])
def test_a_refresh_cannot_be_seen(driver, brightness):
    wire = Wire(driver)
    wire.oled.show(noise(1), brightness)
    seen = {(wire.panel.image().tobytes(), wire.panel.contrast)}
    wire.panel.on_transfer = lambda _: seen.add((wire.panel.image().tobytes(), wire.panel.contrast))
    assert wire.oled.refresh()
    assert len(seen) == 1


@each_driver
def test_the_noise_in_a_new_panels_memory_is_never_seen(driver):
    wire = Wire(driver)
    seen = set()
    wire.panel.on_transfer = lambda _: seen.add(wire.panel.image().tobytes())
    wire.cost_of(noise(1))
    assert seen == {BLACK.tobytes()}


@each_driver
def test_a_thousand_reconnects_leave_no_objects_and_no_exit_hooks(driver):
    hooks = atexit._ncallbacks()
    wire = Wire(driver)
    wire.panel.on_transfer = None
    images = noise(1), noise(2)

    def objects_after(reconnects):
        for _ in range(reconnects):
            wire.panel.unplug()
            assert not wire.oled.show(images[0], "full")
            wire.panel.plug_in()
            assert wire.oled.show(images[1], "full")
        gc.collect()
        return len(gc.get_objects())

    before = objects_after(10)
    assert objects_after(1000) - before < 50
    assert atexit._ncallbacks() == hooks
    assert wire.shows(images[1])


def test_closing_blanks_the_panel_for_good():
    wire = Wire("ssd1306")
    wire.cost_of(noise(1))
    wire.oled.close()
    assert not wire.oled.show(noise(2), "full")
    assert wire.panel.brightness == "off"


def test_an_image_of_the_wrong_kind_is_refused():
    with pytest.raises(ValueError, match="mode L"):
        Wire("ssd1306").oled.show(BLACK.convert("L"), "full")
