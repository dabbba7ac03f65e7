"""The game as the room sees it: who is up, the scores, the pieces, the news and the log.

Until the box has finished showing a result, all of this tells of the game as it was before.
"""

from functools import lru_cache
from typing import Any
from unicodedata import bidirectional

import msgspec
from msgspec.structs import replace

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.drawing.svg import SEAT_COLOURS
from firmware_host.games.door.announcements import task
from firmware_host.games.door.page import GamePage, News, Place
from firmware_host.language import tr
from firmware_host.rules.answers import Rolled, legal_keeps
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Keep, Over, Roll
from firmware_host.table.match.reveal import seat_up
from firmware_host.table.view import (
    Choices,
    DiceCheck,
    Listing,
    Page,
    Play,
    Scores,
    Spelling,
    TestCard,
)

LONGEST_NAME = 26  # a longer one loses its middle
MOST_DETAILS = 4  # in a list with more, only the selected entry's is shown
PARTS = ("turn", "scores", "cards", "board", "pieces", "tiles", "log", "news", "choices")

Part = dict[str, Any]


def game_parts(snapshot: Snapshot | None, *, has_tray: bool = True) -> Part:
    parts: Part = dict.fromkeys(PARTS)
    if snapshot is None:
        return parts
    if is_asleep(snapshot):
        return parts | {"news": {"lines": [tr("Press the red button to wake it.")]}}
    game = shown_game(snapshot)
    page = snapshot.entry.part(GamePage) if snapshot.entry else GamePage()
    parts |= {"news": _news(snapshot, game, page, has_tray), "choices": _choices(snapshot)}
    if game is None:
        return parts
    steps, picture = snapshot.recent, snapshot.view.picture
    steps = steps[:-1] if snapshot.unfolding else steps
    moving = picture if snapshot.unfolding and isinstance(picture, Play) else None
    board = msgspec.convert(page.board(game), str | None)
    cards = None if board else _cards(game)
    return parts | {
        "turn": _turn(game, page),
        "scores": _scores(game, page, figures=1 if cards else None),
        "cards": cards,
        "board": board,
        "pieces": msgspec.convert(page.pieces(game, moving), list[Place | None] | None),
        "tiles": list(msgspec.convert(page.tiles(game), dict[str, bool]).items()),
        "log": [story for step in reversed(steps) if (story := _legible(step.after).story())],
    }


def is_asleep(snapshot: Snapshot) -> bool:
    """A game stays on the big screen while the OLED rests, but a menu does not."""
    return snapshot.view.brightness == "off" and snapshot.game is None


def shown_game(snapshot: Snapshot) -> Game | None:
    game = snapshot.recent[-1].before if snapshot.unfolding and snapshot.recent else snapshot.game
    return None if game is None else _legible(game)


def _legible(game: Game) -> Game:
    return replace(game, seats=replace(game.seats, names=_legible_names(game.seats.names)))


@lru_cache(maxsize=4)
def _legible_names(names: tuple[str, ...]) -> tuple[str, ...]:
    """Short enough for a sentence, yet no two alike."""
    half = LONGEST_NAME // 2
    short = [n if len(n) <= LONGEST_NAME else f"{n[:half]}…{n[4 - half :]}" for n in names]
    return tuple(
        _isolated(name if short.count(name) == 1 else f"{name} {seat}")
        for seat, name in enumerate(short, 1)
    )


def _isolated(name: str) -> str:
    """A name that runs from right to left must not take the words beside it along."""
    is_leftward = any(bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if is_leftward else name


def _turn(game: Game, page: GamePage) -> Part:
    is_over = isinstance(game.prompt(), Over)
    about = " · ".join([game.titled(), *([] if is_over else page.progress(game))])
    return _seat(seat_up(game)) | {"words": task(game), "about": about, "over": is_over}


def _seat(seat: int) -> Part:
    return {"number": seat + 1, "colour": SEAT_COLOURS[seat]}


def _scores(game: Game, page: GamePage, *, figures: int | None) -> Part:
    """With so many of each player's `figures`, or all."""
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
            "figures": list(game.scoreline(seat).values())[:figures],
        }
        for seat, name in enumerate(game.seats.names)
    ]
    return {"rounds": list(rounds), "figures": list(game.scoreline(0))[:figures], "rows": rows}


def _cards(game: Game) -> list[Part] | None:
    """Everyone's score card side by side: for each row, what each seat has, and any offer."""
    seats, prompt = range(len(game.seats)), game.prompt()
    rows: dict[tuple[str, str], Part] = {}
    for seat in seats:
        for row in game.score_card(seat):
            blank = {"id": row.id, "label": row.label, "values": [None] * len(seats), "offer": None}
            line = rows.setdefault((row.id, row.label), blank)
            line["values"][seat] = row.value
            if row.value is None and not isinstance(prompt, Over) and seat == prompt.seat:
                line["offer"] = row.offer
    return list(rows.values()) or None


def _news(snapshot: Snapshot, game: Game | None, page: GamePage, has_tray: bool) -> Part:
    """The one thing to look at. A die of 0 is still tumbling, or not known."""
    match snapshot.view.picture:
        case Choices(title):
            return {"title": title}
        case Page(title, text, number, of):
            return {"title": _numbered(title, number, of), "card": text}
        case Listing(title, rows, number, of):
            return {"title": _numbered(title, number, of), "rows": rows}
        case Scores(ranked, seats):
            return {"title": tr("Scores"), "rows": [_scoreline(ranked, seat) for seat in seats]}
        case Spelling(so_far, choices):
            return {"title": choices.title, "card": f"{so_far}_", "spelled": so_far}
        case DiceCheck(title, faces, editing) if editing is None or not has_tray:
            return {"title": title, "dice": faces}
        case DiceCheck(title, faces):
            return {"title": title, "dice": faces, "lines": [tr("Enter them all under Real dice.")]}
        case TestCard():
            return {"title": tr("Test card"), "card": tr("Look at the box's own screen.")}
        case Play() as play if game:
            return _play_news(play, game, page, unfolding=snapshot.unfolding)
    return {"lines": snapshot.frame.words}


def _numbered(title: str, number: int, of: int) -> str:
    return f"{title} · {number}/{of}" if of > 1 else title


def _scoreline(game: Game, seat: int) -> tuple[str, str]:
    figures = (f"{heading} {figure}" for heading, figure in game.scoreline(seat).items())
    return _legible(game).seats.names[seat], " · ".join(figures)


def _play_news(play: Play, game: Game, page: GamePage, *, unfolding: bool) -> Part:
    if play.tumbling is not None:
        return {"held": _held(game), "dice": [0] * play.dice, "tumbling": True}
    if unfolding and isinstance(play.answer, Rolled):
        tumbling = play.age < play.lands
        dice = [0] * len(play.faces) if tumbling else play.faces
        return {"held": _held(game), "dice": dice, "tumbling": tumbling}
    news: Part = {**msgspec.convert(page.news(play, game), News)}
    if isinstance(prompt := game.prompt(), Keep):
        kept = play.kept if play.is_ticking else ()
        news |= {"held": prompt.held, "dice": prompt.faces, "kept": kept}
    elif isinstance(prompt, Roll) and prompt.held:
        news |= {"held": prompt.held, "dice": [0] * prompt.dice}
    elif play.faces and tuple(news.get("dice", ())) == play.faces:
        news["held"] = _held(play.before)
    if unfolding:
        return news
    if play.choices:
        return news | {"question": play.choices.title}
    records = [
        tr("New record! {title}: {value}, by {name}").format(
            title=record.title, value=record.value, name=_isolated(record.holder)
        )
        for record in play.new_records
    ]
    return news | ({"notes": records} if records else {})


def _held(game: Game) -> tuple[int, ...]:
    return prompt.held if isinstance(prompt := game.prompt(), Roll) else ()


def _choices(snapshot: Snapshot) -> Part | None:
    view = snapshot.view
    if (choices := view.choices) is None or (snapshot.unfolding and isinstance(view.picture, Play)):
        return None
    seats = {f"seat {seat + 1}": _seat(seat) for seat in range(len(SEAT_COLOURS))}
    details = [option.detail for option in choices.options if option.detail]
    are_few = len(set(details)) == len(details) <= MOST_DETAILS
    options = [
        {
            "id": option.id,
            "label": option.label,
            "detail": option.detail if are_few else "",
            "ticked": option.ticked,
            "seat": seats.get(option.id),
        }
        for option in choices.options
    ]
    return {
        "scene": view.scene,
        "options": options,
        "selected": choices.selected,
        "detail": "" if are_few else choices.detail,
        "is_a_move": view.awaiting == "pick",
        "dice": _keepable(view.picture) if isinstance(view.picture, Play) else {},
    }


def _keepable(play: Play) -> dict[int, str]:
    """By its place, the id that touches each die that is in some legal set."""
    if not isinstance(prompt := play.game.prompt(), Keep):
        return {}
    useful = {face for keep in legal_keeps(prompt) for face in keep}
    return {at: f"die {at + 1}" for at, face in enumerate(prompt.faces) if face in useful}
