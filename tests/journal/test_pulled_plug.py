import multiprocessing
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from tests.journal import victim

GAMES = ["Around the Spot", "OddShot"]


def reports_until_killed(context, folder, game, seed):
    reading, writing = context.Pipe(duplex=False)
    process = context.Process(target=victim.play_into_pipe, args=(folder, game, seed, writing))
    process.start()
    writing.close()
    reports = []
    with reading, suppress(EOFError):
        while "playing" not in reports[-1:]:
            reports.append(reading.recv())
        kill_at = time.monotonic() + Random(seed).uniform(0, 0.06)
        while (left := kill_at - time.monotonic()) > 0:
            reports += [reading.recv()] if reading.poll(left) else []
        process.kill()
        while True:
            reports.append(reading.recv())
    process.join()
    assert process.exitcode == -9
    return reports


@pytest.mark.parametrize("game", GAMES)
def test_a_hundred_kills_each_resume_with_everything_shown(rig, tmp_path, game):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.journal.victim", "tests.journal.test_migration"])
    resumed = set()
    for seed in range(100):
        reports = reports_until_killed(context, tmp_path, game, seed)
        last = {kind: value for kind, _, value in (line.partition(" ") for line in reports)}
        # A copy is inspected, so that the next victim finds the files as this one left them.
        copy = shutil.copytree(tmp_path / "state", tmp_path / "copy")
        box = rig(state=copy)
        victim.take_up(box)
        resumed.add(found := victim.fingerprint(box.game))
        assert found in (last["shown"], last["saving"])
        box.close()
        shutil.rmtree(copy)
    assert len(resumed) > 10


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
@pytest.mark.parametrize("game", GAMES)
def test_each_commit_is_synced_before_its_frame_is_sent_or_the_servo_moves(tmp_path, game):
    """A kill leaves the page cache whole, so only the system calls can show this."""
    trace = ["strace", "-y", "-o", tmp_path / "trace", "-e", "trace=write,pwrite64,fsync,fdatasync"]
    command = [*trace, sys.executable, "-m", "tests.journal.victim", tmp_path, game]
    subprocess.run(command, check=True, capture_output=True, cwd=Path(__file__).parents[2])
    calls = (tmp_path / "trace").read_text().split('"playing')[1].splitlines()
    unsynced, owed, synced, commits = False, None, None, 0
    for call in calls:
        if re.match(r"pwrite64\(\d+<.*-wal>", call):
            unsynced = True
        elif re.match(r"f(data)?sync\(\d+<.*-wal>", call) and unsynced:
            unsynced, owed, synced, commits = False, None, owed or synced, commits + 1
        elif saving := re.search(r'"saving (\d+)', call):
            owed = saving[1]
        elif re.search(r'"(wire|servo)', call):
            assert (unsynced, owed) == (False, None)
        elif (shown := re.search(r'"shown (\d+)', call)) and synced:
            assert shown[1] == synced
    assert commits >= 20
