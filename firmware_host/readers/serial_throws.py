"""What a serial device's lines tell the table. No I/O, no clock."""

from collections import deque

from firmware_host.readers.serial_lines import Faces
from firmware_host.table.inputs import Collected, Garbled, ReaderNews, Reading

THROWS_PER_SECOND = 60
GARBLED_PER_SECOND = 4
QUIET_SECONDS = 0.25  # ends a flood
GARBLED_LENGTH = 40


class FloodGate:
    """Admits so many a second. Those refused count too, so it stays shut while a flood lasts."""

    def __init__(self, per_second: int) -> None:
        self._times: deque[float] = deque(maxlen=per_second + 1)

    def is_shut(self, now: float) -> bool:
        times = self._times
        too_many = len(times) == times.maxlen and times[-1] - times[0] < 1
        return too_many and now - times[-1] < QUIET_SECONDS

    def admits(self, now: float) -> bool:
        if self._times and self.is_shut(self._times[-1]) and not self.is_shut(now):
            self._times.clear()
        self._times.append(now)
        return not self.is_shut(now)


class Throws:
    """Each method returns what to report, if anything."""

    def __init__(self, *, one_die_per_line: bool) -> None:
        self._one_die_per_line = one_die_per_line
        self._expected: int | None = None
        self._may_keep = False
        self._collected: Faces = ()
        self._shown: Faces = ()
        # Apart, so that a flood of useless lines cannot shut out the awaited throw.
        self._awaited_gate = FloodGate(THROWS_PER_SECOND)
        self._other_gate = FloodGate(THROWS_PER_SECOND)
        self._garbled_gate = FloodGate(GARBLED_PER_SECOND)

    def expect(self, dice: int | None, *, may_keep: bool = False) -> ReaderNews | None:
        """One die to a line cannot say that a short throw is over, so that still takes a tap."""
        self._expected, self._may_keep = dice, may_keep
        return self.give_up()

    def add(self, faces: Faces, now: float) -> ReaderNews | None:
        if self._one_die_per_line and len(faces) == 1:
            faces = self._collected + faces
            if len(faces) < (self._expected or 0):
                self._collected = faces
                # Shown only between floods, of which each single die could be a part.
                return None if self._flooded(now) else self._show(faces)
        some_kept = self._may_keep and len(faces) < (self._expected or 0)
        awaited = some_kept or len(faces) == self._expected
        gate = self._awaited_gate if awaited else self._other_gate
        return self._finish(faces) if gate.admits(now) else self.give_up()

    def garble(self, line: bytes, now: float) -> ReaderNews | None:
        text = line.decode(errors="replace").strip()[:GARBLED_LENGTH]
        if not text or not self._garbled_gate.admits(now):
            return None
        return Garbled("".join(letter if letter.isprintable() else "?" for letter in text))

    def take_unfinished(self) -> ReaderNews | None:
        return self._finish(self._collected) if self._collected else None

    def give_up(self) -> ReaderNews | None:
        self._collected = ()
        return self._show(()) if self._shown else None

    def _flooded(self, now: float) -> bool:
        return self._awaited_gate.is_shut(now) or self._other_gate.is_shut(now)

    def _show(self, faces: Faces) -> Collected:
        self._shown = faces
        return Collected(faces)

    def _finish(self, faces: Faces) -> Reading:
        self._collected = self._shown = ()
        return Reading(faces)
