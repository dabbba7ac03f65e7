"""Runs in the guest as root. Does one job for each line of JSON from the host, and answers it."""

import json
import os
import subprocess
import time
from pathlib import Path

GROUNDED = Path("/sys/module/virtual_pi/parameters/grounded")


def run(script):
    done = subprocess.run(
        ["bash", "-ec", script],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    return done.returncode, done.stdout


def ground(steps):
    """Each step is the lines to hold to ground, as bits, and the seconds until the next."""
    with GROUNDED.open("wb", buffering=0) as lines:
        for bits, seconds in steps:
            lines.write(b"%d" % bits)
            time.sleep(seconds)


def serve():
    # Ahead of every other process, so that a busy guest does not stretch a press.
    os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(10))
    port = os.open(next(Path("/dev").glob("vport*")), os.O_RDWR)
    with os.fdopen(port, "r") as jobs, os.fdopen(os.dup(port), "w") as answers:
        print(json.dumps("ready"), file=answers, flush=True)
        for line in jobs:
            job, argument = json.loads(line)
            answer = {"run": run, "ground": ground}[job](argument)
            print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    serve()
