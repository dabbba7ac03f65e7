"""Trouble with the disk never stops play, and never costs what was on it."""

import os
import resource
import shutil
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import pytest

from firmware_host.errors import BadInput
from tests.rig import Rig, launch_for

NOBODY = 65534


@pytest.fixture
def state():
    folder = Path(mkdtemp())  # not tmp_path, whose parents shut other users out
    yield folder
    shutil.rmtree(folder)


@pytest.fixture
def saved(rig, state):
    """A journal with one roll of Spot in it."""
    box = rig("spot", state=state)
    box.dice("123")
    box.close()
    return state / "journal.db"


def resumed_roll(rig, state):
    box = rig(state=state)
    box.choose("Resume")
    return box.status["last_roll"]


@contextmanager
def full(state):
    """The kernel refuses to write past the first byte of any file."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(state):
    user, paths = os.geteuid(), [state, *state.iterdir()]
    for path in paths:
        path.chmod(0o555)
    os.seteuid(user or NOBODY)  # root may write anywhere
    try:
        yield
    finally:
        os.seteuid(user)
        for path in paths:
            path.chmod(0o755)


def test_play_goes_on_when_the_disk_fills_and_saving_catches_up(rig, state):
    box = rig("spot", state=state)
    with full(state):
        box.dice("123", "456")
        box.menu("Undo")
        box.dice("666")
        box.wait(60)
    assert ("not saving" in box.screen, box.status["last_roll"]) == (True, [6, 6, 6])
    box.wait(6)
    assert "not saving" not in box.screen
    copy = shutil.copytree(state, state / "as a power cut would leave it")
    assert resumed_roll(rig, copy) == [6, 6, 6]


@pytest.mark.parametrize("disk", [full, read_only])
def test_a_box_that_starts_on_such_a_disk_still_resumes(rig, tmp_path, state, saved, disk):
    launch, opened = launch_for(tmp_path, state=state), rig("spot")
    opened.tap(), opened.hold()  # so that nothing is left to import or load
    with disk(state):
        box = Rig(launch)
        box.choose("Resume")
        box.dice("456")
    assert ("not saving" in box.screen, box.status["turn"]) == (True, "Ben")
    box.wait(6)
    assert "not saving" not in box.screen
    box.close()
    assert resumed_roll(rig, state) == [4, 5, 6]
    assert not list(state.glob("*damaged*"))


def test_a_stalled_disk_neither_turns_a_tap_into_a_hold_nor_loses_a_press(rig, state):
    box = rig("spot", list("ABCDEF"), state=state)
    save = box.box.journal.save

    def stalled_save(match):
        """Two taps come and go, and a third begins, while the loop is stuck in here."""
        box.box.journal.save = save
        for gap, down in [(1, True), (0.1, False), (1, True), (0.1, False), (3, True)]:
            box.now += gap
            box.set_button(down=down)
        save(match)

    box.box.journal.save = stalled_save
    box.press()
    box.release()
    box.now += 0.05
    box.box.step()
    box.wait(0.1)
    box.release()
    box.wait(2)
    assert (box.status["awaiting"], box.status["turn"]) == ("roll", "E")


def test_a_second_box_on_the_same_state_is_refused(rig, tmp_path, state):
    first = rig("spot", state=state)
    with pytest.raises(BadInput, match="Another tablebox is already using"):
        Rig(launch_for(tmp_path, state=state))
    first.dice("123")
    assert resumed_roll(rig, state) == [1, 2, 3]


def test_a_file_is_no_state_folder(rig, saved):
    with pytest.raises(BadInput, match="Give --state a folder"):
        rig(state=saved)


def test_off_warns_when_moves_are_not_saved(rig, state):
    box = rig("spot", state=state)
    with full(state):
        box.dice("123")
        box.menu("Off")
    assert "will be lost" in box.screen


def test_a_ruined_log_costs_no_more_than_a_dozen_moves_and_is_told(rig, state, tmp_path):
    box = rig("spot", config="[spot]\nrounds = 99", state=state)
    games = [box.tap() or box.game for _ in range(60)]
    copy = shutil.copytree(state, tmp_path / "after a power cut")
    (copy / "journal.db-wal").write_bytes(Random(1).randbytes(9000))
    box = rig(state=copy)
    assert "the last moves are lost" in box.screen
    box.tap()
    box.choose("Resume")
    assert box.game in games[-13:]
