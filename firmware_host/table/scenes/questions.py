"""The prompts that are answered from a list: picking a player, choosing, and keeping dice.

A hold picks as the button comes up, since keeping it down for longer opens the menu instead.
"""

from functools import partial
from math import inf

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.rules.answers import Chose, Kept, Picked, Reply
from firmware_host.rules.prompts import Choose, Keep, Pick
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

    def __init__(
        self, stage: Stage, referee: Referee, open_menu: Action, prompt: Pick | Choose | Keep
    ) -> None:
        super().__init__(stage, referee, open_menu)
        self._prompt = prompt
        self._kept: set[int] = set()
        self._held_at: float | None = None
        self._may_pick = False
        self._list = self._make_list()

    def choices(self) -> Choices:
        return self._list.choices()

    def own_captions(self) -> Captions:
        if self._held_at is None or not self._may_pick:
            return self._list.captions(self.stage.now)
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
        self._list.tap(now)

    def hold(self, now: float) -> None:
        self._held_at = now

    def release(self) -> None:
        was_held, self._held_at = self._held_at is not None, None
        if was_held and self._may_pick:
            self._list.choose(self._list.selected)

    def cancel(self) -> None:
        self._held_at = None

    def choose(self, index: int) -> None:
        if self.stage.now >= self.reveal.ends:
            self._list.choose(index)

    def deadline(self, pressed: bool) -> float:
        return inf if self._held_at is None else self._held_at + LONG_HOLD - HOLD_TO_PICK

    def expire(self, now: float) -> None:
        self.open_menu()

    def _make_list(self, selected: int = 0, objection: str = "") -> Menu:
        def answering(id: str, label: str, reply: Reply) -> Choice:
            return Choice(id, label, partial(self._answer, reply), objection)

        match self._prompt:
            case Pick(_, among, title, may_tie):
                names = self.match.game.seats.names
                entries = [answering(f"seat {s + 1}", names[s], Picked(s)) for s in among]
                entries += [answering("tie", tr("Tie"), Picked(None))] if may_tie else []
            case Choose(_, labels, title):
                entries = [answering(id, label, Chose(id)) for id, label in labels.items()]
            case Keep(_, faces):
                title = tr("Keep which dice?")
                entries = [answering("done", tr("Done"), Kept(tuple(sorted(self._kept))))]
                entries += [self._die(die, face) for die, face in enumerate(faces)]
        return Menu(title, [*entries, Choice("menu", tr("Menu"), self.open_menu)], selected)

    def _die(self, die: int, face: int) -> Choice:
        def toggle() -> None:
            self._kept ^= {die}
            self._list = self._make_list(self._list.selected)

        label = tr("Die {number}: {face}", number=die + 1, face=face)
        return Choice(f"die {die + 1}", label, toggle, ticked=die in self._kept)

    def _answer(self, reply: Reply) -> None:
        try:
            self.referee.answer(reply)
        except BadInput as objection:
            self._list = self._make_list(self._list.selected, str(objection))
