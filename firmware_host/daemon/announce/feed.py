"""Turns what the referee tells into events, each sent once, when the table is shown it.

A step is saved before it is shown, so its events are held back until the dice land and the
result is up. Whatever overtakes a step lets its events go first, so none is lost or out of order.
"""

from collections.abc import Callable
from typing import ClassVar

from firmware_host.daemon.box import Box
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.games.door.announcements import (
    GameAnnouncements,
    luck,
    opening,
    sequel,
    taking_back,
)
from firmware_host.games.registry import entry_of
from firmware_host.journal.contents import UNSENT
from firmware_host.journal.state_files import StateFile
from firmware_host.outputs.events import TableEvent
from firmware_host.table.match.happenings import Begun, Happening, Step, TakenBack, TakenUp


class Unsent(StateFile, frozen=True, kw_only=True):
    """The events of a step that the box was stopped in the middle of showing."""

    file: ClassVar[str] = UNSENT

    seed: str = ""
    steps_taken: int = 0
    events: tuple[TableEvent, ...] = ()


class EventFeed:
    def __init__(self, box: Box) -> None:
        self.listeners: list[Callable[[TableEvent], None]] = []  # told by the loop
        self._box, self._files = box, box.journal.files
        self._on_landing: list[TableEvent] = []
        self._on_settling: list[TableEvent] = []
        box.watchers.append(self.watch)
        box.on_close(self._keep_unsent)

    def watch(self, snapshot: Snapshot) -> None:
        happenings = self._box.table.referee.happenings
        while happenings:
            self._release()
            self._hear(happenings.popleft())
        if not snapshot.unfolding:
            self._release()
        elif snapshot.showing and snapshot.showing.has_landed:
            self._send(self._on_landing)

    def _hear(self, happening: Happening) -> None:
        match happening:
            case Begun(game):
                self._send([*opening(game)])
            case TakenUp(seed, steps_taken):
                if (unsent := self._files.recall(Unsent)) and unsent.seed == seed:
                    self._files.keep(Unsent(), quietly=True)
                    self._send([*unsent.events] if unsent.steps_taken == steps_taken else [])
            case TakenBack(told, undone, restored):
                self._send([*taking_back(told, undone, restored)])
            case Step() as step:
                entry = entry_of(self._box.settings, step.after.kind)
                results = entry.part(GameAnnouncements).results(step)
                self._on_landing, self._on_settling = [*luck(step)], [*results, *sequel(step)]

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
        if events and (showing := self._box.snapshot.showing):
            unsent = Unsent(seed=showing.seed, steps_taken=showing.steps_taken, events=events)
            self._files.keep(unsent, quietly=True)
