"""How a result that is already decided and saved unfolds on the pointer, the LED and the buzzer."""

from bisect import bisect_right
from math import inf

from msgspec import Struct

from firmware_host.rules.answers import Flipped, Rolled, Spun, Timed
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Over
from firmware_host.table.dial import Dial
from firmware_host.table.match.match import Match

FRAME = 1 / 30
DICE_LAND = 0.4
COIN_LANDS = 2.0
BLINK = 0.5  # on for this long, then off for as long
LAST_LOOK = 1.5  # at the winning move, before the winner takes the screen

# Seconds at which an output switches: on at the first, off at the second, and so on.
FLICKER = (0, 0.06, 0.12, 0.18, 0.25, 0.33, 0.42, 0.52, 0.64, 0.78, 0.94, 1.12, 1.3, 1.5)
TICK = (0, 0.04)
TIME_UP = (0, 0.6)
FANFARE = (0, 0.1, 0.18, 0.28, 0.36, 0.46, 0.6, 1.1)


class Outputs(Struct, frozen=True):
    pulse: float | None = None  # None leaves the pointer where it is
    led: bool = False
    blinking: bool = False
    buzzer: bool = False
    testing_voice: bool = False
    calibrating: bool = False  # only then may the pointer pass its calibrated ends
    steady_for: float = inf  # seconds until any of these changes


def switched(times: tuple[float, ...], age: float) -> tuple[bool, float]:
    """Whether an output is on, and for how long it stays as it is."""
    passed = bisect_right(times, age)
    return passed % 2 == 1, times[passed] - age if passed < len(times) else inf


def blinked(age: float) -> tuple[bool, float]:
    return age % (2 * BLINK) < BLINK, BLINK - age % BLINK


class Reveal:
    """The unfolding of a match's latest step, which was taken at `began`."""

    def __init__(self, match: Match, dial: Dial, began: float) -> None:
        self.game, self.step, self.began = match.game, match.step, began
        self.answer = self.step.answer if self.step else None
        self.sweep = None
        self._dial = dial
        if self.step and isinstance(self.answer, Spun):
            players = len(self.game.seats)
            self.sweep = dial.sweep(seat_up(self.step.before), self.answer.seat, players)
        landings: dict[type, float] = {Rolled: DICE_LAND, Flipped: COIN_LANDS}
        self.lands = self.sweep.seconds if self.sweep else landings.get(type(self.answer), 0.0)
        self.seconds = self.lands + sum(event.dwell() for event in self.game.news)
        self._beeps: tuple[float, ...] = TIME_UP if isinstance(self.answer, Timed) else ()
        if self.lands:
            self._beeps = tuple(self.lands + time for time in TICK)
        if match.is_over:
            self.seconds += LAST_LOOK if self.game.news else 0
            self._beeps += tuple(self.seconds + time for time in FANFARE)

    @property
    def ends(self) -> float:
        return self.began + self.seconds

    def angle(self, age: float) -> float:
        if self.sweep:
            return self.sweep.angle(age)
        game = self.step.before if self.step and age < self.seconds else self.game
        return self._dial.angle(seat_up(game), len(game.seats))

    def outputs(self, now: float) -> Outputs:
        age = now - self.began
        led, led_steady = self._led(age)
        buzzer, buzzer_steady = switched(self._beeps, age)
        pointer_steady = self.seconds - age if age < self.seconds else inf
        if self.sweep and age < self.lands:
            pointer_steady = FRAME
        return Outputs(
            pulse=self._dial.pulse(self.angle(age)),
            led=led,
            blinking=self.answer == Flipped(heads=False) and age >= self.lands,
            buzzer=buzzer,
            steady_for=min(led_steady, buzzer_steady, pointer_steady),
        )

    def _led(self, age: float) -> tuple[bool, float]:
        if not isinstance(self.answer, Flipped):
            return False, inf
        if self.answer.heads or age < COIN_LANDS:
            return switched((*FLICKER, COIN_LANDS), age)
        return blinked(age - COIN_LANDS)


def seat_up(game: Game) -> int:
    """The player who is waited on, or else the first winner."""
    prompt = game.prompt()
    return next(iter(prompt.winners), 0) if isinstance(prompt, Over) else prompt.seat
