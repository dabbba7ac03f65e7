"""`--camera`, with Debian's OpenCV on vivid, the kernel's simulated V4L2 webcam."""

import json

import pytest

from tests.virtual_pi.player import Player

DRIVER = "/sys/bus/platform/drivers/vivid"


@pytest.fixture
def camera_pi(fitted_pi):
    pi = fitted_pi
    pi.run("systemctl stop tablebox; rm -f /var/lib/tablebox/journal*")
    pi.run("modprobe vivid node_types=1 num_inputs=1 input_types=0; udevadm settle")
    pi.write("/etc/tablebox/box.toml", '[dice]\nsource = "camera"\n')
    yield pi
    pi.run("systemctl stop tablebox; : >/etc/tablebox/box.toml; modprobe --remove vivid")


def camera_finding(pi):
    checks = json.loads(pi.type("tablebox doctor --json 2>/dev/null", status=None))["checks"]
    return next(finding for finding in checks if finding["check"] == "reader")


def test_doctor_gets_a_picture_and_names_a_missing_camera(camera_pi):
    assert camera_finding(camera_pi)["status"] == "ok"
    camera_pi.run(f"echo vivid.0 >{DRIVER}/unbind")
    found = camera_finding(camera_pi)
    assert found["status"] == "fail" and "/dev/video0" in json.dumps(found)


def test_the_service_reads_the_camera_and_takes_it_back_when_it_returns(camera_pi):
    pi = camera_pi
    pi.wire.forget_the_past()
    pi.run("systemctl start tablebox")
    player, process = Player(pi), pi.service("MainPID")
    player.choose("Around the Spot", "2 players")

    def wait_until_reader(works):
        pi.wait_for(lambda: ("no reader" in " ".join(player.status["screen"])) != works)

    wait_until_reader(works=True)
    worker = pi.run("pgrep --uid tablebox --full camera.worker").split()[-1]
    assert "/dev/video0" in pi.run(f"ls -l /proc/{worker}/fd")
    assert "/usr/lib/x86_64-linux-gnu/libopencv_dnn" in pi.run(f"cat /proc/{worker}/maps")

    pi.run(f"echo vivid.0 >{DRIVER}/unbind")
    wait_until_reader(works=False)
    pi.run(f"echo vivid.0 >{DRIVER}/bind")
    wait_until_reader(works=True)
    assert (pi.service("MainPID"), player.status["last_roll"]) == (process, [])
