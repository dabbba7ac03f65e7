"""What a step of a game comes to, as events for makers and as words for a voice.

The dice, coin, spin, cards, turns and win are alike in every game. A game adds its own results.
"""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from firmware_host.games.door.entry import GamePart
from firmware_host.language import tr, translatable
from firmware_host.outputs.events import EventType, TableEvent
from firmware_host.rules.answers import Flipped, Reply, Rolled, Spun
from firmware_host.rules.game import Game
from firmware_host.rules.news import Event
from firmware_host.rules.prompts import Card, Choose, Coin, Keep, Over, Pick, Roll, Spin, Timer
from firmware_host.table.match.happenings import Step

TASKS: dict[type, str] = {
    Roll: translatable("{name} to roll"),
    Coin: translatable("{name} to flip"),
    Spin: translatable("{name} to spin"),
    Pick: translatable("{name} to pick"),
    Choose: translatable("{name} to choose"),
    Keep: translatable("{name} to choose"),
    Card: translatable("{name} to ask"),
    Timer: translatable("{name} to go"),
}


class GameAnnouncements(GamePart):
    field = "announcements"

    def results(self, step: Step) -> Iterator[TableEvent]:
        """Scores, squares and sips. By default, each change in the figure that ranks players."""
        return _scored(step.after, [*map(step.before.figure, range(len(step.before.seats)))])

    def called(self, news: Event, game: Any) -> str:
        """The words for one piece of news, or none if it is not worth saying aloud."""
        return news.told(game)


def event(event_type: EventType, game: Game, seats: Iterable[int], **details: Any) -> TableEvent:
    players = tuple(game.seats.names[seat] for seat in seats)
    return TableEvent(event_type, game.name, players, details)


def seats_up(game: Game) -> tuple[int, ...]:
    """The player who is waited on, or nobody once the game is over."""
    prompt = game.prompt()
    return () if isinstance(prompt, Over) else (prompt.seat,)


def task(game: Game) -> str:
    prompt = game.prompt()
    if isinstance(prompt, Over):
        return game.verdict(prompt.winners)
    return tr(TASKS[type(prompt)], name=game.seats.names[prompt.seat])


def opening(game: Game) -> Iterator[TableEvent]:
    yield event("start", game, range(len(game.seats)))
    yield from _scored(game, [])  # such as three lives each: a scoreboard starts from 0
    yield event("turn", game, seats_up(game))
    if isinstance(game.prompt(), Card):
        yield event("card", game, seats_up(game))


def luck(step: Step) -> Iterator[TableEvent]:
    """What the table sees when the dice, the coin or the pointer come to rest."""
    game = step.before
    match step.answer:
        case Rolled(faces):
            yield event("roll", game, seats_up(game), faces=faces)
        case Flipped(heads):
            yield event("coin", game, seats_up(game), heads=heads)
        case Spun(seat):
            yield event("spin", game, [seat])


def sequel(step: Step) -> Iterator[TableEvent]:
    """What the table sees when the next prompt takes over."""
    game, prompt = step.after, step.after.prompt()
    yield from _passing(step.before, game)
    if isinstance(prompt, Over):
        yield event("win", game, prompt.winners)
    elif isinstance(prompt, Card) and asks_anew(step):
        yield event("card", game, [prompt.seat])


def taking_back(told: Game, undone: Step, restored: Game) -> Iterator[TableEvent]:
    yield event("undo", undone.before, seats_up(undone.before), standings=restored.standings())
    yield from _passing(told, restored)


def asks_anew(step: Step) -> bool:
    """Someone coming or going may leave the same question standing."""
    return isinstance(step.answer, Reply) or step.after.prompt() != step.before.prompt()


def _scored(game: Game, earlier: list[int]) -> Iterator[TableEvent]:
    for seat, was in zip_longest(range(len(game.seats)), earlier, fillvalue=0):
        if amount := game.figure(seat) - was:
            yield event("score", game, [seat], amount=amount)


def _passing(before: Game, after: Game) -> Iterator[TableEvent]:
    if seats_up(after) not in ((), seats_up(before)):
        yield event("turn", after, seats_up(after))
