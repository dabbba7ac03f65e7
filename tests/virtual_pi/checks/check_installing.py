"""The build guide's steps, from a new card to the uninstaller."""

import json

import pytest

from tests.virtual_pi.agreement import shows
from tests.virtual_pi.cards import install
from tests.virtual_pi.image import HERE
from tests.virtual_pi.player import Player
from tests.virtual_pi.wire import SERVO


def findings(report):
    return {finding["check"]: finding for finding in json.loads(report)["checks"]}


def test_the_installer_and_doctor_both_ask_for_a_reboot(installed):
    assert "sudo reboot" in (installed / "install.txt").read_text()
    found = findings((installed / "doctor.json").read_text())
    for check in ("i2c", "pwm"):
        assert found[check]["status"] == "fail"
        assert "reboot" in found[check]["cure"].lower() and "install.sh" not in found[check]["cure"]


def test_a_picture_is_up_within_half_the_time_to_ready(spare_pi):
    wire = spare_pi.wire
    Player(spare_pi)
    spare_pi.run("systemctl start tablebox")  # waits for the start that is under way
    ready_at = int(spare_pi.service("ActiveEnterTimestampMonotonic")) / 1e6
    picture_at, picture = next((at, pixels) for at, pixels in wire.pictures if any(pixels))
    print(f"a picture after {picture_at:.1f} s, ready after {ready_at:.1f} s", end=" ")
    assert picture_at < ready_at / 2
    assert wire.pictures.at(ready_at / 2) == picture


def test_it_boots_into_the_game_and_uninstalls_cleanly(spare_pi):
    pi, player = spare_pi, Player(spare_pi)
    player.dismiss_notices()
    assert {"Around the Spot", "OddShot"} <= set(player.status["choices"])
    pi.wait_for(lambda: pi.wire.pictures and shows(pi.wire.pictures.now, player.status["screen"]))
    assert (pi.service("User"), pi.service("NRestarts")) == ("tablebox", "0")
    assert pi.run("systemctl is-system-running --wait") == "running\n"
    player.choose("Around the Spot", "2 players")

    install(pi, "--uninstall")
    assert (pi.service("LoadState"), pi.run("pgrep -u tablebox", status=1)) == ("not-found", "")
    for name in ("config.txt", "cmdline.txt"):
        original = (HERE / "card/boot/firmware" / name).read_text()
        assert pi.run(f"cat /boot/firmware/{name}") == original
    left = pi.run("find /etc /opt /usr/local /var/lib -name '*tablebox*' -prune").split()
    status_drop_in = "/etc/systemd/system/tablebox.service.d"
    assert set(left) == {"/etc/tablebox", "/var/lib/tablebox", status_drop_in}
    assert "journal.db" in pi.run("ls /var/lib/tablebox")


@pytest.mark.parametrize("driver", ["gpiod", "lgpio"])
def test_doctor_passes_each_part_with_the_game_running_or_stopped(pi, start, driver):
    start(f'[pins]\ndriver = "{driver}"\n')
    for service in ("start", "stop"):
        pi.run(f"systemctl {service} tablebox")
        found = findings(pi.type("tablebox doctor --json"))
        for check in ("board", "permissions", "gpio", "i2c", "oled", "pwm"):
            assert found[check]["status"] == "ok", (service, found[check])


def test_calibrate_borrows_the_pins_and_the_game_then_uses_its_ends(pi, start):
    player = start()
    pi.run("runuser --login pi --command 'tablebox calibrate' >/tmp/calibrate 2>&1 &")
    pi.wait_for(lambda: "ready" in pi.run("sleep 2; cat /tmp/calibrate"))
    pulses = pi.wire.pulses[SERVO]

    def last_pulse():
        return next(pulse for _, pulse in reversed(pulses) if pulse)

    # This command prints no status, so it is played blind: the first entry is "on the mark".
    for usual, nudged in ((2400, 2420), (600, 580)):
        pi.wait_for(lambda usual=usual: last_pulse() == usual)
        player.tap()
        pi.wait_for(lambda nudged=nudged: last_pulse() == nudged)
        player.hold()
        player.hold()
    player.tap()
    pi.wait_for(lambda: "580" in pi.run("sleep 2; cat /tmp/calibrate"))

    pi.wire.forget_the_past()
    player = Player(pi)
    player.choose("Around the Spot", "2 players")
    pulses, first_seat = pi.wire.pulses[SERVO], 7.5
    pi.wait_for(lambda: player.status["pointer"] == first_seat)
    assert round(last_pulse()) == round(2420 + (580 - 2420) * first_seat / 180)
