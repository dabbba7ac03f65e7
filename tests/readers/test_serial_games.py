"""Whole games thrown down a real pseudo-terminal at `tablebox run`."""

import json
import queue
import subprocess
import sys
import threading
from contextlib import contextmanager

import pytest

from tests.fakes.serial_device import PATIENCE, Device
from tests.rig import write_board


class Lines:
    """A process's output, read so that a silent one fails the test rather than hanging it."""

    def __init__(self, stream, parse=str):
        self._lines, self._parse = queue.SimpleQueue(), parse
        threading.Thread(target=lambda: list(map(self._lines.put, stream)), daemon=True).start()

    def until(self, wanted):
        while not wanted(line := self._parse(self._lines.get(timeout=PATIENCE))):
            pass
        return line


class Daemon:
    def __init__(self, process, device, one_die_per_line):
        self.device, self._one_die_per_line = device, one_die_per_line
        self.statuses, self.log = Lines(process.stdout, json.loads), Lines(process.stderr)

    def wait_for_link(self):
        self.log.until(lambda line: "Reading dice from" in line)

    def throw(self, *rolls):
        """Throw each roll, written as "253", once the one before it is scored."""
        for roll in rolls:
            faces = [int(face) for face in roll]
            for line in [[face] for face in faces] if self._one_die_per_line else [faces]:
                self.device.throw(line)
            status = self.statuses.until(lambda status, faces=faces: status["last_roll"] == faces)
        return status

    def wait_for_words(self, words):
        return self.statuses.until(lambda status: words in " ".join(status["screen"]))


@contextmanager
def running(folder, game, config="", *, one_die_per_line=False):
    dice = f'[dice]\nsource = "serial"\nport = "dice"\none_die_per_line = {one_die_per_line}\n'
    (folder / "box.toml").write_text(dice + config)
    command = [sys.executable, "-m", "firmware_host", "run", "--mock", "--json", "--game", game]
    command += [
        "--players",
        "Ann,Ben",
        "--config",
        folder / "box.toml",
        "--state",
        folder / "state",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with Device(folder / "dice") as device, subprocess.Popen(command, **pipes) as process:
        try:
            daemon = Daemon(process, device, one_die_per_line)
            daemon.wait_for_link()
            yield daemon
            process.terminate()
            assert process.wait(PATIENCE) == 0
        finally:
            process.kill()


def column(status, key):
    return {player["name"]: player[key] for player in status["players"]}


@pytest.mark.parametrize("one_die_per_line", [False, True])
def test_around_the_spot(tmp_path, one_die_per_line):
    with running(tmp_path, "spot", one_die_per_line=one_die_per_line) as daemon:
        daemon.throw("665", "112", "1")  # Ann starts, and there is one round
        daemon.throw("253", "444", "116", "312")
        status = daemon.throw("666", "555", "222", "111")
    assert column(status, "score") == {"Ann": 22, "Ben": 15}
    assert (status["awaiting"], status["winners"]) == ("over", ["Ann"])


def test_oddshot(tmp_path):
    with running(tmp_path, "oddshot", write_board(tmp_path, size=12)) as daemon:
        first = daemon.statuses.until(lambda status: status["turn"])["turn"]
        status = daemon.throw("6", "1", "4", "3", "2")
    second = "Ben" if first == "Ann" else "Ann"
    assert column(status, "progress") == {first: 12, second: -4}
    assert column(status, "sips") == {first: 2, second: 2}
    assert (status["awaiting"], status["winners"]) == ("over", [first])


def test_noise_wrong_counts_a_flood_and_replugging_change_no_score(tmp_path):
    with running(tmp_path, "spot", "[spot]\nrounds = 1") as daemon:
        daemon.throw("665", "112", "253")
        daemon.device.send(b"\xff\0boot 5 5 5\r\nROLL 5 5 7\r\n" + b"ROLL 5 5\n" * 5000)
        daemon.wait_for_words("Saw 2 dice")
        daemon.throw("444")
        daemon.device.send(b"ROLL 5 5 ")
        daemon.device.unplug()
        daemon.log.until(lambda line: "unplugged" in line)
        daemon.device.plug_in()
        daemon.wait_for_link()
        status = daemon.throw("116", "312", "666", "555", "222", "111")
    assert column(status, "score") == {"Ann": 22, "Ben": 15}
    assert status["winners"] == ["Ann"]
