"""The self-test, calibration, switching off, and a panel with a loose wire."""

import pytest

from tests.daemon.test_button import wiggle


def pulse(box):
    return box.box.hardware.pointer.pulse_us


def test_the_self_test_visits_every_part(rig):
    box = rig()
    box.choose("Set up the box", "Self-test")
    assert box.pixels().getbbox() == (0, 0, 128, 64)
    box.tap()
    box.wait(2)
    assert box.status["led"] == "blink"
    box.tap()
    visited = {}
    for _ in range(140):
        box.wait(0.1)
        visited[box.status["screen"][1]] = box.status["pointer"]
    assert visited == {f"Seat {seat + 1}": 7.5 + 15 * seat for seat in range(12)}
    box.tap()
    wiggle(box, 0.002, 0.002, 0.1, 0.002, 0.002, 1)
    assert "Taps: 1 Bounces: 2" in box.screen
    box.hold()
    assert box.status["selected"] == "Around the Spot"


def calibrate(box):
    box.choose("Set up the box", "Calibrate")
    box.tap()
    box.tap()
    assert pulse(box) == 2440
    box.menu("It is on the mark")
    box.menu("Nudge the other way")
    box.tap()
    assert pulse(box) == 620


def test_calibration_is_kept_and_moves_the_seats(rig, tmp_path):
    box = rig(state=tmp_path / "state")
    calibrate(box)
    box.menu("It is on the mark")
    assert "START 2440 µs END 620 µs" in box.screen
    box = rig("spot", state=tmp_path / "state")
    assert pulse(box) == pytest.approx(2440 - (2440 - 620) / 24, abs=0.01)
    assert box.status["pointer"] == 7.5


def test_cancelling_keeps_the_old_ends(rig, tmp_path):
    box = rig(state=tmp_path / "state")
    calibrate(box)
    box.menu("Cancel")
    assert not (tmp_path / "state/calibration.json").exists()
    assert box.box.snapshot.dial.start_pulse == 2400


def test_calibration_stops_short_of_the_servos_limits_and_can_swap_ends(rig):
    box = rig()
    box.choose("Set up the box", "Calibrate")
    for _ in range(9):
        box.tap()
    assert (pulse(box), "no further" in box.screen) == (2500, True)
    box.menu("Swap ends")
    assert pulse(box) == 600


@pytest.mark.parametrize(
    "content", ["", "{", '{"format": 2}', '{"start_pulse": 900, "end_pulse": 900}']
)
def test_an_unreadable_calibration_is_set_aside(rig, tmp_path, content):
    (tmp_path / "calibration.json").write_text(content)
    box = rig(state=tmp_path)
    assert "Calibrate again" in box.screen
    assert [aside.read_text() for aside in tmp_path.glob("calibration-*-1.json")] == [content]


def test_a_calibration_that_cannot_be_saved_says_so(rig, tmp_path, monkeypatch):
    def full_disk(path, content):
        raise OSError(28, "No space left on device")

    box = rig(state=tmp_path / "state")
    monkeypatch.setattr("firmware_host.journal.state_files.write_safely", full_disk)
    calibrate(box)
    box.menu("It is on the mark")
    assert "Not saved" in box.screen


def test_off_parks_the_pointer_says_when_to_unplug_and_can_be_called_off(rig):
    box = rig("spot")
    box.menu("Off")
    assert (box.status["pointer"], "Unplug" in box.screen) == (90, True)
    box.tap()
    assert box.status["awaiting"] == "roll"
    box.menu("Off")
    box.wait(6)
    assert box.pixels().getbbox() is None
    box.tap()
    assert box.status["selected"] == "Resume"


def test_the_game_goes_on_without_the_oled_and_it_comes_back_by_itself(rig):
    box = rig("spot")
    panel = box.bench.panel
    panel.unplug()
    box.tap()
    panel.plug_in()
    box.wait(1.5)
    assert box.status["turn"] == "Ben"
    assert box.pixels().tobytes() == box.box.snapshot.frame.image.tobytes()
    panel.unplug()
    panel.plug_in()  # between two frames, so that no error gives it away
    box.wait(6)
    assert box.pixels().tobytes() == box.box.snapshot.frame.image.tobytes()
