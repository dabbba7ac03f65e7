"""Living with a box: moving to a new card, the log, and today's Raspberry Pi OS."""

import pytest

from tests.virtual_pi.image import DEBIAN
from tests.virtual_pi.player import Player

SETTINGS = 'players = ["Ann", "Ben"]\n[spot]\nrounds = 6\n[oddshot]\nmost_likely = "ours.txt"\n'
DECK = "own a parrot\nmiss a train\n"


def test_a_backup_made_mid_game_restores_on_a_new_card(pi, start, request):
    pi.write("/etc/tablebox/ours.txt", DECK)
    player = start(SETTINGS)
    player.choose("Around the Spot", "2 players")
    player.roll()
    player.roll()
    process = pi.service("MainPID")
    backup = pi.type("rm -f box.zip; tablebox backup box.zip >/dev/null; base64 box.zip")
    assert pi.service("MainPID") == process
    standing = player.standing
    pi.shut_down()

    new = request.getfixturevalue("spare_pi")
    assert "Resume" not in Player(new).status["choices"]
    new.write("/tmp/backup", backup)
    assert "Restored." in new.type("base64 -d /tmp/backup >box.zip; tablebox restore --yes box.zip")
    new.wire.forget_the_past()
    player = Player(new)
    player.choose("Resume")
    assert player.standing == standing
    assert new.run("cat /etc/tablebox/{box.toml,ours.txt}") == SETTINGS + DECK
    player.roll()
    assert "not saving" not in new.run("journalctl -u tablebox")

    assert "Forgotten" in new.type("tablebox forget --player Ann --yes")
    assert new.run("grep -rlw Ann /var/lib/tablebox", status=1) == ""


def test_the_log_outlasts_a_power_cut(pi, start):
    start("[pins]\nbuton = 17\n")
    pi.run("sleep 20")  # hw/system/journald.conf
    pi.pull_the_plug()
    pi.switch_on()
    assert "buton" in pi.run("journalctl --boot=-1 --unit tablebox")
    assert "max 32" in pi.run("journalctl --boot --unit systemd-journald --grep 'System Journal'")


def test_the_command_says_why_it_needs_a_password(pi):
    pi.run("mv /etc/sudoers.d/pi /root/sudoers")
    try:
        said = pi.type("tablebox history", status=2)
    finally:
        pi.run("mv /root/sudoers /etc/sudoers.d/pi")
    assert "needs sudo" in said and "ssh -t" in said


@pytest.mark.skipif(DEBIAN == "12", reason="only the later Raspberry Pi OS has cloud-init")
def test_the_game_does_not_wait_for_cloud_init(spare_pi):
    pi = spare_pi
    # It is held up for long enough that a game which waited for it could not seem not to.
    pi.run("""
        rm /etc/cloud/cloud-init.disabled
        mkdir /etc/systemd/system/cloud-init-local.service.d && cd $_
        printf '[Service]\\nExecStartPre=/bin/sleep 45\\n' >slow.conf
    """)
    pi.reboot()
    Player(pi)

    def active_at(unit):
        return int(pi.run(f"systemctl show {unit} -P ActiveEnterTimestampMonotonic")) / 1e6

    ready, local, system = map(active_at, ["tablebox", "cloud-init-local", "sysinit.target"])
    print(f"ready after {ready:.1f} s, cloud-init after {local:.1f} s", end=" ")
    assert 0 < ready < local < system
