"""Press-to-frame time with no browsers, and with 50 of which one has stalled.

Run with: python -m tests.benchmarks.watchers

It is the time from the button's pin falling to the panel holding the first frame of tumbling
dice, in a real game. The watchers are in another process, on loopback.
"""

import multiprocessing
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event

from firmware_host.simulator.bench import bench_of
from tests.rig import launch_for
from tests.web.wire import PATIENCE, client, running, served_box, stalled

WATCHERS = 50
PRESSES = 20
PRESSES_TO_STALL = 8  # by then every buffer on the way to the stalled watcher is full
CONFIG = "[spot]\nrounds = 1000\n[web]\nport = 0\n"


def large_deck(number):
    return "\n".join(f"sung song {card} of album {number} in the bath" for card in range(4990))


def large_board(number):
    squares = ['{ kind = "start" }', *[f'{{ kind = "drink", sips = {number + 1} }}'] * 99]
    return f"squares = [{', '.join(squares)}]"


LARGE_FILES = [
    ("oddshot.board", ".toml", large_board),
    ("oddshot.most_likely", ".txt", large_deck),
    ("oddshot.never_have_i_ever", ".txt", large_deck),
]


def watch(address, pipe):
    with ExitStack() as opened:
        opened.enter_context(stalled(address))
        pages = [opened.enter_context(client(address)) for _ in range(WATCHERS - 1)]
        pipe.send("connected")
        rolls = pipe.recv()
        for page in pages:  # each must have been kept up to date
            page.until("log", lambda log: log == rolls)
        pipe.send("up to date")


@contextmanager
def watched(box, address):
    processes = multiprocessing.get_context("spawn")
    ours, theirs = processes.Pipe()
    crowd = processes.Process(target=watch, args=(address, theirs), daemon=True)
    crowd.start()
    theirs.close()
    ours.recv()
    yield
    ours.send([step.after.story() for step in reversed(box.snapshot.recent)])
    ours.recv()
    crowd.join()


def press_to_frame_ms(box, frames, presses):
    def wait_for(wanted):
        while not wanted((frame := frames.get(timeout=PATIENCE))[1]):
            pass
        return frame

    times = []
    for _ in range(presses):
        pressed_at = time.perf_counter()
        bench_of(box).press()
        times.append(wait_for(lambda snapshot: snapshot.view.pressed)[0] - pressed_at)
        time.sleep(0.1)
        bench_of(box).release()
        _, at_rest = wait_for(lambda snapshot: not (snapshot.view.pressed or snapshot.unfolding))
        time.sleep(max(at_rest.listens_at - box.clock(), 0) + 0.05)
    return 1000 * median(times)


def longest_wait_ms(folder):
    """For the loop to reply, while a page works on a box with 20 large files on each shelf."""
    for key, suffix, content in LARGE_FILES:
        (shelf := folder / "state/files" / key).mkdir(parents=True)
        for number in range(20):
            (shelf / f"Own {number}{suffix}").write_text(content(number))
    launch = launch_for(folder, "spot", config=CONFIG, state=folder / "state")
    with served_box(launch) as (box, address), client(address) as page:
        waits, replies, is_done = [], SimpleQueue(), Event()

        def keep_asking():
            while not is_done.wait(0.01):
                asked_at = time.perf_counter()
                box.post(None, reply=replies.put)
                replies.get()
                waits.append(time.perf_counter() - asked_at)

        with running(keep_asking, is_done.set):
            for key, suffix, _ in LARGE_FILES:
                page.done("overview")
                page.done("change", key=key, value=f"files/{key}/Own 7{suffix}")
                opened = page.done("open", key=key)
                kept = {"name": "Own 7", "opened_as": "Own 7", "version": opened["version"]}
                page.done("keep", key=key, draft=opened["draft"][:-2], **kept)
            page.done("change", key="language", value="de")
    return 1000 * max(waits)


def measure() -> dict[str, float]:
    with (
        TemporaryDirectory() as folder,
        served_box(launch_for(Path(folder), "spot", config=CONFIG)) as (box, address),
    ):
        frames = SimpleQueue()
        box.display.watchers.append(lambda snapshot: frames.put((time.perf_counter(), snapshot)))
        press_to_frame_ms(box, frames, PRESSES_TO_STALL)
        alone = press_to_frame_ms(box, frames, PRESSES)
        with watched(box, address):
            press_to_frame_ms(box, frames, PRESSES_TO_STALL)
            crowded = press_to_frame_ms(box, frames, PRESSES)
    with TemporaryDirectory() as folder:
        setting_up = longest_wait_ms(Path(folder))
    return {
        "longest_wait_while_setting_up_ms": setting_up,
        "press_to_frame_unwatched_ms": alone,
        "press_to_frame_50_watchers_ms": crowded,
        "press_to_frame_50_watchers_over_none": crowded / alone,
    }


if __name__ == "__main__":
    for name, value in measure().items():
        print(f"{name:40}{value:8.3f}")
