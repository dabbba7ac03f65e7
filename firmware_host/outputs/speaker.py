"""Speech through espeak-ng and aplay. Only the latest words are spoken."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Lock

from msgspec import Struct

from firmware_host.outputs.outlet import Outlet

log = logging.getLogger(__name__)

WORDS_A_MINUTE = 175  # espeak-ng's usual pace
LONGEST_CALL = 60.0  # seconds; a speaker that takes longer has stalled


class Utterance(Struct, frozen=True):
    words: str
    language: str
    speed: int  # percent, as is the volume
    volume: int


class Speaker:
    def __init__(self, find_device: Callable[[], str | None]) -> None:
        """The device is looked for at each call, so a speaker may be plugged in at any time."""
        self._find_device = find_device
        self._wanted: Utterance | None = None
        self._playing: Popen[bytes] | None = None
        self._switching = Lock()  # never held while a program starts or runs
        self._problem: str | None = None
        self._outlet = Outlet("voice", self._deliver, capacity=1)

    def say(self, words: str, language: str, speed: int = 100, volume: int = 100) -> None:
        """In place of whatever is being said. Never waits."""
        self.hush()
        self._wanted = utterance = Utterance(words, language, speed, volume)
        self._outlet.put(utterance)

    def hush(self) -> None:
        with self._switching:
            self._wanted = None
            if self._playing:
                self._playing.kill()

    def close(self) -> None:
        self.hush()
        self._outlet.close()

    def _deliver(self, utterance: Utterance) -> None:
        if utterance is not self._wanted:
            return
        try:
            problem = self._speak(utterance)
        except OSError as error:
            problem = str(error)
        except TimeoutExpired:
            problem = "the speaker has stalled"
        if utterance is self._wanted and problem != self._problem:
            self._problem = problem
            if problem:
                log.warning("the voice is silent (%s); see tablebox doctor", problem)

    def _speak(self, utterance: Utterance) -> str | None:
        """Returns what went wrong, if anything did."""
        if (device := self._find_device()) is None:
            return "there is no sound card"
        with ExitStack() as running:

            def start(command: list[str], source: int, sink: int) -> Popen[bytes]:
                program = Popen(command, stdin=source, stdout=sink, stderr=PIPE)
                running.enter_context(program)
                running.callback(program.kill)
                return program

            command = synthesis(utterance.language, utterance.speed, utterance.volume)
            voice = start(command, PIPE, PIPE)
            assert voice.stdin and voice.stdout and voice.stderr
            player = start(playback(device), voice.stdout.fileno(), DEVNULL)
            voice.stdout.close()
            with self._switching:
                self._playing = player
                if utterance is not self._wanted:
                    return None
            with voice.stdin as text:  # as an argument, a name could pass for an option
                text.write(utterance.words.encode(errors="replace"))
            _, complaint = player.communicate(timeout=LONGEST_CALL)
            if player.returncode == 0:
                return None
            voice.kill()
            return last_line(voice.stderr.read() or complaint)


def synthesis(language: str, speed: int = 100, volume: int = 100) -> list[str]:
    """The command that turns UTF-8 on its standard input into a WAV file on its output."""
    manner = ["-s", str(WORDS_A_MINUTE * speed // 100), "-a", str(volume)]
    return [
        "espeak-ng",
        "-v",
        language.replace("_", "-"),
        *manner,
        "-b",
        "1",
        "--stdin",
        "--stdout",
    ]


def playback(device: str) -> list[str]:
    return ["aplay", "--quiet", f"--device={device}"]


def last_line(complaint: bytes) -> str:
    return complaint.decode(errors="replace").strip().rpartition("\n")[2] or "it gave no reason"
