"""A rendered film of a dice tray: throws, hands and lamps. Each method adds frames."""

import cv2
import numpy as np
from msgspec.structs import replace

from training import trays
from training.dice import Light, pose, random_make, render_die
from training.paint import clouds, floats

WIDTH, HEIGHT, EDGE, FPS = 400, 300, 32, 15
LIGHT = Light(floats([[0.3, -0.4, 0.866]]), ambient=0.6, softness=0.05)
WHITE, BLACK, RED = floats([0.9, 0.92, 0.93]), floats([0.08] * 3), floats([0.1, 0.1, 0.75])


class Film:
    def __init__(self, seed=0):
        self.frames = []
        self.dice = []  # Each is a sprite and its centre.
        self.brightness = 1
        self._rng = rng = np.random.default_rng(seed)
        self._felt = floats([0.25, 0.42, 0.15]) + clouds(rng, (WIDTH, HEIGHT), 90)[..., None] / 60
        self._hand = trays.hand(rng, EDGE * 1.4)
        self._noise = rng.normal(0, 2 / 255, (7, HEIGHT, WIDTH, 3)).astype(np.float32)
        plain = {"veins": None, "inlay": None, "red_faces": (), "clearness": 0, "gloss": 0.2}
        self._makes = [
            replace(random_make(rng), body=body, ink=ink, **plain)
            for body, ink in ((WHITE, BLACK), (RED, WHITE))
        ]

    def place(self, *faces):
        """Put dice on free spots, with no frames of their arrival."""
        for face in faces:
            while True:
                centre = self._rng.uniform((90, 70), (WIDTH - 90, HEIGHT - 70))
                if all(np.hypot(*(centre - other)) > EDGE * 1.5 for _, other in self.dice):
                    break
            self.dice.append((self._sprite(face, (centre - (WIDTH / 2, HEIGHT / 2)) / 500), centre))
        return self

    def wait(self, seconds=0.8, hand=None):
        for _ in range(round(seconds * FPS)):
            self._shoot(self.dice, hand)
        return self

    def throw(self, *faces):
        """The dice tumble in from the left, and lie long enough to be read."""
        lying = list(self.dice)
        thrown = self.place(*faces).dice[len(lying) :]
        for left in (0.9, 0.55, 0.3, 0.1):
            tumbling = [
                (self._sprite(self._rng.integers(1, 7), self._rng.normal(0, 0.5, 2)), centre)
                for _, centre in thrown
            ]
            self._shoot(lying + [(sprite, at - (250 * left, 0)) for sprite, at in tumbling])
        return self.wait()

    def reach(self, to=(WIDTH / 2, HEIGHT / 2), linger=0, take=0):
        """A hand comes in, may rest, and leaves with the last `take` dice."""
        path = np.linspace((WIDTH + 150, HEIGHT + 100), to, 3)
        for hand in path:
            self._shoot(self.dice, hand)
        self.wait(linger, hand=to)
        self.dice = self.dice[: len(self.dice) - take]
        for hand in path[::-1]:
            self._shoot(self.dice, hand)
        return self

    def pick_up(self):
        return self.reach(take=len(self.dice))

    def light(self, brightness):
        self.brightness = brightness
        return self.wait()

    def save(self, path):
        video = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), FPS, (WIDTH, HEIGHT))
        for frame in self.frames:
            video.write(frame)
        video.release()
        return path

    def _sprite(self, face, lean):
        make = self._makes[self._rng.integers(2)]
        rotation = pose(-lean, self._rng.uniform(0, 6.3))
        return render_die(self._rng, make, LIGHT, face, rotation, floats([EDGE, EDGE]))

    def _shoot(self, dice, hand=None):
        picture = self._felt.copy()
        things = [(sprite.colour, sprite.cover, centre) for sprite, centre in dice]
        for colour, cover, (x, y) in things + ([] if hand is None else [(*self._hand, hand)]):
            corner = (int(x) - len(cover) // 2, int(y) - len(cover) // 2)
            trays.cast_shadow(picture, cover, corner, floats([-3, 4]), 5, 0.4)
            trays.lay(picture, colour, cover, corner)
        picture = picture * self.brightness + self._noise[len(self.frames) % len(self._noise)]
        self.frames.append(cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255))
