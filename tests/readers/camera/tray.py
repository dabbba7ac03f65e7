"""A rendered tray with the camera's watcher over it."""

from firmware_host.readers.camera.recogniser import DiceRecogniser
from firmware_host.readers.camera.throws import ThrowWatcher
from tests.fakes.dice_video import Film

recogniser, sightings = DiceRecogniser(), {}


def look(frame, count):
    """Most films begin alike, so each frame is read only once."""
    key = hash(frame.tobytes()), count
    if key not in sightings:
        sightings[key] = recogniser.look(frame, count)
    return sightings[key]


class Tray:
    """A film, and a watcher that has seen it up to the last call of `readings`."""

    def __init__(self, look=look, lying=(), count=3, **film):
        self.film = Film(**film).place(*lying).wait()
        self.watcher = ThrowWatcher(look)
        self.watcher.expect(count)
        self._seen = 0

    def readings(self):
        frames = list(enumerate(self.film.frames))[self._seen :]
        self._seen += len(frames)
        return [r for n, frame in frames if (r := self.watcher.see(frame, n / self.film.fps))]
