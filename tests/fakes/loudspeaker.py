"""ALSA's default device, made to write into a pipe. espeak-ng and aplay are the real ones."""

import os
import shutil
import wave
from array import array

import pytest

RATE = 22050


class Loudspeaker:
    """It stalls whoever plays on it, until it is listened to."""

    def __init__(self, folder, monkeypatch):
        if not (shutil.which("espeak-ng") and shutil.which("aplay")):
            pytest.skip("needs the espeak-ng and alsa-utils packages")
        self.pipe, self._config = folder / "sound", folder / "alsa.conf"
        os.mkfifo(self.pipe)
        self.wire_to(self.pipe)
        monkeypatch.setenv("ALSA_CONFIG_PATH", str(self._config))

    def wire_to(self, file):
        slave = "slave.pcm { type null }"
        self._config.write_text(f'pcm.default {{ type file; file "{file}"; {slave} }}')

    def listen(self, keep_as=None):
        """Hears one call to its end, and returns how many seconds of it were not silence."""
        sound = self.pipe.read_bytes()
        if keep_as:
            with wave.open(str(keep_as), "wb") as file:
                file.setparams((1, 2, RATE, 0, "NONE", ""))
                file.writeframes(sound)
        return sum(map(bool, array("h", sound))) / RATE
