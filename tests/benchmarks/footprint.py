"""Start-up, memory and idle wake-ups of `tablebox run`, beside Mission Pinball Framework's."""

import compileall
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import firmware_host
from tests.benchmarks.figures import Figure, against

TABLEBOX = Path(sys.executable).with_name("tablebox")
ROUNDS, STARTS, IDLE = 21, 3, 20
FLOOR = """
import sys, gpiozero.pins.mock
from luma.core.interface.serial import noop
from luma.core.render import canvas
from luma.oled.device import ssd1306

button = gpiozero.InputDevice(17, pin_factory=gpiozero.pins.mock.MockFactory())
with canvas(ssd1306(noop())) as frame:
    frame.rectangle((0, 0, 127, 63), outline="white")
print("ready", file=sys.stderr, flush=True)
input()
"""


def status(path, key):
    return next(int(row.split()[1]) for row in path.read_text().splitlines() if row.startswith(key))


def resident_mib(pid="self"):
    return status(Path(f"/proc/{pid}/status"), "VmRSS") / 1024


def wake_ups(pid):
    return sum(
        status(task / "status", "voluntary_ctxt") for task in Path(f"/proc/{pid}/task").iterdir()
    )


@contextmanager
def running(*arguments, program=(TABLEBOX, "run")):
    began, pipe = time.monotonic(), subprocess.PIPE
    with subprocess.Popen([*program, *arguments], stdin=pipe, stderr=pipe, text=True) as box:
        try:
            if not any(line.endswith("ready\n") for line in box.stderr):
                raise SystemExit("tablebox run ended before it was ready")
            yield box.pid, time.monotonic() - began
        finally:
            box.terminate()


def measure_peer():
    """TABLEBOX_MPF is the folder of the script that measures MPF; `make bench` installs MPF."""
    folder, python = os.environ.get("TABLEBOX_MPF"), os.environ.get("TABLEBOX_MPF_PYTHON")
    if not folder or not python:
        return None
    command = [sys.executable, Path(folder) / "measure.py", python, "--starts", str(STARTS)]
    return json.loads(subprocess.check_output([*command, "--idle", "2", "--presses", "5"]))


def seconds_to_ready(folder):
    with running("--state", folder, "--config", folder / "box.toml") as (_, seconds):
        return seconds


def floor():
    """Seconds and memory for the least that any box on these libraries must do."""
    with running("-c", FLOOR, program=[sys.executable]) as (pid, seconds):
        return seconds, resident_mib(pid)


def figures(folder):
    # As an install does. The peer is installed, so its bytecode is ready too.
    compileall.compile_dir(Path(firmware_host.__file__).parent, quiet=1)
    (folder / "box.toml").write_text(
        'players = ["Ann", "Ben", "Zoë"]\n[spot]\nrounds = 3\n', "utf-8"
    )
    seconds_to_ready(folder)  # the first start makes the journal
    starts, floors, peer_runs = [], [], []
    for _ in range(ROUNDS):
        floors += [floor() for _ in range(STARTS)]
        starts.append(median(seconds_to_ready(folder) * 1000 for _ in range(STARTS)))
        peer_runs += filter(None, [measure_peer()])
    # A machine's speed drifts, so each round is set beside the peer's run of the same moment.
    pairs = [(ours, run["ready_s"] * 1000) for ours, run in zip(starts, peer_runs, strict=False)]
    pairs.sort(key=lambda pair: pair[0] / pair[1])
    start, peers_start = pairs[ROUNDS // 2] if pairs else (median(starts), None)

    def peer(key):
        return median(run[key] for run in peer_runs) if peer_runs else None

    (folder / "sleepy.toml").write_text("[oled]\ndim_minutes = 0.02\nblank_minutes = 0.04")
    playing = ("--game", "oddshot", "--players", "8", "--config", folder / "sleepy.toml")
    with running("--state", folder, *playing) as (pid, _):
        time.sleep(4)
        before = wake_ups(pid)
        time.sleep(IDLE)
        rate, memory = (wake_ups(pid) - before) / IDLE, resident_mib(pid)
    if not peer_runs:
        print("Set TABLEBOX_MPF to compare with MPF: see docs/performance.md.", file=sys.stderr)
    yield against("start to ready", start, "ms", 0.85, "MPF", peers_start)
    if pairs:
        low, high = (ours / peers for ours, peers in (pairs[ROUNDS // 4], pairs[-1 - ROUNDS // 4]))
        yield Figure("  the middle half of rounds, from", low, "x", None, "", f"to {high:.2f} x")
    yield against("resident memory", memory, "MiB", 0.95, "MPF", peer("rss_mb"))
    shares = (least * 1000 / starts[n // STARTS] for n, (least, _) in enumerate(floors))
    least_memory = median(memory for _, memory in floors)
    yield Figure("  the floor: start, beside ours", median(shares), "x", None, "")
    yield Figure("  the floor: memory", least_memory, "MiB", None, "")
    peer_rate = f"MPF: {peer('idle_wakeups_per_s'):g} /s" if peer_runs else ""
    yield Figure("wake-ups while asleep", rate, "/s", 0.49, "under 0.5", peer_rate)
