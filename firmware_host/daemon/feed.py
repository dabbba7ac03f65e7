"""Turns a box's snapshots into events, each sent once, when the table is shown it.

A step is saved before it is shown, so its events are held back until the dice land and the
result is up. Whatever overtakes a step lets its events go first, so none is lost or out of order.
"""

from collections.abc import Callable
from typing import ClassVar

from firmware_host.daemon.box import Box
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.games.announcements import luck, opening, sequel, taking_back
from firmware_host.journal.state_files import StateFile
from firmware_host.outputs.events import TableEvent
from firmware_host.table.match import Step


class Unsent(StateFile, frozen=True, kw_only=True):
    """The events of a step that the box was stopped in the middle of showing."""

    file: ClassVar[str] = "unsent-events.json"

    seed: str = ""
    steps_taken: int = 0
    events: tuple[TableEvent, ...] = ()


class EventFeed:
    def __init__(self, box: Box) -> None:
        self.listeners: list[Callable[[TableEvent], None]] = []  # told by the loop
        self._files = box.journal.files
        self._seen: Snapshot | None = None
        self._on_landing: list[TableEvent] = []
        self._on_settling: list[TableEvent] = []
        box.watchers.append(self.watch)
        box.on_close(self._keep_unsent)

    def watch(self, snapshot: Snapshot) -> None:
        seen, self._seen, showing = self._seen, snapshot, snapshot.showing
        if showing is None:
            self._release()
            return
        if seen is None or seen.showing is None or seen.showing.setup is not showing.setup:
            self._release()
            self._take_up(snapshot)
        elif seen.game is not snapshot.game:
            self._follow(seen, snapshot)
        if not snapshot.unfolding:
            self._release()
        elif showing.has_landed:
            self._send(self._on_landing)

    def _take_up(self, snapshot: Snapshot) -> None:
        showing, steps = snapshot.showing, snapshot.recent
        assert showing is not None and snapshot.game is not None
        if not showing.is_resumed:
            self._send([*opening(steps[0].before if steps else snapshot.game)])
            self._hold(snapshot, list(steps))
        elif (unsent := self._files.recall(Unsent)) and unsent.seed == showing.setup.seed:
            self._files.keep(Unsent(), quietly=True)
            if unsent.steps_taken == showing.steps_taken:
                self._send([*unsent.events])

    def _follow(self, seen: Snapshot, snapshot: Snapshot) -> None:
        """Fix last roll takes back several steps and plays others, all at once."""
        assert seen.game is not None and snapshot.game is not None
        old, new = _numbered(seen), _numbered(snapshot)
        fork = _fork(old, new)
        played = [step for number, step in new.items() if number >= fork]
        if undone := [step for number, step in old.items() if number >= fork]:
            self._release()
            restored = played[0].before if played else snapshot.game
            self._send([*taking_back(seen.game, undone[0], restored)])
        self._hold(snapshot, played)

    def _hold(self, snapshot: Snapshot, steps: list[Step]) -> None:
        assert snapshot.entry is not None
        for step in steps:
            self._release()
            self._on_landing = [*luck(step)]
            self._on_settling = [*snapshot.entry.announcements().results(step), *sequel(step)]

    def _release(self) -> None:
        self._send(self._on_landing)
        self._send(self._on_settling)

    def _send(self, events: list[TableEvent]) -> None:
        for event in events:
            for listener in self.listeners:
                listener(event)
        events.clear()

    def _keep_unsent(self) -> None:
        events = (*self._on_landing, *self._on_settling)
        if events and self._seen and (showing := self._seen.showing):
            unsent = Unsent(seed=showing.setup.seed, steps_taken=showing.steps_taken, events=events)
            self._files.keep(unsent, quietly=True)


def _numbered(snapshot: Snapshot) -> dict[int, Step]:
    assert snapshot.showing is not None
    return dict(enumerate(snapshot.recent, snapshot.showing.steps_taken - len(snapshot.recent)))


def _fork(old: dict[int, Step], new: dict[int, Step]) -> int:
    """The number of the first step that is not the same in both."""
    number = max(min(old, default=0), min(new, default=0))
    while number in old and old[number] == new.get(number):
        number += 1
    return number
