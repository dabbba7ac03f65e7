import os
import subprocess
from array import array
from contextlib import closing

import pytest

from firmware_host.outputs import speaker as speaking
from firmware_host.outputs.speaker import Speaker
from tests.fakes.log import next_warning as next_warning
from tests.fakes.loudspeaker import Loudspeaker

SPEECH = "Never have I ever sung in the rain. " * 20


@pytest.fixture
def loudspeaker(tmp_path, monkeypatch):
    return Loudspeaker(tmp_path, monkeypatch)


@pytest.fixture
def speaker():
    with closing(Speaker(lambda: "default")) as speaker:
        yield speaker


def test_a_call_cuts_off_the_one_before(loudspeaker, speaker):
    speaker.say(SPEECH, "en")
    with loudspeaker.pipe.open("rb") as first:
        assert first.read(100)
        loudspeaker.pipe.unlink()
        os.mkfifo(loudspeaker.pipe)
        speaker.say("Ann.", "en")
        assert 0.1 < loudspeaker.listen() < 1


def test_the_real_voice_follows_its_speed_and_volume(loudspeaker):
    def samples(**manner):
        wave = subprocess.check_output(
            speaking.synthesis("en", **manner), input=SPEECH[:36].encode()
        )
        return array("h", wave[44:])

    usual = samples()
    assert len(samples(speed=50)) == pytest.approx(2 * len(usual), rel=0.2)
    assert max(samples(volume=25)) == pytest.approx(max(usual) / 4, rel=0.3)


def test_words_that_look_like_options_are_spoken(loudspeaker, speaker):
    speaker.say("--version", "en")
    assert loudspeaker.listen() > 0.2


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("stalled", "stalled"),
        ("no card", "no sound card"),
        ("wrong card", "audio open error"),
        ("no programs", "espeak-ng"),
        ("no such language", "voice does not exist"),
    ],
)
def test_a_fault_is_logged_and_the_voice_comes_back(
    loudspeaker, monkeypatch, next_warning, fault, reason
):
    devices = [{"no card": None, "wrong card": "gone"}.get(fault, "default"), "default"]
    with closing(Speaker(lambda: devices.pop(0))) as speaker:
        with monkeypatch.context() as broken:
            if fault == "stalled":
                broken.setattr(speaking, "LONGEST_CALL", 0.1)
            elif fault == "no programs":
                broken.setenv("PATH", "")
            speaker.say("Ann.", "zz" if fault == "no such language" else "en")
            assert reason in next_warning()
        speaker.say("Ben.", "en")
        assert loudspeaker.listen() > 0.1
