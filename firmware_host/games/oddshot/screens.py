"""OddShot's screens: the roll, the walk round the ring, what the square did, and who is next."""

from msgspec.structs import replace

from firmware_host.games.oddshot.ring import INSIDE, draw_ring
from firmware_host.games.oddshot.side_games import (
    draw_outcome,
    draw_prompt,
    icon,
    square_title,
    to_go,
)
from firmware_host.language import tr
from firmware_host.rules.answers import Picked
from firmware_host.rules.news import Opened
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.events import (
    ClockStopped,
    CoinFell,
    HouseRule,
    Landed,
    Moved,
    PointerStopped,
)
from firmware_host.rules.oddshot.party import Party
from firmware_host.rules.oddshot.race import OddShot, progress_after
from firmware_host.screen import facts
from firmware_host.screen.canvas import Canvas, first_fitting
from firmware_host.screen.dice import (
    CROWDED_DIE,
    DICE_TOP,
    DIE,
    die,
    die_left,
    draw_faces,
    draw_throw,
)
from firmware_host.screen.font import BODY, SMALL
from firmware_host.screen.icons import ICON
from firmware_host.screen.pages import CAPTION, HEADING
from firmware_host.table.view import Play

MOVER, SQUARE = INSIDE.rows(1, 16), INSIDE.rows(18, CROWDED_DIE)
WALK = 0.7  # of a move's dwell; for the rest the piece stands on its new square
CAUSES = (Landed, CoinFell, PointerStopped, ClockStopped)  # which head a result


def draw(canvas: Canvas, play: Play) -> None:
    game, before = play.game, play.before
    assert isinstance(game, Party) and isinstance(before, Party)
    if draw_throw(canvas, play):
        thrower = game if play.tumbling is not None else before
        canvas.line(thrower.seats.names[thrower.seat], HEADING, "centre")
        canvas.line(to_go(thrower, thrower.seat), CAPTION, "centre")
    elif not (
        _draw_move(canvas, play, game, before)
        or draw_outcome(canvas, play, game)
        or draw_prompt(canvas, play, game)
    ):
        facts.take_turns(canvas, _result_slides(play, game, before))


def walk(play: Play, squares: int) -> tuple[dict[int, int], Moved | None]:
    """Moved pieces step round the ring in turn: where they have got to, and which is on its way."""
    age, places = play.age - play.lands, {}
    for move in (event for event in play.game.news if isinstance(event, Moved)):
        walked = round(move.steps * min(max(age, 0) / move.dwell() / WALK, 1))
        places[move.seat] = progress_after(move.start, walked, squares)
        if age < move.dwell():
            return places, move
        age -= move.dwell()
    return places, None


def _draw_move(canvas: Canvas, play: Play, game: Party, before: Party) -> bool:
    """Draw the piece that is on its way, if one is. One that has won stays in view."""
    if not isinstance(before, OddShot):
        roll = game.latest(Moved)
        if roll is None or not canvas.until(play.age, play.settles):
            return False
        _draw_roll(canvas, game, roll)
        return True
    places, move = walk(play, len(before.board))
    if move:
        canvas.animate()
    elif game.winners and game.news and isinstance(game.news[-1], Moved):
        move = game.news[-1]
    else:
        return False
    places = {seat: before.progress[seat] for seat in before.seats.playing} | places
    draw_ring(canvas, len(before.board), places, move.seat)
    name = game.seats.names[move.seat]
    mover = first_fitting(MOVER.width, _way(game, move), f"{name} {move.steps:+}", name)
    canvas.line(mover, MOVER, "centre", [BODY, SMALL])
    cause = die(abs(move.steps), size=CROWDED_DIE) if move.by == "roll" else icon(game.square)
    canvas.stamp(cause, SQUARE.x + 1, SQUARE.middle - cause.height // 2)
    canvas.line(_square(before, places[move.seat]), SQUARE.inset(CROWDED_DIE + 5))
    return True


def _square(game: OddShot, progress: int) -> str:
    """By its number on the paper board."""
    return tr("Square {number}", number=progress % len(game.board))


def _way(game: Party, move: Moved) -> str:
    return f"{game.seats.names[move.seat]}: {wording.direction(move.steps)}"


def _draw_roll(canvas: Canvas, game: Party, roll: Moved) -> None:
    """For the players' own board: the die, and which way round to go."""
    canvas.line(game.seats.names[roll.seat], HEADING, "centre")
    draw_faces(canvas, (abs(roll.steps),))
    left = die_left(0, 1)
    arrow, x = ("forward", left + DIE + 10) if roll.steps > 0 else ("back", left - ICON - 10)
    canvas.stamp(icon(arrow), x, DICE_TOP + (DIE - ICON) // 2)
    canvas.line(wording.direction(roll.steps), CAPTION, "centre")


def _result_slides(play: Play, game: Party, before: Party) -> list[facts.Slide]:
    told = _told(game, before.seat)
    cue = "" if game.winners else facts.next_up(game, game.seat)
    slides = facts.fact_slides(told, cue=cue, title=_title(play, game)) if told else []
    if game.winners and slides:
        return slides
    name = game.seats.names[game.seat]
    return [*slides, facts.turn_slide(name, tr("Your roll"), *told[:1] or [to_go(game, game.seat)])]


def _title(play: Play, game: Party) -> facts.Title:
    """What brought the result about."""
    square = square_title(game)
    match game.news:
        case (CoinFell(heads=False) as luck, *_):
            return facts.Title(luck.told(game), icon("tails"))
        case (CoinFell() | PointerStopped() | ClockStopped() as luck, *_):
            return facts.Title(luck.told(game), square.icon)
        case (Moved() as roll, Landed(), *_) if isinstance(game, OddShot):
            return replace(square, place=_square(game, roll.start + roll.steps))
    return square if isinstance(play.answer, Picked) or game.latest(Landed) else facts.UNTITLED


def _told(game: Party, actor: int) -> list[str]:
    """The news, without what the title says and the moves that only led to it."""
    if game.latest(Opened):
        return wording.welcome(game.options.forfeit, "\n").splitlines()
    news = [event for event in game.news if not isinstance(event, CAUSES)]
    effects = [event for event in news if not isinstance(event, Moved)]
    match effects or news[-1:]:
        case [Moved(by="roll") as roll]:
            return [_way(game, roll)]
        case [HouseRule(text)]:  # a dare, which has no sips to say whose it is
            return [f"{game.seats.names[actor]}: {text}"]
    return [event.told(game) for event in effects or news[-1:]]
