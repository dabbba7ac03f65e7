"""Keeping dice: a game's few whole moves first, and then any legal set, a die at a time."""

from functools import cached_property, partial

from msgspec.structs import replace

from firmware_host.language import tr
from firmware_host.rules.answers import (
    Chose,
    Kept,
    Reply,
    keeping,
    legal_keeps,
    spaced,
    what_may_be_kept,
)
from firmware_host.rules.prompts import ROLL_AGAIN, Choose, Faces, Keep, Roll, WholeMove
from firmware_host.table.match.referee import Referee
from firmware_host.table.match.throws import is_same_turn
from firmware_host.table.scene import Action, Choice, Menu, back
from firmware_host.table.scenes.questions import Question
from firmware_host.table.stage import Stage
from firmware_host.table.view import Play


class Keeping(Question):
    def __init__(self, stage: Stage, referee: Referee, open_menu: Action, prompt: Keep) -> None:
        super().__init__(stage, referee, open_menu)
        self._prompt = prompt
        self._ticked: set[int] | None = None  # None while the whole moves are listed
        self._list_moves() if prompt.moves else self._list_dice(set())

    def play(self, now: float) -> Play:
        prompt, selected = self._prompt, self.list.selected
        if self._ticked is not None:
            return replace(super().play(now), kept=tuple(sorted(self._ticked)), is_ticking=True)
        keep = prompt.faces if self.list.entries[selected].id == "stop" else ()
        keep = prompt.moves[selected].keep if selected < len(prompt.moves) else keep
        return replace(super().play(now), kept=prompt.places_of(keep) or ())

    def ticked_faces(self) -> Faces | None:
        return self._prompt.faces_at(self._ticked) if self._ticked else None

    def keep(self, faces: Faces) -> None:
        self.referee.answer(keeping(self._prompt, faces))

    def choose(self, which: int | str) -> None:
        """A page may also touch a die, or a choice that keeping them all leads to."""
        if isinstance(which, int) or self.stage.now < self.reveal.ends:
            super().choose(which)
        else:
            entries = {it.id: it for it in (*self._dice(), *self._after_all, *self.list.entries)}
            Menu("", list(entries.values())).choose(which)

    def _list_moves(self, selected: int = 0) -> None:
        prompt, self._ticked = self._prompt, None
        entries = [
            Choice(
                move.then or f"keep {spaced(move.keep)}".strip(),
                move.label or spaced(move.keep) or tr("Roll them all"),
                partial(self._play, move),
                move.detail,
            )
            for move in prompt.moves
        ]
        if {choice.id for choice in self._after_all} - {move.then for move in prompt.moves}:
            stop = partial(self.keep, prompt.faces)
            entries.append(Choice("stop", tr("Keep all"), stop))
        if len(legal_keeps(prompt)) > 1:
            entries.append(Choice("other", tr("Other dice"), partial(self._list_dice, set())))
        self.offer(tr("Keep which dice?"), entries, selected)

    def _list_dice(self, ticked: set[int], selected: str = "") -> None:
        prompt, self._ticked = self._prompt, ticked
        entries, title = self._dice(), tr("Keep which dice?")
        if prompt.allows(prompt.faces_at(ticked)):
            entries.insert(
                0, Choice("done", tr("Done"), partial(self._done, Kept(tuple(sorted(ticked)))))
            )
        elif ticked or prompt.legal is None:
            entries = [replace(entry, detail=what_may_be_kept(prompt)) for entry in entries]
        entries += [back(self._list_moves)] if prompt.moves else []
        self.offer(
            title, entries, next((n for n, it in enumerate(entries) if it.id == selected), 0)
        )

    def _dice(self) -> list[Choice]:
        """Those that are in some legal set."""
        ticked, useful = (
            self._ticked or set(),
            {f for keep in legal_keeps(self._prompt) for f in keep},
        )
        return [
            Choice(
                f"die {die + 1}",
                tr("Die {number}: {face}", number=die + 1, face=face),
                partial(self._list_dice, ticked ^ {die}, f"die {die + 1}"),
                ticked=die in ticked,
            )
            for die, face in enumerate(self._prompt.faces)
            if face in useful
        ]

    @cached_property
    def _after_all(self) -> list[Choice]:
        prompt, game = self._prompt, self.match.game
        if not (prompt.moves and prompt.allows(prompt.faces)):
            return []
        after = game.apply(keeping(prompt, prompt.faces))
        if not (isinstance(choose := after.prompt(), Choose) and is_same_turn(game, after)):
            return []
        ids = (id for id in choose.labels if id != ROLL_AGAIN)
        return [Choice(id, "", partial(self._play, WholeMove(prompt.faces, then=id))) for id in ids]

    def _done(self, kept: Kept) -> None:
        before = self.match.game
        self.referee.answer(kept)
        if self._prompt.moves and is_same_turn(before, self.match.game):
            self._roll()

    def _play(self, move: WholeMove) -> None:
        before = self.match.game
        after = before.apply(kept := keeping(self._prompt, move.keep))
        replies: list[Reply] = [kept]
        # What comes next may have had no alternative, and so have been played already.
        choose = after.prompt() if is_same_turn(before, after) else None
        if isinstance(choose, Choose) and (move.then or ROLL_AGAIN in choose.labels):
            replies.append(Chose(move.then or ROLL_AGAIN))
        self.referee.answer(*replies)
        if not move.then and is_same_turn(before, self.match.game):
            self._roll()

    def _roll(self) -> None:
        if isinstance(self.match.game.prompt(), Roll) and not self.stage.reader_working:
            self.referee.answer_by_luck(along=True)
