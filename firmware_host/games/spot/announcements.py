"""Around the Spot is told a turn at a time. The dice speak for themselves."""

from collections.abc import Iterator

from firmware_host.games.door.announcements import GameAnnouncements, event
from firmware_host.language import tr
from firmware_host.outputs.events import TableEvent
from firmware_host.rules.around_the_spot import (
    AroundTheSpot,
    RolledForPoints,
    RolledToStart,
    TurnScored,
    is_even_triple,
)
from firmware_host.rules.news import Event
from firmware_host.table.match.happenings import Step


class SpotAnnouncements(GameAnnouncements):
    def results(self, step: Step) -> Iterator[TableEvent]:
        if scored := step.after.latest(TurnScored):  # even if it is nothing
            yield event("score", step.after, [scored.seat], amount=scored.score)

    def called(self, news: Event, game: AroundTheSpot) -> str:
        match news:
            case RolledForPoints(_, faces, turn) if is_even_triple(faces):
                return tr("Double on") if turn.doubled else tr("Double off")
            case RolledForPoints() | RolledToStart():
                return ""
        return news.told(game)
