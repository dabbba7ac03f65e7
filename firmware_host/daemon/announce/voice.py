"""The box's own voice. It follows the settings in force, so it can be switched in mid-game."""

from functools import partial

from firmware_host.daemon.announce.calls import Call, call, call_for
from firmware_host.daemon.box import Box
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.devices.sound import alsa_device
from firmware_host.language import tr
from firmware_host.outputs.speaker import Speaker


class Voice:
    def __init__(self, box: Box) -> None:
        self._speaker = Speaker(partial(alsa_device, box.launch.settings.voice.card))
        self._call: Call | None = None
        box.watchers.append(self._watch)
        box.on_close(self._speaker.close)

    def _watch(self, snapshot: Snapshot) -> None:
        due = _due(snapshot) if snapshot.settings.voice.enabled else None
        if due != self._call:
            self._call = due
            if due and due.words:
                self._speaker.say(due.words, due.language, due.speed, due.volume)
            else:
                self._speaker.hush()


def _due(snapshot: Snapshot) -> Call | None:
    if snapshot.view.outputs.testing_voice:
        return call("self-test", tr("One, two, three."), snapshot)
    return call_for(snapshot)
