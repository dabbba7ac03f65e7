"""The whole box, wired up: the table, its journal and its devices.

Any thread may `post`; everything else belongs to the one loop that calls `step`. The clock is
passed in, so the same box runs in real time (see service.py) or on a script's virtual clock.
"""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from math import inf
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random

from msgspec.structs import replace

from firmware_host.daemon.actuators import Actuators
from firmware_host.daemon.display import Display
from firmware_host.daemon.launch import Launch, dial_for
from firmware_host.daemon.notices import Notices
from firmware_host.daemon.preferences import Preferences
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.devices.systemd import Notifier
from firmware_host.errors import BadInput, GameFault
from firmware_host.games.registry import RulesByKind, blame, entry_of, faults
from firmware_host.journal.folder import UNUSED_SINCE_UPGRADE
from firmware_host.journal.journal import Journal
from firmware_host.journal.state_files import Calibration
from firmware_host.journal.tonight import LONG_PAUSE
from firmware_host.language import speak, tr
from firmware_host.readers.reader import Reader
from firmware_host.screen.render import render
from firmware_host.settings.schema import Settings
from firmware_host.table.config import TableConfig
from firmware_host.table.effects import (
    Adjustment,
    ChangeSetting,
    Effect,
    Forget,
    KeepCalibration,
    KeepFile,
    KeepPlayers,
    LoadGames,
    PowerOff,
    ReadDice,
    ReadPast,
    ResetSettings,
    Restore,
    Save,
    SwitchHotspot,
    TellTime,
    Then,
)
from firmware_host.table.inputs import Edge, Input
from firmware_host.table.match.match import Match
from firmware_host.table.match.throws import dice_in_play
from firmware_host.table.scene import Scene
from firmware_host.table.table import Table
from firmware_host.table.view import Page

log = logging.getLogger(__name__)

SAVE_RETRY = 5.0
SHORTEST_WAIT = 0.001  # rounding must not make the loop spin just short of a deadline

Request = Input | Effect | GameFault  # which another thread has met
WorthKeeping = Save | KeepCalibration | Forget | Restore | Adjustment
Reply = Callable[[BadInput | None], None]  # to a request: why it was refused, if it was


class Box:
    def __init__(self, launch: Launch, clock: Callable[[], float]) -> None:
        self.launch, self.clock = launch, clock
        self.watchers: list[Callable[[Snapshot], None]] = []  # told of each change, by the loop
        self.reader: Reader | None = None
        self.wake_at = inf
        self.snapshot: Snapshot
        self._inbox: SimpleQueue[tuple[float, Request | None, Reply | None]] = SimpleQueue()
        self.faults: deque[GameFault] = deque(maxlen=1)  # the latest slip in a game's file
        self._notices = Notices()
        self._retry_save_at = self._lock_at = inf
        self._expecting: object = None
        self._is_unused = True
        with ExitStack() as opened:
            self.journal = Journal(launch.state, clock)
            opened.callback(self.journal.close)
            speak(launch.settings.language)  # or a game in hand would be replayed twice
            saved = self.journal.open(RulesByKind(launch.settings))
            self.preferences = Preferences(launch.settings, self.journal.files)
            self.preferences.load_games([match.rules.name for match in saved])
            self.hardware = launch.open_hardware(self.settings, self._on_edge)
            opened.callback(self.hardware.close)
            self.display = Display(self.hardware.oled, self.settings.oled.rotation, clock)
            self._actuators = Actuators(self.hardware)
            button = self.hardware.button
            if launch.button_held or (button and button.is_down):
                self.preferences.is_unlocked, self._lock_at = True, clock() + LONG_PAUSE
            self.journal.on_progress = self._show_progress
            self.journal.catch_up()
            dial = dial_for(self.settings, self.journal.files.recall(Calibration))
            luck = Random(launch.seed)
            self.table = Table(self._table_config(), dial, saved, self.journal, luck, clock())
            self._begin()
            self._opened = opened.pop_all()

    @property
    def settings(self) -> Settings:
        """Those in force: the file's, with any changes made on the box."""
        return self.preferences.settings

    def use_reader(self, reader: Reader | None) -> None:
        self.reader, self._expecting = reader, None
        self.table.stage.reader_working = False if reader else None
        self._brief_reader()  # before its thread starts, or the first dice could be dropped

    def post(
        self, request: Request | None, at: float | None = None, reply: Reply | None = None
    ) -> None:
        """Queue what happened at this time, or just now. None only wakes the loop.

        The loop calls `reply` once the outcome is saved and in the snapshot.
        """
        self._inbox.put((self.clock() if at is None else at, request, reply))

    def begin_with(self, scene: Scene) -> None:
        """Open on this scene, in place of the home menu and any notices."""
        self._notices.clear()
        self.table.stage.open(scene)

    def step(self, *, patience: float | None = 0, draw: bool = True) -> None:
        """Wait up to `patience` for an input, catch up with the clock, save, and show."""
        with suppress(Empty):
            self._take(*self._inbox.get(timeout=patience))
        # The time is read before the queue, so that a release waiting there is never a hold.
        now = self.clock()
        while not self._inbox.empty():
            self._take(*self._inbox.get())
            now = self.clock()
        self._hosting(partial(self.table.advance, now))
        self._settle(draw=draw)

    def on_close(self, act: Callable[[], None]) -> None:
        """Do this when the box closes, while its journal is still open."""
        self._opened.callback(act)

    def close(self) -> None:
        self._opened.close()

    def _begin(self) -> None:
        for slip in faults(self.settings):
            self._notices.add(slip)
        if game := self.launch.new_game:
            self.preferences.load_games([game.name])
            self._reconfigure()
            self._hosting(partial(self.table.handle, game, self.clock()), passes=BadInput)
        for fault in self.hardware.faults:
            log.warning("%s", fault)
            if fault.part not in ("oled", "i2c"):  # nobody could see it to dismiss it
                is_mended = partial(self.hardware.is_mended, fault)
                self._notices.add_page(Page(fault.title, fault.advice), until=is_mended)

    def _show_progress(self, done: int, games: int) -> None:
        progress = tr("Updating {done} of {games}…", done=done, games=games)
        self.display.show_at_once(Page(tr("Saved games"), progress), self.settings)
        (systemd := Notifier.from_environment()).still_starting()
        systemd.ping()
        if not done:
            log.info("bringing the saved games up to date")

    def _on_edge(self, down: bool, at: float | None) -> None:
        self.post(Edge(down), at)

    def _take(self, at: float, request: Request | None, reply: Reply | None) -> None:
        def take() -> None:
            if isinstance(request, GameFault):
                raise request
            if isinstance(request, Effect):
                self.table.advance(at)
                self._carry_out_effects()
                self._carry_out(request)
            elif request is not None:
                self.table.handle(request, at)

        refusal = None
        try:
            self._hosting(take, passes=BadInput)
        except BadInput as error:
            refusal = error
        # Each move is shown, even if more inputs are already waiting.
        if reply or (self.table.stage.effects and not self._inbox.empty()):
            self._settle(draw=True)
        if reply:
            reply(refusal)
        elif refusal:
            log.warning("%s", refusal)

    def _hosting(self, work: Callable[[], None], passes: type[Exception] | tuple[()] = ()) -> bool:
        """Says whether the work was done. If a guest's slip stopped it, that game is put out."""
        try:
            work()
            return True
        except passes:
            raise
        except GameFault as slip:
            self._put_out(slip)
        except Exception as error:
            match = self.table.referee.match
            if not (match and (fault := blame(self.settings, match.rules.kind, error))):
                raise
            self._put_out(fault)
        return False

    def _put_out(self, fault: GameFault) -> None:
        self.faults.append(fault)
        self._notices.add(fault)
        self.table.put_out()

    def _settle(self, *, draw: bool) -> None:
        while not (
            self._hosting(self._carry_out_effects) and self._hosting(partial(self._show, draw))
        ):
            pass  # the game is off the table by now, so the next try does not meet it

    def _carry_out_effects(self) -> None:
        now, effects = self.table.stage.now, self.table.stage.effects
        if now >= self._lock_at:
            self._lock()
        while effects:
            try:
                self._carry_out(effects.pop(0))
            except BadInput as error:  # a page has just taken it off offer
                log.warning("not changed: %s", error)
        if self.journal.is_saving:
            self._retry_save_at = inf
        elif now >= self._retry_save_at or self._retry_save_at == inf:
            self.journal.catch_up()
            self._retry_save_at = now + SAVE_RETRY
        self.table.stage.is_saving = self.journal.is_saving
        for notice in self.journal.take_notices():
            self._notices.add(notice)
        self._notices.tell(self.table)
        self._brief_reader()

    def _carry_out(self, effect: Effect) -> None:
        if self._is_unused and isinstance(effect, WorthKeeping):
            self._is_unused = False
            self.journal.files.remove(Path(UNUSED_SINCE_UPGRADE))
        match effect:
            case Save(match):
                self.journal.save(match)
                if self.preferences.is_unlocked:
                    self._lock_at = self.table.stage.now + LONG_PAUSE
            case LoadGames(names) if self.preferences.load_games(names):
                self._reconfigure()
            case Then(happening):
                self.table.handle(happening, self.table.stage.now)
            case ReadDice() if self.reader:
                self.reader.read_now()
            case KeepCalibration(start, end):
                self.journal.files.keep(Calibration(start_pulse=start, end_pulse=end))
            case SwitchHotspot(on) if self.launch.switch_hotspot:
                self.launch.switch_hotspot(on)
            case PowerOff():
                self._power_off()
            case Forget():
                self._forget(effect)
            case Restore(folder):
                self._begin_again(self.journal.restore(folder))
            case TellTime(now):
                self.journal.tell_time(now)
            case ReadPast(take):
                take(self.journal.played(self.table.stage.config.kinds))
            case ChangeSetting() | ResetSettings() | KeepPlayers() | KeepFile():
                self.preferences.adjust(effect)
                self._reconfigure()
                self.table.wake()

    def _forget(self, wish: Forget) -> None:
        from firmware_host.table.menus.forget_menu import out_of_reach

        players = self.launch.settings.players
        try:
            self._begin_again(self.journal.forget(wish, players))
        except BadInput as refusal:
            self._notices.add_page(Page(tr("Forget"), str(refusal)))
            raise
        self._notices.add_page(Page(tr("Forgotten"), out_of_reach(wish, players)))

    def _begin_again(self, saved: list[Match]) -> None:
        """The state folder holds other files now."""
        was_unlocked = self.preferences.is_unlocked
        self.preferences = Preferences(self.launch.settings, self.journal.files)
        self.preferences.is_unlocked = was_unlocked
        self.preferences.load_games([match.rules.name for match in saved])
        self.table.stage.dial = dial_for(self.settings, self.journal.files.recall(Calibration))
        self.table.begin_again(self._table_config(), saved)

    def _reconfigure(self) -> None:
        self.table.configure(self._table_config())

    def _lock(self) -> None:
        """The hold at power-on lasts for one evening."""
        self.preferences.is_unlocked, self._lock_at = False, inf
        self._reconfigure()

    def _table_config(self) -> TableConfig:
        return replace(self.preferences.table_config(), phone_help=self.launch.phone_help)

    def _power_off(self) -> None:
        if not self.journal.is_saving:
            self.journal.catch_up()
        self.journal.end_evening()
        self._lock()
        if fault := self.hardware.power_off():
            log.error("%s", fault)
            self._notices.add_page(Page(fault.title, fault.advice))

    def _brief_reader(self) -> None:
        match = self.table.referee.match
        game = match.game if match and not match.is_the_boxs_turn else None
        if self.reader and game is not self._expecting:
            self._expecting = game
            dice, may_keep = dice_in_play(game) if game else (None, False)
            self.reader.expect(dice, may_keep=True) if may_keep else self.reader.expect(dice)

    def _show(self, draw: bool) -> None:
        stage, referee, now = self.table.stage, self.table.referee, self.table.stage.now
        view = self.table.view()
        steady_for = self._actuators.drive(view.outputs, stage.dial, now)
        if draw:
            match = referee.match
            entry = entry_of(self.settings, match.game.kind) if match else None
            frame = render(view, entry.draw if entry else None)
            steady_for = min(steady_for, frame.steady_for)
            self.snapshot = Snapshot(
                view=view,
                frame=frame,
                game=match.game if match else None,
                entry=entry,
                config=stage.config,
                settings=self.settings,
                at_stake={
                    offer.rules.name: (left.id, left.game)
                    for offer in stage.config.offers
                    if (left := referee.at_stake(offer.rules))
                },
                put_down=referee.put_down.id if referee.put_down else None,
                recent=tuple(match.recent) if match else (),
                unfolding=referee.reveal is not None and now < referee.reveal.ends,
                showing=referee.showing(),
                last_roll=match.last_roll.faces if match and match.last_roll else (),
                dial=stage.dial,
                led=self._actuators.led(now),
                led_lit=self.hardware.led.is_on,
                pointer=self._actuators.pointer(stage.dial),
                listens_at=self.table.listens_at() if stage.gestures.pressed_at is None else inf,
            )
            self.display.show(self.snapshot)
            for watcher in self.watchers:
                watcher(self.snapshot)
        changes_at = now + max(steady_for, SHORTEST_WAIT)
        self.wake_at = min(changes_at, self.table.deadline(), self._retry_save_at, self._lock_at)
