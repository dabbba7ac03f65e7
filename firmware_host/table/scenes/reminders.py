"""Looking after the table: the break, and the offer to finish a long game."""

from firmware_host.language import tr, trn
from firmware_host.rules.answers import Asked
from firmware_host.rules.game import LAST_ROUND
from firmware_host.table.match.match import Match
from firmware_host.table.match.record import Reminded, Reminder
from firmware_host.table.match.referee import Referee
from firmware_host.table.scene import Choice, Menu, Pages, Scene
from firmware_host.table.stage import Stage
from firmware_host.table.view import Page

KINDS: tuple[Reminder, ...] = ("break", "finish")
SURPRISE = 0.5  # a press this soon was meant for the screen before


def scene_for(stage: Stage, referee: Referee, match: Match, reminder: Reminder) -> Scene:
    def dismiss() -> None:
        referee.note(Reminded(reminder))

    def finish() -> None:
        dismiss()
        referee.answer(Asked(LAST_ROUND))

    notice = match.game.break_notice()
    scene: Scene
    if reminder == "break" and notice:
        scene = Pages([Page(*notice)], dismiss, tr("go on"))
    else:
        played = trn("{n} minute played", "{n} minutes played", round(match.due(reminder) / 60))
        entries = [
            Choice(
                "play_on", tr("Play on"), dismiss, tr("Or finish this round, and the leader wins")
            ),
            Choice(LAST_ROUND, match.game.extras()[LAST_ROUND], finish, tr("Then the leader wins")),
        ]
        scene = Menu(played, entries)
    scene.deaf_until = stage.now + SURPRISE
    if stage.now < referee.gap_is_long_at:  # the table may turn out to have gone to bed
        scene.lapse = referee.gap_is_long_at, stage.carry_on
    return scene
