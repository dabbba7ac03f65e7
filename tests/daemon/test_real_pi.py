"""The whole box on the code path that a Pi takes, watched from the kernel's side."""

import errno
from itertools import pairwise
from math import inf

import pytest

from firmware_host.daemon.actuators import MEND_EVERY
from firmware_host.journal.state_files import Calibration, StateFiles
from firmware_host.rules.answers import Spun
from firmware_host.simulator.panel import EmulatedPanel
from tests.fakes.pi import BUTTON, LAYOUTS, LED, FakePi
from tests.rig import Rig, launch_for, write_board

TWELVE = [f"Seat{number}" for number in range(1, 13)]
START_US, END_US, SPEED = 2400, 600, 360
# The settings of each kind of pointer, its travel, and the angle of each seat.
POINTERS = {
    "dial": ("", 180, [7.5 + 15 * seat for seat in range(12)]),
    "table": ('[pointer]\nlayout = "table"\ntravel = 360\n', 360, [*range(0, 360, 30)]),
}

LGPIO = '[pins]\ndriver = "lgpio"'

on_the_pi_5 = pytest.mark.parametrize("pi", ["pi5"], indirect=True)


class PiRig(Rig):
    def __init__(self, pi, launch):
        self.pi = pi
        self.pulses = []  # (time, microseconds), as the servo got them
        pi.pwm.on_write = self._note_pulse
        pi.gpio.clock = lambda: self.now
        super().__init__(launch)

    def set_button(self, *, down):
        self.now = round(self.now + 1e-9, 9)  # the kernel counts whole nanoseconds
        (self.pi.press if down else self.pi.release)()

    def pixels(self):
        return self.pi.panel.image()

    def degrees(self, travel=180):
        return travel * (self.pulses[-1][1] - START_US) / (END_US - START_US)

    def panel_is_right(self):
        return self.pixels().tobytes() == self.box.snapshot.frame.image.tobytes()

    def _note_pulse(self):
        if pulse := self.pi.servo_pulse_us():
            self.pulses.append((self.now, pulse))


@pytest.fixture(params=LAYOUTS)
def pi(request, tmp_path, monkeypatch):
    return FakePi(LAYOUTS[request.param], tmp_path, monkeypatch)


@pytest.fixture
def rig(pi, tmp_path):
    made = []

    def make(*args, **kwargs):
        for earlier in made:
            earlier.close()
        made.append(PiRig(pi, launch_for(tmp_path, *args, mock=False, **kwargs)))
        return made[-1]

    yield make
    for box in made:
        box.close()


@pytest.mark.parametrize(
    ("game", "config"), [("spot", ""), ("oddshot", ""), ("spot", LGPIO)], ids=["spot", "odd", "lg"]
)
def test_a_game_is_played_to_the_end(pi, rig, game, config):
    box = rig(game, "Ann,Ben,Cy", config=config)
    assert box.box.hardware.faults == ()
    for _ in range(500):
        assert box.panel_is_right()
        if box.status["winners"]:
            break
        box.play_on()
    winner = ["Ann", "Ben", "Cy"].index(box.status["winners"][0])
    assert box.degrees() == pytest.approx(POINTERS["dial"][2][winner], abs=1)
    assert pi.servo_pulse_us() is None


@on_the_pi_5
@pytest.mark.parametrize("driver", ["ssd1309", "sh1106"])
def test_the_other_panels_show_the_game_upside_down_if_asked(pi, rig, driver):
    pi.panel = EmulatedPanel(driver, rotation=180)
    box = rig("spot", config=f'[oled]\ndriver = "{driver}"\nrotation = 180')
    for _ in range(5):
        box.tap()
        assert box.panel_is_right()


@pytest.mark.parametrize("pointer", POINTERS)
def test_the_pointer_follows_the_turn_round_twelve_seats_within_a_degree(rig, tmp_path, pointer):
    config, travel, angles = POINTERS[pointer]
    box = rig("oddshot", TWELVE, config=config + write_board(tmp_path))
    pointed = {}
    for _ in range(40):
        pointed[box.status["turn"]] = box.degrees(travel)
        box.play_on()
    assert [pointed[name] for name in TWELVE] == pytest.approx(angles, abs=1)


@pytest.mark.parametrize(("pi", "pointer"), [("pi4", "dial"), ("pi5", "table")], indirect=["pi"])
def test_spins_land_on_all_twelve_seats_within_a_degree_and_never_rush(rig, tmp_path, pointer):
    config, travel, angles = POINTERS[pointer]
    box = rig("oddshot", TWELVE, config=config + write_board(tmp_path, *["spin"] * 23))
    hit = set()
    for _ in range(600):
        if len(hit) == 12:
            break
        if box.status["awaiting"] != "spin":
            box.play_on()
            continue
        box.press()
        box.wait(0.1)
        box.release()
        box.wait(0.1)
        play = box.box.snapshot.view.picture
        assert isinstance(play.answer, Spun)
        box.wait(play.lands - play.age + 0.1)
        assert box.degrees(travel) == pytest.approx(angles[play.answer.seat], abs=1)
        hit.add(play.answer.seat)
        box.rest()
    assert len(hit) == 12
    fastest = SPEED * (START_US - END_US) / travel
    for (before, start), (after, end) in pairwise(box.pulses):
        assert END_US <= end <= START_US
        assert abs(end - start) <= fastest * (after - before) + 0.01


@on_the_pi_5
def test_the_coin_is_steady_for_heads_and_blinks_for_tails_on_the_real_pin(pi, rig, tmp_path):
    box = rig("oddshot", config=write_board(tmp_path, *["heads_or_tails"] * 23))
    seen = {}
    for _ in range(12):
        flipping = box.status["awaiting"] == "coin"
        box.play_on()
        if flipping:
            levels = seen.setdefault(box.box.snapshot.view.picture.answer.heads, set())
            for _ in range(4):
                box.wait(0.3)
                levels.add(pi.led_is_on)
    assert seen == {True: {True}, False: {True, False}}


@on_the_pi_5
@pytest.mark.parametrize(
    ("damage", "notice"),
    [
        (lambda pi: pi.pwm_chip.unlink(), "No servo"),
        (lambda pi: pi.gpio.busy.add(LED), "No LED"),
        (lambda pi: pi.panel.unplug(), "Ann"),  # a notice could not be read, so play begins
        (lambda pi: (pi.root / "dev/i2c-1").unlink(), "Ann"),
    ],
    ids=["servo", "LED", "OLED", "I2C"],
)
def test_a_missing_part_changes_nothing_in_the_game(pi, rig, tmp_path, damage, notice):
    config = write_board(tmp_path, *["spin", "heads_or_tails"] * 5, size=12)
    whole = rig("oddshot", config=config)
    whole.play_to_the_end()
    whole.close()
    damage(pi)
    box = rig("oddshot", config=config)
    assert len(box.box.hardware.faults) == 1
    assert notice in box.screen
    box.play_to_the_end()
    assert box.game == whole.game


@on_the_pi_5
@pytest.mark.parametrize(
    ("edges_ms", "rolls"),
    [
        ([0, 9], False),
        ([0, 4, 6, 11, 13, 19], False),
        ([0, 11], True),
        ([0, 1, 2, 15, 16, 17], True),
    ],
)
def test_only_ten_unbroken_milliseconds_roll_however_late_they_are_heard(pi, rig, edges_ms, rolls):
    box = rig("spot")
    began = box.now
    for number, milliseconds in enumerate(edges_ms):
        box.now = began + 0.012 * number
        (pi.release if number % 2 else pi.press)(at=began + milliseconds / 1000)
        box.box.step()
        assert number or box.box.snapshot.view.pressed
    box.wait(5)
    assert bool(box.status["last_roll"]) == rolls


@on_the_pi_5
@pytest.mark.parametrize("config", ["", '[pins]\ndriver = "lgpio"'], ids=["gpiod", "lgpio"])
def test_a_button_held_at_power_on_unlocks_the_adults_game(pi, rig, config):
    assert "OddShot" not in rig(config=f"family = true\n{config}").status["choices"]
    pi.gpio.grounded.add(BUTTON)
    assert "OddShot" in rig(config=f"family = true\n{config}").status["choices"]


def test_pwm_that_comes_late_is_taken_up_and_then_nothing_wakes_the_box(pi, rig):
    hidden = pi.pwm_chip.rename(pi.root / "not yet")
    box = rig("spot")
    box.tap()
    box.wait(60)
    assert box.status["pointer"] is None
    hidden.rename(pi.pwm_chip)
    pi.pwm.udev_delay = 1
    box.wait(2 * MEND_EVERY + 2)
    assert box.degrees() == pytest.approx(box.status["pointer"], abs=0.1)
    box.wait(3600)
    assert box.box.wake_at == inf


@on_the_pi_5
def test_a_notice_clears_with_its_cause(pi, rig):
    pi.pwm.failing = errno.ENODEV
    pi.gpio.busy.add(LED)
    box = rig("spot")
    assert "No LED" in box.screen
    pi.gpio.busy.clear()
    box.wait(MEND_EVERY + 1)
    assert "No servo" in box.screen
    pi.pwm.failing = None
    box.wait(MEND_EVERY * (pi.pwm.udev_delay + 2))
    assert "Your roll" in box.screen


@on_the_pi_5
def test_a_servo_that_fails_in_mid_game_comes_back(pi, rig, tmp_path):
    box = rig("oddshot", config=write_board(tmp_path))
    pi.pwm.failing = errno.ENODEV
    while box.status["turn"] == "Ann":
        box.play_on()
    pi.pwm.failing = None
    box.wait(MEND_EVERY + 2)
    assert box.degrees() == pytest.approx(POINTERS["dial"][2][1], abs=1)


@on_the_pi_5
def test_calibrated_ends_keep_the_pointer_to_its_speed(rig, tmp_path):
    StateFiles(tmp_path).keep(Calibration(start_pulse=2000, end_pulse=1000))
    box = rig("spot", config="[pointer]\nspeed = 60", state=tmp_path)
    box.pulses.clear()
    box.menu("Off")
    box.wait(10)
    rates = [abs(b - a) / (t2 - t1) for (t1, a), (t2, b) in pairwise(box.pulses) if t2 > t1]
    assert max(rates) * 180 / 1000 == pytest.approx(60, abs=0.1)


def test_an_oled_that_is_unplugged_in_mid_game_comes_back(pi, rig):
    box = rig("spot")
    pi.panel.unplug()
    box.tap()
    pi.panel.plug_in()
    box.tap()
    assert box.panel_is_right()
    pi.panel.plug_in()  # a dip in its power, which the bus does not notice
    box.wait(10)
    assert box.panel_is_right()


def test_off_parks_the_pointer_and_shuts_down_with_the_game_saved(pi, rig, tmp_path):
    box = rig("spot", state=tmp_path / "state")
    box.tap()
    game = box.game
    box.menu("Off")
    assert "Unplug" in box.screen
    assert pi.calls_of("systemctl") == []
    box.wait(10)
    assert pi.calls_of("systemctl") == ["poweroff"]
    assert box.degrees() == pytest.approx(90)
    assert (pi.servo_pulse_us(), pi.led_is_on, pi.panel.brightness) == (None, False, "off")
    box = rig(state=tmp_path / "state")
    box.choose("Resume")
    assert box.game == game


@on_the_pi_5
def test_a_refused_shutdown_says_that_the_box_is_still_on(pi, rig):
    pi.install_program("systemctl", "echo Access denied >&2; exit 1")
    box = rig()
    box.choose("Off")
    box.wait(10)
    assert "Still on systemctl refused: Access denied" in box.screen
    assert box.panel_is_right()
