"""The whole box, wired up: the table, its journal and its devices.

Any thread may `post`; everything else belongs to the one loop that calls `step`. The clock is
passed in, so the same box runs in real time (see service.py) or on a script's virtual clock.
"""

import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from math import inf
from queue import Empty, SimpleQueue
from random import Random
from typing import Any

from firmware_host.daemon.actuators import Actuators
from firmware_host.daemon.display import Display
from firmware_host.daemon.launch import Launch, allowed_games, dial_for, house_for
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.games import GAMES
from firmware_host.journal.folder import set_aside
from firmware_host.journal.journal import Journal
from firmware_host.journal.keepsakes import Calibration
from firmware_host.readers.reader import Reader
from firmware_host.rules.prompts import Roll
from firmware_host.screen.render import render
from firmware_host.table.evening import Evening
from firmware_host.table.house import KeepCalibration, Order, PowerOff, ReadDice, Save
from firmware_host.table.inputs import Edge, Input
from firmware_host.table.scene import Scene
from firmware_host.table.table import Table
from firmware_host.table.view import Page

log = logging.getLogger(__name__)

SAVE_RETRY = 5.0
SHORTEST_WAIT = 0.001  # rounding must not make the loop spin just short of a deadline


class Box:
    def __init__(
        self, launch: Launch, clock: Callable[[], float], *, has_reader: bool = False
    ) -> None:
        self.launch, self.clock = launch, clock
        self.watchers: list[Callable[[Snapshot], None]] = []  # told of each change, by the loop
        self.reader: Reader | None = None
        self.wake_at = inf
        self.snapshot: Snapshot
        self._inbox: SimpleQueue[tuple[float, Input | None]] = SimpleQueue()
        self._screens = {entry.rules.kind: entry.screens for entry in GAMES}
        self._notices: list[Page] = []
        self._retry_save_at = inf
        self._expecting: object = None
        with ExitStack() as opened:
            self.journal = Journal(launch.state)
            opened.callback(self.journal.close)
            saved = self.journal.open({entry.rules.kind: entry.rules for entry in GAMES})
            self.hardware = launch.open_hardware(launch.settings, self._on_edge)
            opened.callback(self.hardware.close)
            self.display = Display(self.hardware.oled, clock)
            self._actuators = Actuators(self.hardware)
            button = self.hardware.button
            held = launch.button_held or (button is not None and button.is_down)
            games = allowed_games(launch.settings, unlocked=held)
            dial = dial_for(launch.settings, self._recall_calibration())
            house = house_for(launch, games, dial, has_reader=has_reader)
            kinds = {entry.rules.kind for entry in games}
            saved = [match for match in saved if match.game.kind in kinds]
            self.table = Table(Evening(house, saved, Random(launch.seed), clock()))
            self._begin()
            self._opened = opened.pop_all()

    @property
    def bench(self) -> Any:
        """The outside of a box on mock pins."""
        return self.hardware.mock

    def post(self, happening: Input | None, at: float | None = None) -> None:
        """Queue an input that happened at this time, or just now. None only wakes the loop."""
        self._inbox.put((self.clock() if at is None else at, happening))

    def begin_with(self, scene: Scene) -> None:
        """Open on this scene, in place of the home menu and any notices."""
        self._notices.clear()
        self.table.evening.open(scene)

    def step(self, *, patience: float | None = 0, draw: bool = True) -> None:
        """Wait up to `patience` for an input, catch up with the clock, save, and show."""
        with suppress(Empty):
            self._take(*self._inbox.get(timeout=patience))
        # The time is read before the queue, so that a release waiting there is never a hold.
        now = self.clock()
        while not self._inbox.empty():
            self._take(*self._inbox.get())
            now = self.clock()
        self.table.advance(now)
        self._obey()
        self._show(draw=draw)

    def close(self) -> None:
        self._opened.close()

    def _begin(self) -> None:
        if self.launch.new_game:
            self.table.handle(self.launch.new_game, self.clock())
        for fault in self.hardware.faults:
            log.warning("%s", fault)
            if fault.part not in ("oled", "i2c"):  # nobody could see it to dismiss it
                self._notices.append(Page(fault.title, fault.advice))

    def _on_edge(self, down: bool, at: float | None) -> None:
        self.post(Edge(down), at)

    def _take(self, at: float, happening: Input | None) -> None:
        if happening is not None:
            self.table.handle(happening, at)
        # Each move is shown, even if more inputs are already waiting.
        if not self._inbox.empty() and self._obey():
            self._show(draw=True)

    def _obey(self) -> bool:
        orders = self.table.take_orders()
        for order in orders:
            self._carry_out(order)
        now = self.table.evening.now
        if self.journal.is_saving:
            self._retry_save_at = inf
        elif now >= self._retry_save_at or self._retry_save_at == inf:
            self.journal.catch_up()
            self._retry_save_at = now + SAVE_RETRY
        self.table.evening.is_saving = self.journal.is_saving
        while self.journal.notices:
            log.warning("saved games: %s", self.journal.notices[0])
            self._notices.append(Page("Saved games", self.journal.notices.pop(0)))
        if self._notices:
            self.table.evening.tell(self._notices)
            self.table.wake()
            self._notices = []
        self._brief_reader()
        return bool(orders)

    def _carry_out(self, order: Order) -> None:
        match order:
            case Save(match):
                self.journal.save(match)
            case ReadDice() if self.reader:
                self.reader.read_now()
            case KeepCalibration(start, end) if self.launch.state:
                try:
                    Calibration(start_pulse=start, end_pulse=end).keep(self.launch.state)
                except OSError as error:
                    trouble = f"{error.strerror}. The new ends last until the box is switched off."
                    self._notices.append(Page("Not saved", trouble))
            case PowerOff():
                self._power_off()

    def _power_off(self) -> None:
        if not self.journal.is_saving:
            self.journal.catch_up()
        if fault := self.hardware.power_off():
            log.error("%s", fault)
            self._notices.append(Page(fault.title, fault.advice))

    def _brief_reader(self) -> None:
        match = self.table.evening.match
        game = match.game if match else None
        if self.reader and game is not self._expecting:
            self._expecting, prompt = game, game.prompt() if game else None
            self.reader.expect(prompt.dice if isinstance(prompt, Roll) else None)

    def _show(self, *, draw: bool) -> None:
        evening, now = self.table.evening, self.table.evening.now
        view = self.table.view()
        steady_for = self._actuators.drive(view.outputs, evening.dial, now)
        if draw:
            match, frame = evening.match, render(view, self._screens)
            steady_for = min(steady_for, frame.steady_for)
            self.snapshot = Snapshot(
                view=view,
                frame=frame,
                game=match.game if match else None,
                recent=tuple(match.recent) if match else (),
                unfolding=evening.show is not None and now < evening.show.ends,
                last_roll=match.last_roll.faces if match and match.last_roll else (),
                dial=evening.dial,
                led=self._actuators.led(now),
                led_lit=self.hardware.led.is_on,
                pointer=self._actuators.pointer(evening.dial),
                listens_at=self.table.listens_at() if evening.gestures.pressed_at is None else inf,
            )
            self.display.show(self.snapshot)
            for watcher in self.watchers:
                watcher(self.snapshot)
        changes_at = now + max(steady_for, SHORTEST_WAIT)
        self.wake_at = min(changes_at, self.table.deadline(), self._retry_save_at)

    def _recall_calibration(self) -> Calibration | None:
        if (folder := self.launch.state) is None:
            return None
        try:
            return Calibration.recall(folder)
        except (OSError, ValueError) as error:
            log.warning("%s cannot be used: %s", folder / Calibration.file, error)
            if isinstance(error, ValueError):
                with suppress(OSError):
                    set_aside(folder / Calibration.file, "damaged")
            self._notices.append(
                Page("Pointer", "Its calibration was unreadable. Calibrate again.")
            )
            return None
