"""Entering a name with one button: pick a few letters, then one of those, or a whole name."""

import re
from collections.abc import Callable
from functools import partial

from firmware_host.errors import BadInput
from firmware_host.language import first_names, tr
from firmware_host.table.scene import Action, Choice, Menu, Pages, back
from firmware_host.table.stage import Stage
from firmware_host.table.view import Page, Picture, Spelling

GROUPS = ("ABCDE", "FGHIJ", "KLMNO", "PQRST", "UVWXYZ")
ACCENTED = "ÄÖÜßÁÉÍÓÚÑ"
MARKS = " -'23"
LONGEST, MOST_LIKELY = 20, 6
BEFORE_A_CAPITAL = re.compile(r"(?:^|[ -])(?:\w'|Mc)?$")  # as in Ann-Lee, O'Day and McKay


class Speller:
    def __init__(self, stage: Stage, done: Callable[[str], None], cancel: Action) -> None:
        """`done` may refuse the name with BadInput."""
        self._stage, self._done, self._cancel = stage, done, cancel

    def ask(self, name: str = "") -> None:
        """The first entry ends the name, the second goes on with it, and the third deletes."""

        def group(letters: str, label: str = "", id: str = "") -> Choice:
            pick = partial(self._ask_letter, name, letters)
            return Choice(id or letters, label or " ".join(letters), pick)

        entries = []
        if len(name) < LONGEST:
            entries += [*map(group, GROUPS), group(ACCENTED, "Ä Ö Ü É Ñ …")]
            entries += [group(MARKS, tr("Space - ' 2 3"))] if name else []
        if name:
            first, *other_ending = self._endings(name)
            likely = [group(first_names.likely_letters(name, MOST_LIKELY), id="likely")]
            delete = Choice("delete", tr("Delete"), partial(self.ask, name[:-1]))
            entries = [first, *likely * bool(entries), delete, *other_ending, *entries]
        if (last := name[-1:]) != (other := last.swapcase()) and len(other) == 1:
            entries += [Choice("case", f"{last} → {other}", partial(self.ask, name[:-1] + other))]
        self._open(name, [*entries, Choice("cancel", tr("Cancel"), self._cancel)])

    def _endings(self, name: str) -> list[Choice]:
        endings = [Choice("done", tr("Done"), partial(self._finish, name))]
        if whole := first_names.completion(name):
            guess = Choice("guess", whole, partial(self.ask, whole))
            endings.insert(first_names.is_common(name), guess)
        return endings

    def _open(self, name: str, entries: list[Choice]) -> None:
        self._stage.open(_Letters(name, entries, self._done))

    def _ask_letter(self, name: str, letters: str) -> None:
        opens_a_word = BEFORE_A_CAPITAL.search(name)
        entries = [
            Choice(
                letter,
                letter.strip() or tr("Space"),
                partial(self.ask, name + (letter if opens_a_word else letter.lower())),
            )
            for letter in letters
        ]
        self._open(name, [*entries, back(partial(self.ask, name))])

    def _finish(self, name: str) -> None:
        try:
            self._done(name.strip())
        except BadInput as refusal:
            self._stage.open(Pages([Page(name, str(refusal))], partial(self.ask, name), tr("back")))


class _Letters(Menu):
    def __init__(self, so_far: str, entries: list[Choice], done: Callable[[str], None]) -> None:
        super().__init__(tr("Name"), entries)
        self._so_far, self._done = so_far, done

    def type(self, text: str) -> None:
        self._done(text)

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        return Spelling(self._so_far, self.choices())
