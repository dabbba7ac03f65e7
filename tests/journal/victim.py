"""A box that plays at random until it is killed, reporting each game that it saves or shows."""

import os
import sys
from pathlib import Path
from random import Random
from zlib import crc32

from tests.rig import Rig, launch_for

WAYS_BACK = ("Resume", "See the last result")


def take_up(box):
    assert box.status["selected"] in WAYS_BACK
    box.hold()


def fingerprint(game):
    return str(crc32(repr(game).encode()))


def play(folder, game, seed, report, presses=10**6):
    box = Rig(launch_for(folder, state=folder / "state", seed=seed, config="family = false"))
    journal, save, luck = box.box.journal, box.box.journal.save, Random(seed)

    def reporting_save(match):
        report(f"saving {fingerprint(match.game)}")
        save(match)

    def report_shown(snapshot):
        if snapshot.game:
            report(f"shown {fingerprint(snapshot.game)}")

    journal.save = reporting_save
    box.box.display.watchers.append(report_shown)
    box.bench.panel.on_transfer = lambda _: report("wire")
    aim = box.box.hardware.pointer.aim
    box.box.hardware.pointer.aim = lambda *where: (report("servo"), aim(*where))
    take_up(box) if box.status["selected"] in WAYS_BACK else box.choose(game, "3 players")
    report("playing")
    for _ in range(presses):
        if box.status["awaiting"] == "roll" and box.box.snapshot.recent and luck.random() < 0.1:
            box.menu("Undo")
        else:
            box.play_on()


def play_into_pipe(folder, game, seed, pipe):
    play(folder, game, seed, pipe.send)


if __name__ == "__main__":
    play(Path(sys.argv[1]), sys.argv[2], 1, lambda line: os.write(1, f"{line}\n".encode()), 25)
