"""The doctor's check of the voice. That of the broker is in tests/daemon/test_publishing.py."""

import json

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.devices import board
from firmware_host.devices.sound import alsa_device
from firmware_host.doctor.outputs import check_voice
from firmware_host.table.effects import ChangeSetting
from tests.fakes.loudspeaker import Loudspeaker


@pytest.fixture
def pi_with(tmp_path, monkeypatch):
    def pi_with(*cards):
        monkeypatch.setattr(board, "ROOT", tmp_path)
        monkeypatch.setattr(board, "model", lambda: "Raspberry Pi 4 Model B")
        for number, card in enumerate(cards):
            folder = tmp_path / f"sys/class/sound/card{number}"
            (folder / f"pcmC{number}D0{'c' if card == 'Webcam' else 'p'}").mkdir(parents=True)
            (folder / "id").write_text(f"{card}\n")

    return pi_with


@pytest.fixture
def loudspeaker(tmp_path, monkeypatch):
    loudspeaker = Loudspeaker(tmp_path, monkeypatch)
    loudspeaker.wire_to(tmp_path / "heard.raw")
    return loudspeaker


@pytest.mark.parametrize(
    ("cards", "device"),
    [
        (["Headphones", "vc4hdmi0", "Webcam", "UACDemoV10"], "sysdefault:CARD=UACDemoV10"),
        (["vc4hdmi", "MAX98357A"], "sysdefault:CARD=MAX98357A"),
        (["Headphones", "vc4hdmi0", "vc4hdmi1"], "sysdefault:CARD=vc4hdmi0"),
        (["Headphones", "Webcam"], None),
    ],
)
def test_auto_takes_a_speaker_before_hdmi_and_never_the_jack(pi_with, cards, device):
    pi_with(*cards)
    assert alsa_device("auto") == device


def test_a_voice_switched_on_at_the_box_is_checked_in_silence(rig, loudspeaker, tmp_path):
    def last_check():
        result = CliRunner().invoke(main, ["doctor", "--json", "--state", str(tmp_path / "state")])
        return json.loads(result.stdout)["checks"][-1]

    assert last_check()["check"] == "reader"
    box = rig(state=tmp_path / "state").box
    box.post(ChangeSetting("voice.enabled", "True"))
    box.step()
    assert (last_check()["check"], last_check()["status"]) == ("voice", "ok")
    assert set((tmp_path / "heard.raw").read_bytes()) == {0}


@pytest.mark.parametrize(
    ("cards", "card", "language", "told"),
    [
        ([], "auto", "en", "no sound card"),
        (["vc4hdmi"], "Typo", "en", "now there: vc4hdmi"),
        (["vc4hdmi"], "auto", "zz", "cannot speak zz"),
    ],
)
def test_each_fault_is_named(loudspeaker, pi_with, cards, card, language, told):
    pi_with(*cards)
    finding = check_voice(card, language)
    assert finding.status == "fail"
    assert told in finding.detail + finding.cure


def test_missing_programs_are_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert check_voice("auto", "en").detail == "Cannot find espeak-ng or aplay"
