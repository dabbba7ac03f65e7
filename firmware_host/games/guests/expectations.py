"""What each of a guest's methods must give back. Each check takes that, and then its arguments."""

from collections.abc import Callable, Sequence
from math import isfinite
from typing import Any

from firmware_host.errors import BadInput
from firmware_host.outputs.events import TableEvent
from firmware_host.rules.answers import Reply, check_reply
from firmware_host.rules.game import LARGEST_FIGURE, Game, Record, Row
from firmware_host.rules.news import Said
from firmware_host.rules.prompts import Over, Pick, Prompt, Spin, must_be

LONGEST_DWELL = 10.0  # seconds


class Unfit(Exception):
    """The code ran, but what it gave is of no use."""


def _short(value: object) -> str:
    return type(value).__name__ if isinstance(value, Game) else repr(value)[:60]


def _a_state(result: object, source: Any, *_: object) -> None:
    rules = source if isinstance(source, type) else type(source)
    if not isinstance(result, rules):
        raise Unfit(f"it must return the game's next state, not {_short(result)}")


def _a_showable_state(game: Game, *_: object) -> None:
    """Whatever the box will ask of it, so that a move which cannot be shown is never saved."""
    seats = range(len(game.seats))
    headings = [list(game.standing(seat)) for seat in seats]
    if any(own != headings[0] for own in headings):
        raise Unfit("standing() must give every player the same figures")
    about = (seat for news in game.news if isinstance(news, Said) for seat in news.seats)
    if not all(isinstance(seat, int) and seat in seats for seat in about):
        raise Unfit("say() takes its words, and then the seats that they are about")
    if not 0 <= sum(news.dwell() for news in game.news) <= LONGEST_DWELL:
        raise Unfit(f"news can hold play up for {LONGEST_DWELL:g} seconds at most")
    must_be(str, "News", game.story())
    if isinstance(game.prompt(), Over):
        game.records()


def _a_first_state(result: Any, rules: type[Game], seats: object, *_: object) -> None:
    _a_state(result, rules)
    if result.seats != seats:
        raise Unfit("start() must pass its seats on, as in cls(seats=seats)")
    _a_showable_state(result)


def _a_prompt(prompt: object, game: Game) -> None:
    if not isinstance(prompt, Prompt):
        raise Unfit(f"prompt() must return a prompt, such as Roll(seat, 1), not {_short(prompt)}")
    seats = [*prompt.winners] if isinstance(prompt, Over) else [prompt.seat]
    for seat in (*seats, *(prompt.among if isinstance(prompt, Pick | Spin) else ())):
        if not isinstance(seat, int) or seat not in range(len(game.seats)):
            raise Unfit(f"there is no seat {_short(seat)}. They go from 0 to {len(game.seats) - 1}")


def _figures(figures: object, *_: object) -> None:
    if not isinstance(figures, dict):
        raise Unfit(f'it must return figures by name, like {{"score": 7}}, not {_short(figures)}')
    must_be(str, "A figure's name", figures)
    for figure in figures.values():
        if not (
            isinstance(figure, int | float) and abs(figure) <= LARGEST_FIGURE and isfinite(figure)
        ):
            raise Unfit(f"a figure must be a number, not {_short(figure)}")


def _some(kind: type) -> Callable[..., None]:
    def check(items: object, *_: object) -> None:
        if isinstance(items, str) or not isinstance(items, Sequence):
            raise Unfit(f"it must return a tuple of {kind.__name__}, not {_short(items)}")
        must_be(kind, "Each of them", items)

    return check


def _a_legal_reply(reply: object, game: Game) -> None:
    try:
        if not isinstance(reply, Reply):
            raise Unfit(f"it must return a reply, such as Chose(id), not {_short(reply)}")
        check_reply(game.prompt(), reply)
    except BadInput:
        raise Unfit(f"{_short(reply)} is not a legal reply") from None


def _events(events: Any, *_: object) -> None:
    _some(TableEvent)(events)
    for event in events:
        event.as_json()


def _sheets(sheets: object, *_: object) -> None:
    if not isinstance(sheets, dict):
        raise Unfit(f"it must return lists of pages by name, not {_short(sheets)}")
    for pages in sheets.values():
        _some(str)(pages)


BY_NAME: dict[str, Callable[..., None]] = {
    "start": _a_first_state,
    "apply": _a_showable_state,
    "prompt": _a_prompt,
    **dict.fromkeys(("advance", "skip_turn", "add_player", "grant"), _a_state),
    **dict.fromkeys(("standing", "scoreline", "tallies"), _figures),
    "how_to_play": _some(str),
    "records": _some(Record),
    "score_card": _some(Row),
    **dict.fromkeys(("best", "easy"), _a_legal_reply),
    "results": _events,
    "called": lambda words, *_: must_be(str, "What is called", [words or ""]),
    "sheets": _sheets,
    "report": lambda report, *_: _some(str)(report.lines),
}
