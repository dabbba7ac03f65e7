"""Looking after the table: the water break, and the offer to finish a long game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from firmware_host.rules.answers import Asked
from firmware_host.rules.game import LAST_ROUND, counted
from firmware_host.table.match import Match
from firmware_host.table.record import Reminder
from firmware_host.table.scene import Choice, Menu, Pages, Scene
from firmware_host.table.view import Page

if TYPE_CHECKING:
    from firmware_host.table.evening import Evening

KINDS: tuple[Reminder, ...] = ("break", "finish")
SURPRISE = 0.5  # a press this soon was meant for the screen before


def scene_for(evening: Evening, match: Match, reminder: Reminder) -> Scene:
    def dismiss() -> None:
        evening.change(lambda match: match.remind(reminder))

    def finish() -> None:
        dismiss()
        evening.answer(Asked(LAST_ROUND))

    notice = match.game.break_notice()
    scene: Scene
    if reminder == "break" and notice:
        scene = Pages([Page(*notice)], dismiss, "go on")
    else:
        played = counted(round(match.due(reminder) / 60), "minute")
        last_round = Choice(match.game.extras()[LAST_ROUND], finish, "Then the leader wins")
        play_on = Choice("Play on", dismiss, "Or finish this round, and the leader wins")
        scene = Menu(f"{played} played", [play_on, last_round])
    scene.deaf_until = evening.now + SURPRISE
    return scene
