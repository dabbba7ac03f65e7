"""A box that the last release set up, and on which people have played."""

import json

import pytest

from tests.virtual_pi.cards import fetch, install, installed_card
from tests.virtual_pi.machine import VirtualPi
from tests.virtual_pi.player import Player
from tests.virtual_pi.wire import SERVO

# The worst way for an upgrade to fail: it has converted the saved games, and has said it is ready.
DIES_AFTER_READY = """
import os, threading
_ready = Notifier.ready
Notifier.ready = lambda self: (_ready(self), threading.Timer(20, os._exit, [1]).start())
"""
SETTINGS = 'players = ["Ann", "Ben"]\n[spot]\nrounds = 1\n'
CALIBRATION = '{"start_pulse": 2300, "end_pulse": 700}'


@pytest.fixture(scope="module")
def old_pi(tmp_path_factory, share):
    card = installed_card(share / "release") / "card.qcow2"
    with VirtualPi(tmp_path_factory.mktemp("old-pi"), card, share) as pi:
        pi.switch_on()
        pi.write("/etc/tablebox/box.toml", SETTINGS)
        pi.run("systemctl stop tablebox")
        pi.write("/var/lib/tablebox/calibration.json", CALIBRATION)
        pi.wire.forget_the_past()
        pi.run("systemctl start tablebox")
        yield pi


@pytest.fixture(scope="module")
def games(old_pi):
    """One finished, as history tells it, and how another stands."""
    player = Player(old_pi)
    player.choose("Around the Spot", "2 players")
    player.play_to_the_end()
    player.open_menu()
    player.choose("Same again")
    player.roll()
    found = history(old_pi), player.standing, resting_pulse(old_pi)
    assert any(winners for _, _, winners in found[0])
    return found


def history(pi):
    listed = json.loads(pi.type("tablebox history --json"))["games"]
    return [(game["game"], game["players"], game["winners"]) for game in listed]


def resting_pulse(pi):
    """It tells whether the calibration is in use."""
    pi.run("sleep 8")
    pi.wire.catch_up()
    return round(next(pulse for _, pulse in reversed(pi.wire.pulses[SERVO]) if pulse))


def games_now(pi):
    pi.run("systemctl stop tablebox")
    pi.wire.forget_the_past()
    pi.run("systemctl start tablebox")
    player = Player(pi)
    player.choose("Resume")
    return history(pi), player.standing, resting_pulse(pi)


def test_a_failed_upgrade_rolls_back_with_its_games(old_pi, games):
    release = old_pi.run("ls /opt/tablebox/releases")
    fetch(old_pi, "checkout")
    old_pi.write("/tmp/spoiler", DIES_AFTER_READY)
    old_pi.type("cat /tmp/spoiler >>tablebox/firmware_host/devices/systemd.py")
    said = install(old_pi, status=1)
    assert "started and then died" in said and "keeps the version it had" in said
    assert old_pi.run("ls /opt/tablebox/releases") == release
    assert old_pi.service("SubState") == "running"
    assert games_now(old_pi) == games


def test_an_upgrade_keeps_everything(old_pi, games):
    fetch(old_pi, "checkout")
    install(old_pi, "--web --voice --mqtt")
    old_pi.wait_for(lambda: ":8642" in old_pi.run("sleep 1; ss --listening --tcp --numeric"))
    old_pi.type("tablebox check")  # the maker can still read box.toml, and the box's own settings
    assert "audio" in old_pi.run("id --groups --name tablebox").split()
    assert old_pi.run("cat /etc/tablebox/box.toml") == SETTINGS
    assert "/gpiod/" in old_pi.run(f"cat /proc/{old_pi.service('MainPID')}/maps")
    assert games_now(old_pi) == games
    assert old_pi.run("ls -d /var/lib/tablebox*") == "/var/lib/tablebox\n"
