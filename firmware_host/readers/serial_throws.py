"""Which of a serial device's lines reach the table, and as which throws. No I/O, no clock."""

from firmware_host.readers.serial_lines import Faces

STALE_SECONDS = 5.0  # between one die's line and the next
BURST = 60
THROWS_PER_SECOND = 60
QUIET_SECONDS = 0.25  # ends a flood


class FloodGate:
    """A leaky bucket that refused throws fill too, so that it stays shut while a flood lasts."""

    def __init__(self) -> None:
        self._level = 0.0
        self._at = float("-inf")

    def admits(self, now: float, *, weight: int = 1) -> bool:
        drained = max(0.0, self._level - (now - self._at) * THROWS_PER_SECOND)
        self._level = min(drained + weight, BURST + QUIET_SECONDS * THROWS_PER_SECOND)
        self._at = now
        return self._level <= BURST


class Throws:
    def __init__(self, *, one_die_per_line: bool) -> None:
        self._one_die_per_line = one_die_per_line
        self._expected: int | None = None
        self._answered = False
        self._collected: Faces = ()
        self._collected_at = 0.0
        # Apart, so that a flood of useless lines cannot shut out the awaited throw.
        self._awaited_gate = FloodGate()
        self._other_gate = FloodGate()

    def expect(self, dice: int | None) -> None:
        self._expected, self._answered, self._collected = dice, False, ()

    def add(self, faces: Faces, now: float) -> Faces | None:
        """The throw to report, if this line completes one."""
        earlier = self.take_unfinished(now)
        if self._one_die_per_line and len(faces) == 1:
            faces = earlier + faces
            if len(faces) < (self._expected or 0):
                self._collected, self._collected_at = faces, now
                return None
        if len(faces) != self._expected:
            return faces if self._other_gate.admits(now) else None
        # One answer to each question is no flood, however fast the questions come.
        admitted = self._awaited_gate.admits(now, weight=int(self._answered))
        self._answered = True
        return faces if admitted else None

    def take_unfinished(self, now: float) -> Faces:
        """Start afresh, giving up the dice of a half-collected throw unless they are stale."""
        collected, self._collected = self._collected, ()
        return collected if now - self._collected_at <= STALE_SECONDS else ()
