"""A rendered film of a dice tray: throws, hands and lamps. Each method adds frames."""

import cv2
import numpy as np
from msgspec.structs import replace

from training import clutter, trays
from training.dice import Light, pose, render_die
from training.paint import clouds, floats, turn
from training.styles import DieStyle

WIDTH, HEIGHT, EDGE = 400, 300, 32
MIDDLE = np.array([WIDTH / 2, HEIGHT / 2])
OUTSIDE, CORNER = np.array([WIDTH + 220, HEIGHT + 170]), np.array([WIDTH + 80, HEIGHT + 70])
LIGHT = Light(floats([[0.3, -0.4, 0.866]]), ambient=0.6, softness=0.05)
WHITE, BLACK, RED = floats([0.9, 0.92, 0.93]), floats([0.08] * 3), floats([0.1, 0.1, 0.75])
FELT, WOOD = floats([0.25, 0.42, 0.15]), floats([0.4, 0.58, 0.78])
STYLES = (DieStyle(WHITE, BLACK), DieStyle(RED, WHITE))


class Film:
    def __init__(self, seed=0, fps=15, table=FELT, skin=None):
        self.frames, self.fps = [], fps
        self.tremble = 0  # Of the camera, in pixels.
        self.sleeve = False  # Whether something keeps moving at the tray's side.
        self.hovering = False  # Whether the hand waits in a corner, and so never leaves the view.
        self.dice = []  # Each is a sprite and its centre.
        self.brightness = 1
        self._rng = rng = np.random.default_rng(seed)
        self._table = table + clouds(rng, (WIDTH, HEIGHT), 90)[..., None] / 60
        colour, cover = clutter.hand(rng, EDGE * 1.4, heading=-0.8)  # From the bottom right.
        self._hand = colour if skin is None else colour / colour.max((0, 1)) * skin, cover
        thick = cv2.distanceTransform((cover > 0.5).astype(np.uint8), cv2.DIST_L2, 3)
        self._palm = np.subtract(cv2.minMaxLoc(thick)[3], len(thick) // 2)
        self._fingertip = min(np.argwhere(cover.T > 0.5), key=sum) - len(cover) // 2 - EDGE * 0.4
        self._noise = rng.normal(0, 2 / 255, (7, HEIGHT, WIDTH, 3)).astype(np.float32)

    def free_spot(self):
        while True:
            centre = self._rng.uniform((70, 60), (WIDTH - 110, HEIGHT - 80))
            if all(np.hypot(*(centre - other)) > EDGE * 1.5 for _, other in self.dice):
                return centre

    def place(self, *faces, at=()):
        """Put dice on these spots or on free ones, with no frames of their arrival."""
        for n, face in enumerate(faces):
            centre = np.array(at[n]) if at else self.free_spot()
            self.dice.append((self._sprite(face, (centre - MIDDLE) / 500), centre))
        return self

    def wait(self, seconds=0.8, hand=None):
        for _ in range(round(seconds * self.fps)):
            self._shoot(self.dice, hand)
        return self

    def throw(self, *faces, rest=0.8, at=(), knock=None, spin=0):
        """The dice tumble in from the left, and lie for so many seconds.

        They may knock the die numbered `knock` aside, and the last may spin on for some seconds.
        """
        lying = len(self.dice)
        thrown = self.place(*faces, at=at).dice[lying:]
        for left in (0.9, 0.55, 0.3, 0.1):
            if knock is not None and left == 0.1:
                self.dice[knock] = self.dice[knock][0], self.free_spot()
            tumbling = [(self._tumbling(), centre - (250 * left, 0)) for _, centre in thrown]
            self._shoot(self.dice[:lying] + tumbling)
        for _ in range(round(spin * self.fps)):
            wobble = self._rng.normal(0, 1.5, 2)
            self._shoot([*self.dice[:-1], (self._spinning(), self.dice[-1][1] + wobble)])
        return self.wait(rest)

    def slide(self, number, to=None, seconds=0.4, shown=False, onto=None):
        """A hand moves a die, hidden or `shown` at a fingertip, and may turn it `onto` a face."""
        sprite, start = self.dice[number]
        to = self.free_spot() if to is None else np.array(to)
        grip = self._fingertip if shown else self._palm
        self._move_hand(self._resting_place, start - grip)
        others = self.dice[:number] + self.dice[number + 1 :]
        for centre in self._path(start, to, seconds):
            self._shoot([*others, (sprite, centre)], centre - grip)
        self.dice[number] = self._sprite(onto, np.zeros(2)) if onto else sprite, to
        return self._move_hand(to - grip, self._resting_place)

    def take(self, *numbers):
        """The hand picks up these dice, one after another."""
        hand, taken = self._resting_place, [self.dice[number] for number in numbers]
        for die in taken:
            self._move_hand(hand, hand := die[1] - self._palm)
            self.dice = [other for other in self.dice if other is not die]
        return self._move_hand(hand, self._resting_place)

    def cover(self, number, seconds=0.6):
        hand = self.dice[number][1] - self._palm
        self._move_hand(self._resting_place, hand).wait(seconds, hand)
        return self._move_hand(hand, self._resting_place)

    def set_down(self, *faces):
        """The hand comes, and leaves these dice where it was, as a cup does."""
        spot = self.free_spot()
        self._move_hand(self._resting_place, spot - self._palm).wait(0.4, spot - self._palm)
        self.place(
            *faces, at=[spot + 1.4 * EDGE * np.array([n % 2, n // 2]) for n in range(len(faces))]
        )
        return self._move_hand(spot - self._palm, self._resting_place)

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

    @property
    def _resting_place(self):
        return (CORNER if self.hovering else OUTSIDE) - self._palm

    def _path(self, start, end, seconds):
        return np.linspace(start, end, max(round(seconds * self.fps), 1) + 1)[1:]

    def _move_hand(self, start, end):
        for hand in self._path(start, end, 0.4):
            self._shoot(self.dice, hand)
        return self

    def _sprite(self, face, lean):
        rotation = pose(-lean, self._rng.uniform(0, 6.3))
        return render_die(self._rng, STYLES[self._rng.integers(2)], LIGHT, face, rotation, EDGE)

    def _tumbling(self):
        return self._sprite(self._rng.integers(1, 7), self._rng.normal(0, 0.5, 2))

    def _spinning(self):
        """On a corner, and blurred by turning some way during the exposure."""
        first, face = self._rng.uniform(0, 6.3), self._rng.integers(1, 7)
        poses = [pose(0.9 * turn(a)[0], a) for a in first + np.linspace(0, 1.5, 5)]
        sprites = [render_die(self._rng, STYLES[0], LIGHT, face, at, EDGE) for at in poses]
        colour, cover = (
            np.mean(part, 0) for part in zip(*((s.colour, s.cover) for s in sprites), strict=True)
        )
        return replace(sprites[0], colour=colour, cover=cover)

    def _shoot(self, dice, hand=None, in_hand=()):
        picture = self._table.copy()
        if hand is None and self.hovering:
            hand = self._resting_place + self._rng.normal(0, 4, 2)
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
