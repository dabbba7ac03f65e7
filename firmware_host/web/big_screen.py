"""The game as the room sees it: who is up, the scores, the pieces, the news and the log.

Until the box has finished showing a result, all of this tells of the game as it was before.
"""

from functools import lru_cache
from typing import Any

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.printing import board
from firmware_host.printing.svg import SEAT_COLOURS, drawing, element, seat_badge
from firmware_host.rules.answers import Rolled
from firmware_host.rules.around_the_spot import AroundTheSpot
from firmware_host.rules.game import Game, counted
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Board, Square
from firmware_host.rules.oddshot.party import Party
from firmware_host.rules.oddshot.race import OddShot
from firmware_host.rules.prompts import Card, Coin, Over, Pick, Roll, Spin, Timer
from firmware_host.screen.oddshot import walk
from firmware_host.screen.side_games import CLOCK_SHOWN
from firmware_host.table.view import Choices, DiceCheck, Page, Play

ROUNDS_SHOWN = 6
VERBS = {Roll: "roll", Coin: "flip", Spin: "spin", Pick: "pick", Card: "ask", Timer: "go"}

Part = dict[str, Any]


def game_parts(snapshot: Snapshot | None) -> Part:
    game = shown_game(snapshot) if snapshot else None
    if snapshot is None or game is None:
        nothing: Part = dict.fromkeys(("turn", "scores", "board", "pieces", "log"))
        return nothing | {"news": _news(snapshot, None) if snapshot else None}
    steps = snapshot.recent[:-1] if snapshot.unfolding else snapshot.recent
    ring = game if isinstance(game, OddShot) else None
    return {
        "turn": _turn(game),
        "scores": _scores(game),
        "board": ring and _board(ring.board, ring.options.forfeit, len(ring.seats)),
        "pieces": ring and _pieces(ring, snapshot),
        "log": [story for step in reversed(steps) if (story := step.after.story())],
        "news": _news(snapshot, game),
    }


def shown_game(snapshot: Snapshot) -> Game | None:
    return snapshot.recent[-1].before if snapshot.unfolding and snapshot.recent else snapshot.game


def _turn(game: Game) -> Part:
    prompt = game.prompt()
    if isinstance(prompt, Over):
        seat, words = prompt.winners[0], game.verdict(prompt.winners)
    else:
        seat = prompt.seat
        words = f"{game.seats.names[seat]} to {VERBS.get(type(prompt), 'play')}"
    about = " · ".join([game.title, *([] if isinstance(prompt, Over) else _progress(game))])
    return _seat(seat) | {"words": words, "about": about, "over": isinstance(prompt, Over)}


def _seat(seat: int) -> Part:
    return {"number": seat + 1, "colour": SEAT_COLOURS[seat]}


def _progress(game: Game) -> list[str]:
    if isinstance(game, OddShot) and game.last_round:
        return ["last round"]
    if not isinstance(game, AroundTheSpot):
        return []
    if game.stage != "turns":
        return ["the highest roll starts" if game.stage == "starter" else "how many rounds?"]
    rolls = f"{counted(game.turn.rolls_left, 'roll')} left"
    return [f"round {game.round} of {game.rounds}", rolls, *["doubled"] * game.turn.doubled]


def _scores(game: Game) -> Part:
    prompt = game.prompt()
    marked = prompt.winners if isinstance(prompt, Over) else (prompt.seat,)
    rounds = _sheet(game) if isinstance(game, AroundTheSpot) else {}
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


def _sheet(game: AroundTheSpot) -> dict[str, dict[int, str]]:
    """Under each heading, the seats' scores. A turn under way trails off in dots."""
    if not game.rounds:
        return {"Opening roll": {seat: str(total) for seat, total in game.bids}}
    first = max(game.round - ROUNDS_SHOWN, 0) + 1
    sheet: dict[str, dict[int, str]] = {
        str(number): {turn.seat: str(turn.score) for turn in game.sheet if turn.round == number}
        for number in range(first, min(first + ROUNDS_SHOWN, game.rounds + 1))
    }
    if game.stage == "turns":
        sheet[str(game.round)][game.seat] = f"{game.turn.score}…"
    return sheet


@lru_cache(maxsize=1)
def _board(ring: Board, forfeit: wording.Forfeit, players: int) -> str:
    pieces = [
        element("g", seat_badge(seat, 0, 0, board.PIECE), class_="piece") for seat in range(players)
    ]
    view = (0, 0, board.WIDTH, board.HEIGHT)
    named = f"The {ring.name} board, a ring of {len(ring)} squares"
    return drawing(view, board.draw_board(ring, forfeit), *pieces, role="img", aria_label=named)


def _pieces(game: OddShot, snapshot: Snapshot) -> list[list[float] | None]:
    """Each piece's place. They walk in step with those on the OLED."""
    progress = {seat: game.progress[seat] for seat in game.seats.playing}
    if snapshot.unfolding and isinstance(play := snapshot.view.picture, Play):
        progress |= walk(play, len(game.board))[0]
    places = board.piece_places(game.board, progress)
    seats = range(len(game.seats))
    return [[round(at, 1) for at in places[seat]] if seat in places else None for seat in seats]


def _news(snapshot: Snapshot, game: Game | None) -> Part:
    """The one thing to look at. A die of 0 is still tumbling, or not known."""
    match snapshot.view.picture:
        case Choices() as choices:
            return _list(choices)
        case Page(title, text):
            return {"title": title, "card": text}
        case DiceCheck(title, faces):
            return {"title": title, "dice": faces}
        case Play() as play if game:
            return _play_news(play, game, unfolding=snapshot.unfolding)
    return {}


def _list(choices: Choices) -> Part:
    return {
        "title": choices.title,
        "choices": choices.labels,
        "selected": choices.selected,
        "lines": [choices.detail] if choices.detail else [],
    }


def _play_news(play: Play, game: Game, *, unfolding: bool) -> Part:
    if play.tumbling is not None:
        return {"dice": [0] * play.dice, "tumbling": True}
    if unfolding and isinstance(play.answer, Rolled):
        tumbling = play.age < play.lands
        return {"dice": [0] * len(play.faces) if tumbling else play.faces, "tumbling": tumbling}
    if play.choices and not unfolding:
        return _list(play.choices)
    prompt = game.prompt()
    if isinstance(game, Party) and isinstance(prompt, Card | Coin | Spin | Timer):
        forfeit = game.options.forfeit
        news: Part = {
            "title": wording.title(game.square, forfeit),
            "lines": [wording.effect(Square(game.square), forfeit)],
        }
        if clock := play.clock:
            news["card"] = f"{clock.seconds:.1f}" if clock.seconds < CLOCK_SHOWN else "?.?"
        return news | ({"card": prompt.text} if isinstance(prompt, Card) else {})
    if isinstance(prompt, Card):
        return {"card": prompt.text}
    lines = game.story() or game.how_to_play()[:1]
    if isinstance(game, AroundTheSpot) and len(lines) == 1:
        lines = lines[0].rsplit(": ", 1)  # the last line is the large one
    return {"dice": play.faces, "lines": lines}
