"""The game as the room sees it: who is up, the scores, the pieces, the news and the log.

Until the box has finished showing a result, all of this tells of the game as it was before.
"""

from typing import Any

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.drawing.svg import SEAT_COLOURS
from firmware_host.games.page import GamePage
from firmware_host.language import tr, translatable
from firmware_host.rules.answers import Rolled
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Card, Choose, Coin, Keep, Over, Pick, Roll, Spin, Timer
from firmware_host.table.view import Choices, DiceCheck, Page, Play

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

Part = dict[str, Any]


def game_parts(snapshot: Snapshot | None) -> Part:
    game = shown_game(snapshot) if snapshot else None
    if snapshot is None or snapshot.entry is None or game is None:
        nothing: Part = dict.fromkeys(("turn", "scores", "board", "pieces", "log"))
        return nothing | {"news": _news(snapshot, None, GamePage()) if snapshot else None}
    steps = snapshot.recent[:-1] if snapshot.unfolding else snapshot.recent
    page, picture = snapshot.entry.page(), snapshot.view.picture
    moving = picture if snapshot.unfolding and isinstance(picture, Play) else None
    return {
        "turn": _turn(game, page),
        "scores": _scores(game, page),
        "board": page.board(game),
        "pieces": page.pieces(game, moving),
        "log": [story for step in reversed(steps) if (story := step.after.story())],
        "news": _news(snapshot, game, page),
    }


def shown_game(snapshot: Snapshot) -> Game | None:
    return snapshot.recent[-1].before if snapshot.unfolding and snapshot.recent else snapshot.game


def _turn(game: Game, page: GamePage) -> Part:
    prompt = game.prompt()
    if isinstance(prompt, Over):
        seat, words = prompt.winners[0], game.verdict(prompt.winners)
    else:
        seat = prompt.seat
        words = tr(TASKS[type(prompt)], name=game.seats.names[seat])
    about = " · ".join([game.title, *([] if isinstance(prompt, Over) else page.progress(game))])
    return _seat(seat) | {"words": words, "about": about, "over": isinstance(prompt, Over)}


def _seat(seat: int) -> Part:
    return {"number": seat + 1, "colour": SEAT_COLOURS[seat]}


def _scores(game: Game, page: GamePage) -> Part:
    prompt = game.prompt()
    marked = prompt.winners if isinstance(prompt, Over) else (prompt.seat,)
    rounds = page.sheet(game)
    rows = [
        _seat(seat)
        | {
            "name": name,
            "up": seat in marked,
            "away": seat in game.seats.sitting_out,
            "rounds": [scores.get(seat, "") for scores in rounds.values()],
            "figures": list(game.scoreline(seat).values()),
        }
        for seat, name in enumerate(game.seats.names)
    ]
    return {"rounds": list(rounds), "figures": list(game.scoreline(0)), "rows": rows}


def _news(snapshot: Snapshot, game: Game | None, page: GamePage) -> Part:
    """The one thing to look at. A die of 0 is still tumbling, or not known."""
    match snapshot.view.picture:
        case Choices() as choices:
            return _list(choices)
        case Page(title, text):
            return {"title": title, "card": text}
        case DiceCheck(title, faces):
            return {"title": title, "dice": faces}
        case Play() as play if game:
            return _play_news(play, game, page, unfolding=snapshot.unfolding)
    return {}


def _list(choices: Choices) -> Part:
    return {
        "title": choices.title,
        "choices": choices.labels,
        "selected": choices.selected,
        "lines": [choices.detail] if choices.detail else [],
    }


def _play_news(play: Play, game: Game, page: GamePage, *, unfolding: bool) -> Part:
    if play.tumbling is not None:
        return {"dice": [0] * play.dice, "tumbling": True}
    if unfolding and isinstance(play.answer, Rolled):
        tumbling = play.age < play.lands
        return {"dice": [0] * len(play.faces) if tumbling else play.faces, "tumbling": tumbling}
    if play.choices and not unfolding:
        return _list(play.choices)
    return page.news(play, game)
