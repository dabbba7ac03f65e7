"""The prompts that are answered from a list: picking a player, choosing, and keeping dice.

A hold picks as the button comes up, since keeping it down for longer opens the menu instead.
"""

from functools import partial
from math import inf

from firmware_host.language import tr
from firmware_host.rules.answers import Chose, Picked
from firmware_host.rules.prompts import Choose, Pick
from firmware_host.table.match.referee import Referee
from firmware_host.table.scene import HOLD_TO_PICK, Action, Choice, Menu
from firmware_host.table.scenes.in_play import InPlay
from firmware_host.table.stage import Stage
from firmware_host.table.view import Awaiting, Captions, Choices

LONG_HOLD = 3.0


class Question(InPlay):
    awaiting: Awaiting = "pick"
    hold_seconds = HOLD_TO_PICK
    quiet_needed = 0.0
    hint_time = 4.0  # since it hides the list

    def __init__(self, stage: Stage, referee: Referee, open_menu: Action) -> None:
        super().__init__(stage, referee, open_menu)
        self._held_at: float | None = None
        self._may_pick = False
        self.list = Menu("", ())

    def offer(self, title: str, entries: list[Choice], selected: int = 0) -> None:
        self.list = Menu(title, [*entries, Choice("menu", tr("Menu"), self.open_menu)], selected)

    def choices(self) -> Choices:
        return self.list.choices()

    def own_captions(self) -> Captions:
        if self._held_at is None or not self._may_pick:
            return self.list.captions(self.stage.now)
        return Captions(tr("pick"), tr("menu"), is_held=True)

    def longer_hold(self, now: float) -> float:
        return 0.0 if self._held_at is None else (now - self._held_at) / (LONG_HOLD - HOLD_TO_PICK)

    def press(self, now: float) -> None:
        super().press(now)
        self._may_pick = True

    def refuse(self, now: float) -> None:
        super().refuse(now)
        self._may_pick = False

    def tap(self, now: float) -> None:
        self.list.tap(now)

    def hold(self, now: float) -> None:
        self._held_at = now

    def release(self) -> None:
        was_held, self._held_at = self._held_at is not None, None
        if was_held and self._may_pick:
            self.list.choose(self.list.selected)

    def cancel(self) -> None:
        self._held_at = None

    def choose(self, which: int | str) -> None:
        if self.stage.now >= self.reveal.ends:
            self.list.choose(which)

    def deadline(self, pressed: bool) -> float:
        return inf if self._held_at is None else self._held_at + LONG_HOLD - HOLD_TO_PICK

    def expire(self, now: float) -> None:
        self.open_menu()


class Choosing(Question):
    def __init__(
        self, stage: Stage, referee: Referee, open_menu: Action, prompt: Pick | Choose
    ) -> None:
        super().__init__(stage, referee, open_menu)
        answer, names = referee.answer, self.match.game.seats.names
        if isinstance(prompt, Choose):
            entries = [
                Choice(id, label, partial(answer, Chose(id)), prompt.details.get(id, ""))
                for id, label in prompt.labels.items()
            ]
        else:
            entries = [
                Choice(f"seat {s + 1}", names[s], partial(answer, Picked(s))) for s in prompt.among
            ]
            entries += [Choice("tie", tr("Tie"), partial(answer, Picked(None)))] * prompt.may_tie
        self.offer(prompt.question, entries)
