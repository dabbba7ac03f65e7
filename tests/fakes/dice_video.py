"""A rendered film of a dice tray: throws, hands and lamps. Each method adds frames."""

import cv2
import numpy as np
from msgspec.structs import replace

from training import clutter, trays
from training.dice import Light, pose, random_style, render_die
from training.paint import clouds, floats, turn

WIDTH, HEIGHT, EDGE = 400, 300, 32
MIDDLE = np.array([WIDTH / 2, HEIGHT / 2])
LIGHT = Light(floats([[0.3, -0.4, 0.866]]), ambient=0.6, softness=0.05)
WHITE, BLACK, RED = floats([0.9, 0.92, 0.93]), floats([0.08] * 3), floats([0.1, 0.1, 0.75])


class Film:
    def __init__(self, seed=0, fps=15):
        self.frames, self.fps = [], fps
        self.tremble = 0  # Of the camera, in pixels.
        self.sleeve = False  # Whether something keeps moving at the tray's side.
        self.dice = []  # Each is a sprite and its centre.
        self.brightness = 1
        self._rng = rng = np.random.default_rng(seed)
        self._felt = floats([0.25, 0.42, 0.15]) + clouds(rng, (WIDTH, HEIGHT), 90)[..., None] / 60
        self._hand = clutter.hand(rng, EDGE * 1.4)
        thick = cv2.distanceTransform((self._hand[1] > 0.5).astype(np.uint8), cv2.DIST_L2, 3)
        self._palm = np.subtract(cv2.minMaxLoc(thick)[3], len(thick) // 2)
        self._noise = rng.normal(0, 2 / 255, (7, HEIGHT, WIDTH, 3)).astype(np.float32)
        plain = {"veins": None, "inlay": None, "red_faces": (), "clearness": 0, "spotless": True}
        self._styles = [
            replace(random_style(rng), body=body, ink=ink, gloss=0.2, paint=1, **plain)
            for body, ink in ((WHITE, BLACK), (RED, WHITE))
        ]

    def place(self, *faces):
        """Put dice on free spots, with no frames of their arrival."""
        for face in faces:
            while True:
                centre = self._rng.uniform((90, 70), (WIDTH - 90, HEIGHT - 70))
                if all(np.hypot(*(centre - other)) > EDGE * 1.5 for _, other in self.dice):
                    break
            self.dice.append((self._sprite(face, (centre - MIDDLE) / 500), centre))
        return self

    def wait(self, seconds=0.8, hand=None):
        for _ in range(round(seconds * self.fps)):
            self._shoot(self.dice, hand)
        return self

    def throw(self, *faces, rest=0.8):
        """The dice tumble in from the left, and lie for so many seconds."""
        lying = list(self.dice)
        thrown = self.place(*faces).dice[len(lying) :]
        for left in (0.9, 0.55, 0.3, 0.1):
            tumbling = [
                (self._sprite(self._rng.integers(1, 7), self._rng.normal(0, 0.5, 2)), centre)
                for _, centre in thrown
            ]
            self._shoot(lying + [(sprite, at - (250 * left, 0)) for sprite, at in tumbling])
        return self.wait(rest)

    def hold(self, *faces, seconds=1.5, shake=0):
        """A hand shows dice on its palm, moving by so many pixels, and takes them away again."""
        on_palm = [
            (self._sprite(face, np.zeros(2)), self._palm + 0.9 * EDGE * turn(2.1 * n)[0])
            for n, face in enumerate(faces)
        ]
        path = np.linspace((WIDTH + 150, HEIGHT + 100), MIDDLE, 3)
        middle = MIDDLE + self._rng.normal(0, shake, (round(seconds * self.fps), 2))
        for hand in (*path, *middle, *path[::-1]):
            self._shoot(self.dice, hand, [(sprite, hand + at) for sprite, at in on_palm])
        return self

    def reach(self, to=MIDDLE, linger=0, take=0):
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
        video = cv2.VideoWriter(
            str(path), cv2.VideoWriter_fourcc(*"MJPG"), self.fps, (WIDTH, HEIGHT)
        )
        for frame in self.frames:
            video.write(frame)
        video.release()
        return path

    def _sprite(self, face, lean):
        style = self._styles[self._rng.integers(2)]
        rotation = pose(-lean, self._rng.uniform(0, 6.3))
        return render_die(self._rng, style, LIGHT, face, rotation, EDGE)

    def _shoot(self, dice, hand=None, in_hand=()):
        picture = self._felt.copy()
        things = [(sprite.colour, sprite.cover, centre) for sprite, centre in dice]
        things += [] if hand is None else [(*self._hand, hand)]
        things += [(sprite.colour, sprite.cover, centre) for sprite, centre in in_hand]
        if self.sleeve:
            picture[: self._rng.integers(60, 240), : self._rng.integers(15, 50)] = RED
        for colour, cover, (x, y) in things:
            corner = (int(x) - len(cover) // 2, int(y) - len(cover) // 2)
            trays.cast_shadow(picture, cover, corner, floats([-3, 4]), 5, 0.4)
            trays.lay(picture, colour, cover, corner)
        if self.tremble:
            picture = cv2.getRectSubPix(
                picture, (WIDTH, HEIGHT), MIDDLE + self._rng.normal(0, self.tremble, 2)
            )
        picture = picture * self.brightness + self._noise[len(self.frames) % len(self._noise)]
        self.frames.append(cv2.convertScaleAbs(np.maximum(picture, 0), alpha=255))
