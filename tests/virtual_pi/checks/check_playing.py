"""Whole games by the button's line."""

import time

import pytest

from tests.virtual_pi.agreement import assert_wires_agree, shows
from tests.virtual_pi.player import TAP
from tests.virtual_pi.wire import BUTTON

ONE_ROUND = "[spot]\nrounds = 1\n"
SHORT_BOARD = """name = "Short"
squares = [
  { kind = "start" }, { kind = "heads_or_tails" }, { kind = "spin" }, { kind = "most_likely" },
  { kind = "heads_or_tails" }, { kind = "chug" }, { kind = "life" }, { kind = "heads_or_tails" },
  { kind = "spin" }, { kind = "never_have_i_ever" }, { kind = "heads_or_tails" }, { kind = "spin" },
]
"""
EVENTFUL_SEED = 35  # on that board: a short game with heads, tails, a spin, a card and a pick


def finish(player):
    player.play_to_the_end()
    wire, winner = player.pi.wire, player.status["winners"][0]
    player.pi.wait_for(lambda: player.status["awaiting"] == "over" and wire.time > ends(wire))
    assert winner in " ".join(player.status["screen"])
    assert not shows(wire.pictures.now, wire.statuses[0][1]["screen"])
    assert_wires_agree(wire)


def ends(wire):
    """When the winner has surely had the screen for a while. The panel is refreshed meanwhile."""
    return 10 + next(since for since, status in wire.statuses if status["winners"])


@pytest.mark.parametrize("driver", ["default", "lgpio"])
def test_around_the_spot_is_played_to_a_winner(pi, start, driver):
    player = start(ONE_ROUND + ('[pins]\ndriver = "lgpio"\n' if driver == "lgpio" else ""))
    loaded = pi.run(f"cat /proc/{pi.service('MainPID')}/maps")
    assert ("lgpio" in loaded, "/gpiod/" in loaded) == (driver == "lgpio", driver != "lgpio")
    player.choose("Around the Spot", "2 players")
    finish(player)


def test_oddshot_is_played_to_a_winner(pi, start):
    pi.write("/etc/tablebox/short.toml", SHORT_BOARD)
    player = start('[oddshot]\nboard = "short.toml"\n', f"--seed {EVENTFUL_SEED}")
    player.choose("OddShot", "Play for drinks", "2 players")
    finish(player)
    statuses = [status for _, status in pi.wire.statuses]
    assert {"roll", "coin", "spin"} <= {status["awaiting"] for status in statuses}
    assert {status["led"] for status in statuses} == {"off", "on", "blink"}


def spike(pi):
    """Ask for 2 ms, and return how long the line was really low."""
    pi.ground(BUTTON, 0.002, 0.5)
    pi.wire.catch_up()
    (fell, _), (rose, _) = pi.wire.grounded[-2:]
    return rose - fell


def test_spikes_do_nothing_and_a_bouncing_press_counts_once(pi, start):
    player = start()
    player.dismiss_notices()
    selected, true_spikes = player.status["selected"], 0
    for _ in range(20):
        if spike(pi) < 0.006:
            true_spikes += 1
            assert player.status["selected"] == selected
        else:  # a busy host has stretched it, perhaps into a press
            time.sleep(2)
            selected = player.status["selected"]
    assert true_spikes >= 10
    choices = player.status["choices"]
    player.press(*[0.001] * 6, TAP, *[0.001] * 6)
    time.sleep(2)
    assert player.status["selected"] == choices[(choices.index(selected) + 1) % len(choices)]


def test_a_button_held_at_the_start_unlocks_a_family_box(pi, start):
    assert "OddShot" not in start("family = true\n").status["choices"]
    pi.set_board("grounded", 1 << BUTTON)
    try:
        assert "OddShot" in start("family = true\n").status["choices"]
    finally:
        pi.set_board("grounded", 0)


def test_a_sleeping_box_hardly_wakes(pi, start):
    player = start("[oled]\ndim_minutes = 0\nblank_minutes = 0.1\n")
    pi.wait_for(lambda: pi.wire.panel.brightness == "off")
    seconds = 40
    # Every switch away from a thread follows one wake-up of it.
    count = """
        for thread in $(</sys/fs/cgroup/system.slice/tablebox.service/cgroup.threads); do
            cat /proc/$thread/status
        done | awk '/ctxt_switches/ { sum += $2 } END { print sum }'
    """
    before, after = map(int, pi.run(f"sleep 3\n{count}\nsleep {seconds}\n{count}").split())
    print(f"{(after - before) / seconds:.3f} wake-ups a second", end=" ")
    assert (after - before) / seconds < 0.5
    player.tap()
    pi.wait_for(lambda: pi.wire.panel.brightness == "full")
