"""The box's voice, through the real espeak-ng and aplay."""

from contextlib import closing
from unittest.mock import create_autospec

import pytest

from firmware_host.daemon.announce.calls import call_for
from firmware_host.daemon.announce.voice import Voice
from firmware_host.daemon.service import Service
from firmware_host.language import ENGLISH, languages, speak
from firmware_host.outputs.speaker import Speaker
from firmware_host.table.effects import ChangeSetting
from tests.fakes.loudspeaker import Loudspeaker
from tests.rig import launch_for, write_board

ON = "[voice]\nenabled = true\n"


@pytest.fixture
def loudspeaker(tmp_path, monkeypatch):
    yield Loudspeaker(tmp_path, monkeypatch)
    speak(ENGLISH)


def voiced(box):
    Voice(box.box)
    box.box.step()
    return box


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("game", ["spot", "oddshot"])
def test_a_whole_game_is_spoken_to_files(rig, tmp_path, loudspeaker, game, language):
    board = write_board(tmp_path, *["spin", "most_likely", "heads_or_tails"] * 2, size=8)
    config = f'language = "{language}"\n{ON}{board}[spot]\nrounds = 1'
    box, calls = voiced(rig(game, config=config)), []
    while not calls or not box.status["winners"] or calls[-1] != call_for(box.box.snapshot):
        call = call_for(box.box.snapshot)
        if call.words and call not in calls[-1:]:
            calls.append(call)
            seconds = loudspeaker.listen(keep_as=tmp_path / f"{len(calls):02}.wav")
            assert 0.02 < seconds / len(call.words) < 0.2, call
        else:
            box.play_on()
    assert {call.language for call in calls} == {language}
    assert box.status["winners"][0] in calls[-1].words
    assert len(list(tmp_path.glob("*.wav"))) >= 5


def test_a_stalled_speaker_holds_up_no_press(rig, loudspeaker, monkeypatch):
    monkeypatch.setattr("firmware_host.outputs.speaker.LONGEST_CALL", None)
    box = voiced(rig("spot", config=f"{ON}[spot]\nrounds = 1"))
    box.play_to_the_end()
    assert box.status["winners"]


def test_the_self_test_counts_to_three(rig, loudspeaker):
    box = voiced(rig(config=ON))
    box.choose("Set up the box", "Self-test")
    for _ in range(3):
        box.tap()
    assert "speaker" in box.screen
    assert loudspeaker.listen() > 0.5


def test_a_running_box_gains_and_loses_its_voice_with_the_setting(tmp_path, monkeypatch):
    speaker = create_autospec(Speaker)
    monkeypatch.setattr("firmware_host.daemon.announce.voice.Speaker", speaker)
    with closing(Service(launch_for(tmp_path, "spot")).box) as box:
        box.step()
        assert speaker.mock_calls == []
        for enabled in ("True", "False", "True"):
            box.post(ChangeSetting("voice.enabled", enabled))
            box.step()
    asked = [(name, *given) for name, given, _ in speaker.return_value.mock_calls]
    said = ("say", "Ann to roll.", "en", 100, 100)
    assert (speaker.call_count, asked) == (1, [said, ("hush",), said, ("close",)])
