"""Which evening it is, on a Pi whose clock may stand still while it is off, or jump at any time.

An evening ends with Off or a long pause. While the box runs, the pause is timed by a steady clock.
Across a restart only the wall clock can tell, and one that shows no pause ends nothing until it
is put right.
"""

import os
from collections.abc import Callable
from typing import ClassVar

from firmware_host.journal.rows import Stamp
from firmware_host.journal.state_files import StateFile, StateFiles
from firmware_host.journal.wall_clock import WallClock

LONG_PAUSE = 6 * 3600


class EndedEvening(StateFile, frozen=True, kw_only=True):
    file: ClassVar[str] = "evening.json"

    evening: str


class Tonight:
    def __init__(self, files: StateFiles, clock: Callable[[], float], wall: WallClock) -> None:
        self.before_restart: Stamp | None = None
        self._files, self._clock, self._wall = files, clock, wall
        self._evening = _new_evening()
        self._played_at: float | None = None
        self._first_played_at = 0.0

    def evening(self) -> str:
        if self._played_at is not None:
            if self._clock() - self._played_at > LONG_PAUSE:
                self._begin_another()
        elif (last := self.before_restart) and self._wall.now() - last.at <= LONG_PAUSE:
            ended = self._files.peek(EndedEvening)
            if ended is None or ended.evening != last.evening:
                return last.evening
        return self._evening

    def note_play(self) -> str:
        self._evening = self.evening()
        if self._played_at is None:
            self._first_played_at = self._clock()
        self._played_at = self._clock()
        return self._evening

    def reconsider(self) -> dict[str | None, str]:
        """Once the wall clock is right. If the last evening was carried on wrongly, by both ids."""
        if (last := self.before_restart) is None or self._evening != last.evening:
            return {}
        if self._wall.now() - (self._clock() - self._first_played_at) - last.at <= LONG_PAUSE:
            return {}
        self._evening, self.before_restart = _new_evening(), None
        return {last.evening: self._evening}

    def end(self) -> None:
        self._files.keep(EndedEvening(evening=self.evening()), quietly=True)
        self._begin_another()

    def _begin_another(self) -> None:
        self._evening, self._played_at, self.before_restart = _new_evening(), None, None


def _new_evening() -> str:
    return os.urandom(4).hex()
