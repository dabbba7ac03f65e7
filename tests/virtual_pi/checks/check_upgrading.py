"""A box that the first release set up, and on which people have played."""

import json

import pytest

from tests.virtual_pi.cards import fetch, install, installed_card
from tests.virtual_pi.machine import VirtualPi
from tests.virtual_pi.player import Player

# The worst way for an upgrade to fail: it has opened the saved games, and perhaps converted them.
DIES_ONCE_STARTED = """
import os, sqlite3
def _die(*_):
    sqlite3.connect("/var/lib/tablebox/journal.db").execute("PRAGMA user_version = 999").close()
    os._exit(1)
Notifier.ready = _die
"""


@pytest.fixture(scope="module")
def old_pi(tmp_path_factory, share):
    card = installed_card(share / "first-release") / "card.qcow2"
    with VirtualPi(tmp_path_factory.mktemp("old-pi"), card, share) as pi:
        pi.switch_on()
        pi.write("/etc/tablebox/box.toml", 'players = ["Ann", "Ben"]\n[spot]\nrounds = 1\n')
        pi.run("systemctl stop tablebox")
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
    # Its lgpio polls, which makes an install beside it several times slower under emulation.
    old_pi.run("systemctl stop tablebox")
    found = history(old_pi), player.standing
    assert any(winners for _, _, winners in found[0])
    return found


def history(pi):
    listed = json.loads(pi.type("tablebox history --json"))["games"]
    return [(game["game"], game["players"], game["winners"]) for game in listed]


def games_now(pi):
    player = Player(pi)
    player.choose("Resume")
    return history(pi), player.standing


def test_a_failed_upgrade_rolls_back_with_its_games(old_pi, games):
    release = old_pi.run("ls /opt/tablebox/releases")
    fetch(old_pi, "checkout")
    old_pi.write("/tmp/spoiler", DIES_ONCE_STARTED)
    old_pi.type("cat /tmp/spoiler >>tablebox/firmware_host/devices/systemd.py")
    old_pi.wire.forget_the_past()
    said = install(old_pi, status=1)
    assert "did not start" in said and "keeps the version it had" in said
    assert old_pi.run("ls /opt/tablebox/releases") == release
    assert old_pi.service("SubState") == "running"
    assert games_now(old_pi) == games


def test_an_upgrade_keeps_the_games_and_gives_hdmi_its_sound_back(old_pi, games):
    assert "dtparam=audio=off" in old_pi.run("cat /boot/firmware/config.txt")
    old_pi.run("systemctl stop tablebox")
    fetch(old_pi, "checkout")
    old_pi.wire.forget_the_past()
    install(old_pi, "--web --voice --mqtt")
    old_pi.wait_for(lambda: ":8642" in old_pi.run("sleep 1; ss --listening --tcp --numeric"))
    old_pi.type("tablebox check")  # the maker can still read box.toml, and the box's own settings
    assert "audio" in old_pi.run("id --groups --name tablebox").split()
    assert "dtparam=audio=off" not in old_pi.run("cat /boot/firmware/config.txt")
    assert "/gpiod/" in old_pi.run(f"cat /proc/{old_pi.service('MainPID')}/maps")
    assert games_now(old_pi) == games
    assert old_pi.run("ls -d /var/lib/tablebox*") == "/var/lib/tablebox\n"
