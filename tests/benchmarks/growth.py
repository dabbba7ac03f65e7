"""Whether the box slows or swells with many games, a long game, or many presses."""

import sqlite3
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from statistics import median

from firmware_host.table.inputs import Reading
from tests.benchmarks.figures import Figure, against, number
from tests.benchmarks.footprint import TABLEBOX, resident_mib
from tests.rig import Rig, launch_for

LINEAR = 12  # ten times the turns, and a fifth more for noise


def milliseconds(action):
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def fill_journal(folder, games):
    """Two played games, and copies of them up to the number."""
    state = folder / f"{games} games"
    for game in ("spot", "oddshot"):
        with closing(Rig(launch_for(folder, game, "Ann,Ben,Cat,Dan", state=state))) as box:
            box.play_to_the_end()
    with closing(sqlite3.connect(state / "journal.db")) as database, database:
        for copy in range(3, games + 1):
            ids = (copy, 2 - copy % 2)
            database.execute(
                "INSERT INTO games SELECT ?, kind, began, setup FROM games WHERE id = ?", ids
            )
            database.execute(
                "INSERT INTO moves SELECT ?, number, move FROM moves WHERE game = ?", ids
            )
            standing = "SELECT ?, moves, touched, summary FROM standings WHERE game = ?"
            database.execute(f"INSERT INTO standings {standing}", ids)
    return state


def start_and_resume(state):
    command = [TABLEBOX, "sim", "--state", state, "--script", "-", "--json"]
    assert b'"over"' in subprocess.check_output(command, input=b"hold\n")


def many_games(folder):
    states = [fill_journal(folder, games) for games in (10, 10_000)]
    runs = [[milliseconds(lambda s=s: start_and_resume(s)) for s in states] for _ in range(15)]
    few, many = map(median, zip(*runs, strict=True))
    return against("start and resume, 10,000 games", many, "ms", 1.2, "10 games", few)


def long_game(folder, turns):
    launch = launch_for(
        folder, "spot", config="[spot]\nrounds = 9999", state=folder / f"{turns} turns"
    )
    box = Rig(launch)
    match = box.box.table.evening.match
    while match.game.round <= turns // 2:
        match.play(match.luck())
    box.tap()
    return box


def time_move(box):
    """Scoring a roll, saving it and drawing its first frame."""
    box.box.post(Reading((1, 3, 4)))
    return milliseconds(box.box.step)


def time_undo(box):
    box.hold()
    box.tap()
    assert box.status["selected"] == "Undo"
    return milliseconds(box.hold)


def time_resume(folder, state):
    with closing(Rig(launch_for(folder, state=state))) as box:
        box.choose("Resume")


def long_games(folder):
    boxes = {turns: long_game(folder, turns) for turns in (50, 500, 5000)}
    moves = [(time_move(boxes[50]), time_move(boxes[5000])) for _ in range(150)]
    short, long = map(median, zip(*moves, strict=True))
    yield against("a move, 5,000 turns in", long, "ms", 1.5, "50 turns", short)
    undo, resume = {}, {}
    for turns, box in boxes.items():
        box.rest()
        undo[turns] = min(time_undo(box) for _ in range(7))
        box.close()
        state = box.box.launch.state
        resume[turns] = min(milliseconds(lambda s=state: time_resume(folder, s)) for _ in range(7))
    yield against("undo, 5,000 turns in", undo[5000], "ms", LINEAR, "500 turns", undo[500])
    yield against("resume, 5,000 turns in", resume[5000], "ms", LINEAR, "500 turns", resume[500])


class SoakRig(Rig):
    """Counts its presses, and draws only two frames of each so as to finish in minutes."""

    presses = 0
    memory = ()

    def _push(self, seconds):
        self.press()
        self.now += seconds
        self.set_button(down=False)
        self.wait(9)
        self.presses += 1
        if self.presses in (1000, 100_000):
            self.memory += (resident_mib(),)


def soak(folder):
    """Games of both kinds, one after another, saved as they go."""
    box = SoakRig(launch_for(folder, "oddshot", "Ann,Ben,Cat,Dan", state=folder / "soak"))
    while len(box.memory) < 2:
        box.play_to_the_end()
        other = "OddShot" if box.status["game"] == "spot" else "Around the Spot"
        box.menu("New game", other, "4 players")
    return box.memory


def many_presses(folder):
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh_process:
        early, late = fresh_process.submit(soak, folder).result()
    baseline = f"after 1,000: {number(early)} MiB"
    return Figure("memory after 100,000 presses", late, "MiB", early + 2, "within 2 MiB", baseline)


def figures(folder):
    yield many_games(folder)
    yield from long_games(folder)
    yield many_presses(folder)
