"""Whether the box slows or swells with many games, a long game, or many presses."""

import shutil
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import get_context
from statistics import median

from msgspec.structs import replace

from firmware_host.journal import rows
from firmware_host.journal.database import open_to_write
from firmware_host.table.champions import champions_of
from firmware_host.table.effects import ReadPast
from firmware_host.table.inputs import Reading
from tests.benchmarks.figures import Figure, against, number
from tests.benchmarks.footprint import TABLEBOX, resident_mib
from tests.rig import Rig, launch_for

LINEAR = 12  # ten times the turns or games, and a fifth more for noise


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
    with closing(open_to_write(state / "journal.db")) as database, database:
        played = [rows.read_game(database, row) for row in (1, 2)]
        for row in range(3, games + 1):
            game = played[1 - row % 2]
            standing = replace(game.standing, row=row, touched=game.standing.touched + 1000 * row)
            rows.add_game(database, row, standing.kind, standing.began, game.setup)
            rows.add_moves(database, standing, game.moves)
    return state


def start_and_resume(state):
    command = [TABLEBOX, "sim", "--state", state, "--script", "-", "--json"]
    assert b'"over"' in subprocess.check_output(command, input=b"hold\n")


def history(state):
    assert b'"wins"' in subprocess.check_output([TABLEBOX, "history", "--state", state, "--json"])


def in_turns(action, subjects, times):
    """The median milliseconds for each subject."""
    runs = [[milliseconds(lambda s=s: action(s)) for s in subjects] for _ in range(times)]
    return map(median, zip(*runs, strict=True))


def many_games(folder):
    ten, *states = (fill_journal(folder, games) for games in (10, 1000, 10_000))
    few, many = in_turns(start_and_resume, [ten, states[1]], 15)
    yield against("start and resume, 10,000 games", many, "ms", 1.2, "10 games", few)
    few, many = in_turns(history, states, 5)
    yield against("history, 10,000 games", many, "ms", LINEAR, "1,000 games", few)
    boxes = [Rig(launch_for(folder, state=state)) for state in states]
    few, many = in_turns(
        lambda box: box.ask(ReadPast(partial(champions_of, roster=box.config.roster))), boxes, 15
    )
    yield against("Champions, 10,000 games", many, "ms", LINEAR, "1,000 games", few)
    for box in boxes:
        box.close()
    yield from owners_commands(states)


def owners_commands(states):
    """Each is the whole command, three times, on a copy that no run has changed."""
    for state in states:
        command = [TABLEBOX, "backup", "earlier.zip", "--state", state]
        subprocess.run(command, cwd=state, check=True, stdout=subprocess.DEVNULL)
    for name, words in {
        "backup": ["backup", "box.zip"],
        "restore": ["restore", "earlier.zip", "--yes"],
        "forget a person": ["forget", "--player", "Ann", "--yes"],
    }.items():

        def run(copies, words=words):
            state = copies.pop()
            command = [TABLEBOX, *words, "--state", state]
            subprocess.run(command, cwd=state, check=True, stdout=subprocess.DEVNULL)

        copies = [[shutil.copytree(it, f"{it} {name} {n}") for n in range(3)] for it in states]
        few, many = in_turns(run, copies, 3)
        yield against(f"{name}, 10,000 games", many, "ms", LINEAR, "1,000 games", few)
    # The state that a restore set aside must be searched too.
    few, many = in_turns(run, [[f"{it} restore {n}" for n in range(3)] for it in states], 3)
    yield against("  after a restore", many, "ms", LINEAR, "1,000 games", few)


def long_game(folder, turns):
    launch = launch_for(
        folder, "spot", config="[spot]\nrounds = 9999", state=folder / f"{turns} turns"
    )
    box = Rig(launch)
    match = box.box.table.referee.match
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
    for box in boxes.values():
        box.rest()
    undos = [(time_undo(boxes[500]), time_undo(boxes[5000])) for _ in range(15)]
    short, long = map(median, zip(*undos, strict=True))
    yield against("undo, 5,000 turns in", long, "ms", LINEAR, "500 turns", short)
    for box in boxes.values():
        box.close()
    states = [boxes[turns].box.launch.state for turns in (500, 5000)]
    short, long = in_turns(partial(time_resume, folder), states, 15)
    yield against("resume, 5,000 turns in", long, "ms", LINEAR, "500 turns", short)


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
    box = SoakRig(
        launch_for(
            folder, "oddshot", "Ann,Ben,Cat,Dan", state=folder / "soak", config="family = false"
        )
    )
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
    yield from many_games(folder)
    yield from long_games(folder)
    yield many_presses(folder)
