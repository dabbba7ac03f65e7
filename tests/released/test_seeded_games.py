"""A script that played a seeded game on the last release plays the same game now."""

import json
import subprocess
from subprocess import PIPE

import pytest
from click.testing import CliRunner

from firmware_host.cli import main

KEYS = ("awaiting", "turn", "last_roll", "players", "winners", "timer")
SOON = "[oddshot]\nwater_break_minutes = 1\nfinish_offer_minutes = 2\n"


def record(command):
    """Play to the end by tap and hold alone. Gives the lines, and the status after each."""
    lines, statuses = [], []
    with subprocess.Popen(**command, stdin=PIPE, stdout=PIPE, text=True) as box:
        while (status := json.loads(box.stdout.readline()))["awaiting"] != "over":
            statuses.append(status)
            is_ready_to_pick = status["selected"] != "Menu" and len(lines) % 2
            picks = status["awaiting"] == "menu" or (
                status["awaiting"] == "pick" and is_ready_to_pick
            )
            lines.append("hold" if picks else "tap")
            print(lines[-1], file=box.stdin, flush=True)
    return lines, [*statuses, status]


@pytest.mark.parametrize(
    ("game", "players", "seed", "config"),
    [
        ("spot", 3, 1, ""),
        ("spot", 5, 2, '[spot]\nscoring = "face"\nrounds = 2'),
        ("oddshot", 2, 1, SOON),
        ("oddshot", 4, 2, SOON + 'forfeit = "points"'),
        ("oddshot", 8, 3, SOON),
        ("oddshot", 12, 4, SOON + 'board = "long"\nsip_limit = 9'),
    ],
)
def test_every_line_leaves_the_same_status(last_release, tmp_path, game, players, seed, config):
    (tmp_path / "box.toml").write_text(config)
    sim = f"sim --game {game} --players {players} --seed {seed} --script - --json --config".split()
    sim.append(str(tmp_path / "box.toml"))
    lines, before = record(last_release.command(*sim))
    now = CliRunner().invoke(main, sim, input="\n".join(lines)).stdout.splitlines()
    assert len(lines) > 15
    for number, (old, new) in enumerate(zip(before, map(json.loads, now), strict=True)):
        assert [new[key] for key in KEYS] == [old[key] for key in KEYS], f"line {number}"
