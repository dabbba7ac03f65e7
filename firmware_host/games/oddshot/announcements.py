"""OddShot is told by its squares and its sips."""

from collections.abc import Iterator

from firmware_host.games.door.announcements import GameAnnouncements, event
from firmware_host.outputs.events import TableEvent
from firmware_host.rules.news import Event
from firmware_host.rules.oddshot.events import CoinFell, Landed, Moved, PointerStopped, Sipped
from firmware_host.rules.oddshot.own_board import OwnBoard
from firmware_host.rules.oddshot.party import Party
from firmware_host.table.match.happenings import Step


class OddShotAnnouncements(GameAnnouncements):
    def results(self, step: Step) -> Iterator[TableEvent]:
        game, before = step.after, step.before
        assert isinstance(before, Party)
        lander = before.seat
        if isinstance(before, OwnBoard) and before.roller in before.seats.playing:
            lander = before.roller
        for news in game.news:
            match news:
                case Landed(kind):
                    yield event("square", game, [lander], kind=kind)
                case Sipped(seats, sips):
                    yield event("sip", game, seats, amount=sips)

    def called(self, news: Event, game: Party) -> str:
        match news:
            case Moved(by="roll") if game.latest(Landed):  # the table has watched the piece walk
                return ""
            case PointerStopped() | Landed("drink"):  # the sip that follows says it all
                return ""
            case Landed() if game.stage == "card":  # a card opens with its square's name
                return ""
            case Landed() | CoinFell():  # a voice may spell out capitals
                return news.told(game).capitalize()
        return news.told(game)
