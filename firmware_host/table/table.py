"""The table as the daemon sees it: inputs and the time go in; a View and effects come out.

Each input carries the time at which it happened, and timers that fell due before it run first.
So a loop that was held up, by a slow disk say, reaches the same state as one that was not.
"""

from collections.abc import Sequence
from functools import partial
from math import inf
from random import Random

from firmware_host.errors import BadInput, GameFault
from firmware_host.language import tr
from firmware_host.rules.answers import FACES, check_faces
from firmware_host.rules.game import dashed
from firmware_host.table.config import TableConfig
from firmware_host.table.dial import Dial
from firmware_host.table.effects import Then
from firmware_host.table.inputs import (
    ChangePeople,
    Collected,
    Edge,
    Garbled,
    Input,
    InScene,
    KeptFaces,
    Meant,
    NewGame,
    ReaderLink,
    Reading,
    Resume,
    Thrown,
    Touched,
    Typed,
)
from firmware_host.table.match.match import Match
from firmware_host.table.match.past import PastGames
from firmware_host.table.match.referee import Referee
from firmware_host.table.match.reveal import Outputs
from firmware_host.table.menus import first_menu, starting
from firmware_host.table.scene import Scene
from firmware_host.table.stage import Stage
from firmware_host.table.view import Brightness, Mark, Page, View

HOLD_BAR_AFTER = 0.25  # a tap is over by then, and shows no bar
PASSING_TIME = 5.0


class Table:
    def __init__(
        self,
        config: TableConfig,
        dial: Dial,
        saved: Sequence[Match],
        past: PastGames,
        seeds: Random,
        now: float,
    ) -> None:
        self.stage = Stage(config, dial, now, self._usual_scene)
        self._gestures, self._past, self._seeds = self.stage.gestures, past, seeds
        self._active_at = now
        self.begin_again(config, saved)

    def begin_again(self, config: TableConfig, saved: Sequence[Match]) -> None:
        """At the first menu, with these games in hand."""
        self.stage.config = config
        self.referee = Referee(self.stage, saved, self._past, self._seeds)
        self.referee.follow_config()
        self.stage.carry_on()

    def handle(self, happening: Input, at: float) -> None:
        self.advance(at)
        stage = self.stage
        match happening:
            case Edge(down):
                self._edge(down, at)
            case Meant() | Touched() | KeptFaces() | Typed() | Thrown():
                if happening.scene != stage.scene_number:
                    raise BadInput(tr("The box had moved on, so that did nothing."))
                if self._gestures.pressed_at is not None:
                    raise BadInput(tr("The box's own button is down. Try again."))
                self._do_at_once(happening)
            case ChangePeople():
                from firmware_host.table.menus.players_menu import Players

                Players(stage, self.referee).change(happening)
            case ReaderLink(working):
                stage.reader_working = working
            case NewGame():
                starting.start(stage, self.referee, happening)
                self.wake()
            case Resume(id):
                self.referee.take_up(id)
                self.wake()
            case Reading(faces) | Collected(faces) if not set(faces) <= set(FACES):
                stage.scene.hear(Garbled(dashed(faces)))
            case _:
                if stage.scene.hear(happening):
                    self.wake()

    def advance(self, now: float) -> None:
        stage = self.stage
        while (due := min(self._gesture_due(), self._scene_due())) <= now:
            stage.now = max(stage.now, due)
            if due != self._gesture_due():
                stage.scene.expire(stage.now)
            elif (gesture := self._gestures.expire()) == "tap":
                stage.scene.tap(stage.now)
            elif gesture == "hold":
                stage.scene.hold(stage.now)
            elif gesture == "spike":
                stage.scene.cancel()
        stage.now = max(stage.now, now)

    def deadline(self) -> float:
        """When something will next happen by itself, apart from animation."""
        now = self.stage.now
        changes = (self._dims_at(), self._blanks_at(), self.stage.scene.changes_at(now))
        return min(self._gesture_due(), self._scene_due(), *(at for at in changes if at > now))

    def listens_at(self) -> float:
        """When a new press would first be heeded."""
        return self.stage.scene.listens_at()

    def skip_rest(self) -> bool:
        """Drop the guard against slips, and say whether there was one.

        A script's taps are meant. Were it to wait, its reminders would fall on other lines.
        """
        return self.stage.scene.drop_guard()

    def configure(self, config: TableConfig) -> None:
        stage, before = self.stage, self.stage.scene.choices()
        stage.config = config
        self.referee.follow_config()
        stage.scene.refresh()
        after = stage.scene.choices()
        if before and after and [o.id for o in before.options] != [o.id for o in after.options]:
            stage.scene_number += 1

    def put_out(self) -> None:
        """Go to the first menu after a slip in a game's file. The game stays in hand."""
        self.stage.effects[:] = [it for it in self.stage.effects if not isinstance(it, Then)]
        self.referee.happenings.clear()
        try:
            self.referee.leave()
        except GameFault:  # even the menu's word of it
            self.referee.matches.popitem()
            self.put_out()

    def tell(self, notices: Sequence[Page], *, in_passing: bool = False) -> None:
        """Those told in passing need no press."""
        stage = self.stage
        stage.tell(notices)
        if in_passing:
            stage.scene.is_passing = True
            stage.scene.lapse = stage.now + PASSING_TIME * len(notices), stage.carry_on
        self.wake()

    def wake(self) -> None:
        self._active_at, self.stage.switched_off = self.stage.now, False

    def view(self) -> View:
        stage, reveal, gestures = self.stage, self.referee.reveal, self._gestures
        scene, now, brightness = stage.scene, stage.now, self._brightness()
        pressed_at = gestures.pressed_at if gestures.may_hold else None
        held = 0.0 if pressed_at is None else now - pressed_at - HOLD_BAR_AFTER
        hold_progress = min(max(held / (scene.hold_seconds - HOLD_BAR_AFTER), 0), 1)
        outputs = scene.outputs(now) or (reveal and reveal.outputs(now))
        marks: dict[Mark, bool] = {
            "not_saving": not stage.is_saving,
            "no_reader": stage.reader_working is False,
        }
        return View(
            picture=scene.picture(now, pressed_at if gestures.may_tap else None),
            captions=scene.captions(now),
            awaiting=scene.awaiting,
            choices=scene.choices(),
            outputs=outputs if outputs and brightness != "off" else Outputs(),
            age=max(now - max(stage.shown_at, reveal.ends if reveal else -inf), 0),
            pressed=pressed_at is not None,
            hold_progress=hold_progress or scene.longer_hold(now),
            marks=tuple(mark for mark, applies in marks.items() if applies),
            brightness=brightness,
            secret=scene.secret,
            scene=stage.scene_number,
        )

    def _usual_scene(self) -> Scene:
        stage, referee = self.stage, self.referee
        if referee.match is None:
            return first_menu.menu(stage, referee)
        from firmware_host.table.menus import game_menu  # which the first frame does not need
        from firmware_host.table.scenes import play  # which the first frame does not need

        return play.scene_for(stage, referee, partial(game_menu.open_menu, stage, referee))

    def _edge(self, down: bool, at: float) -> None:
        if self._gestures.edge(down, at):
            was_dark, scene = self._brightness() == "off", self.stage.scene
            if not self._press():
                self._gestures.spend()
                self._gestures.may_hold = scene.always_heeds_hold and not was_dark
        elif not down:
            self.stage.scene.release()

    def _press(self) -> bool:
        """Says whether the press is heeded."""
        scene, now = self.stage.scene, self.stage.now
        was_dark = self._brightness() == "off"
        self.wake()
        if was_dark:
            return False
        if now < scene.listens_at():
            scene.refuse(now)
            return False
        scene.press(now)
        return True

    def _do_at_once(self, wish: InScene) -> None:
        scene, now = self.stage.scene, self.stage.now
        if isinstance(wish, Touched):
            scene.choose(wish.which)
        elif isinstance(wish, KeptFaces):
            scene.keep(wish.faces)
        elif isinstance(wish, Typed):
            scene.type(wish.text)
        elif isinstance(wish, Thrown):
            check_faces(wish.faces)
            if not scene.hear(Reading(wish.faces, typed=True)):
                raise BadInput(tr("The box is not waiting for dice."))
        else:
            is_heeded = self._press() and self.stage.scene is scene
            if wish.gesture == "tap" and is_heeded:
                scene.tap(now)
            elif wish.gesture == "hold" and (is_heeded or scene.always_heeds_hold):
                scene.hold(now)
                scene.release()
        self._active_at, self._gestures.released_at = now, now
        self.stage.switched_off = False

    def _gesture_due(self) -> float:
        return self._gestures.deadline(self.stage.scene.hold_seconds)

    def _scene_due(self) -> float:
        return self.stage.scene.deadline(pressed=self._gestures.may_hold)

    def _dims_at(self) -> float:
        return self._active_at + (self.stage.config.dim_after or inf)

    def _blanks_at(self) -> float:
        return self._active_at + (self.stage.config.blank_after or inf)

    def _brightness(self) -> Brightness:
        if self.stage.switched_off or self.stage.now >= self._blanks_at():
            return "off"
        return "dim" if self.stage.now >= self._dims_at() else "full"
