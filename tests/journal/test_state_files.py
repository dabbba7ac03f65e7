"""Nothing that stands in a file's place can stop the box or `history`."""

import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.journal.state_files import Calibration, StateFile, StateFiles
from tests.journal.games import SPOT, begin, opened, roll


class Guests(StateFile, frozen=True, kw_only=True):
    file = "guests.json"

    names: tuple[str, ...]


def huge(path):
    path.touch()
    os.truncate(path, 2**36)  # sparse


ODDITIES = {
    "folder": lambda path: (path / "inside").mkdir(parents=True),
    "pipe": os.mkfifo,
    "loop": lambda path: path.symlink_to(path.name),
    "huge": huge,
    "nested": lambda path: path.write_text('{"x":' + "[" * 200_000),
    "no text": lambda path: path.write_bytes(b'{"names":["\xff"]}'),
    "empty": Path.touch,
}
ENDINGS = ["db", "db-wal", "db-shm", "db-journal", "draft", "draft-wal", "next", "mark"]


@pytest.mark.parametrize("oddity", ODDITIES)
def test_an_odd_state_file_is_set_aside_with_a_notice(tmp_path, oddity):
    ODDITIES[oddity](tmp_path / "guests.json")
    ODDITIES[oddity](tmp_path / "guests.draft")
    files = StateFiles(tmp_path)
    assert (files.peek(Guests), files.notices) == (None, [])
    assert files.recall(Guests) is None
    files.keep(Guests(names=("Ann",)))
    (notice,) = files.notices
    assert notice.page().text == "guests.json was damaged. Set aside as guests-damaged-1.json."
    assert os.path.lexists(tmp_path / "guests-damaged-1.json")
    assert StateFiles(tmp_path).recall(Guests).names == ("Ann",)


@pytest.mark.parametrize("oddity", ODDITIES)
@pytest.mark.parametrize("ending", ENDINGS)
def test_an_oddity_by_the_journal_stops_neither_history_nor_saving(tmp_path, ending, oddity):
    with opened(tmp_path) as (journal, _):
        begin(journal)
    (tmp_path / f"journal.{ending}").unlink(missing_ok=True)
    if ending in ("draft", "draft-wal", "next"):  # only a rescue uses these
        with (tmp_path / "journal.db").open("r+b") as file:
            file.write(b"X")
    ODDITIES[oddity](tmp_path / f"journal.{ending}")
    history = CliRunner().invoke(main, ["history", "--state", str(tmp_path)])
    assert ("no game in it is sound" if ending == "db" else "unfinished") in history.output
    with opened(tmp_path) as (journal, resumed):
        assert bool(resumed) == (ending != "db")
        match = roll(journal, begin(journal), "123")
    with opened(tmp_path) as (journal, resumed):
        assert (resumed[SPOT].game, journal.take_notices()) == (match.game, [])


@pytest.mark.parametrize("oddity", ODDITIES)
def test_the_box_and_history_start_with_an_oddity_in_every_small_file(rig, tmp_path, oddity):
    (state := tmp_path / "state").mkdir()
    for name in ("calibration.json", "settings.json", "players.json", "evening.json", "files"):
        ODDITIES[oddity](state / name)
    assert CliRunner().invoke(main, ["history", "--state", str(state)]).exit_code == 0
    box = rig(state=state)
    box.hold()
    box.choose("Set up the box", "Settings", "OddShot", "Board", "Short")
    assert len(rig("oddshot", state=state).game.board) == 16


def test_the_box_starts_on_a_nested_calibration(rig, tmp_path):
    ODDITIES["nested"](tmp_path / Calibration.file)
    assert "Calibrate again" in rig(state=tmp_path).screen


def test_a_newer_file_is_set_aside_whole(tmp_path):
    (tmp_path / "guests.json").write_text(content := '{"format": 3, "names": {"Ann": 1}}')
    files = StateFiles(tmp_path)
    assert (files.recall(Guests), files.notices[0].id) == (None, "file_newer")
    assert (tmp_path / "guests-newer-1.json").read_text() == content


@pytest.mark.parametrize(("folder", "notices"), [(None, []), ("missing", ["file_not_saved"])])
def test_what_cannot_be_written_lasts_while_the_box_runs(tmp_path, folder, notices):
    files = StateFiles(folder and tmp_path / folder)
    files.keep(guests := Guests(names=("Ann",)))
    assert (files.recall(Guests), [notice.id for notice in files.notices]) == (guests, notices)


def test_they_are_written_again_when_the_folder_is_deleted_in_play(tmp_path):
    with opened(tmp_path / "state") as (journal, _):
        journal.files.keep(guests := Guests(names=("Ann",)))
        shutil.rmtree(tmp_path / "state")
        begin(journal)
        assert StateFiles(tmp_path / "state").recall(Guests) == guests
