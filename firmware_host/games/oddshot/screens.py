"""OddShot's screens: the roll, the walk round the ring, and what the square did."""

from firmware_host.games.oddshot.ring import INSIDE, draw_ring
from firmware_host.games.oddshot.side_games import (
    draw_outcome,
    draw_prompt,
    icon,
    square_icon,
    to_go,
)
from firmware_host.language import tr
from firmware_host.rules.answers import Picked
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.events import CoinFell, Landed, Moved, Opened, Sipped
from firmware_host.rules.oddshot.party import Party
from firmware_host.rules.oddshot.race import OddShot, progress_after
from firmware_host.screen.canvas import Canvas, Rect
from firmware_host.screen.dice import DICE_TOP, DIE, die, die_left, draw_dice, draw_throw
from firmware_host.screen.font import SMALL
from firmware_host.screen.icons import ICON
from firmware_host.screen.pages import next_up
from firmware_host.table.view import Play

TOP, MIDDLE, BOTTOM = INSIDE.rows(0, 8), INSIDE.rows(8, 24), INSIDE.rows(32, 8)
ABOVE_BOTTOM = INSIDE.rows(1, 30)
WALK = 0.7  # of a move's dwell; for the rest the piece stands on its new square


def draw(canvas: Canvas, play: Play) -> None:
    game, before = play.game, play.before
    assert isinstance(game, Party) and isinstance(before, Party)
    if draw_throw(canvas, play):
        thrower = game if play.tumbling is not None else before
        _draw_places(canvas, thrower, thrower.seat)
        canvas.line(thrower.seats.names[thrower.seat], TOP, "centre")
    elif not (
        _draw_walk(canvas, play, game, before)
        or draw_outcome(canvas, play, game)
        or draw_prompt(canvas, play, game)
    ):
        _draw_result(canvas, play, game, before.seat)


def _draw_places(
    canvas: Canvas, game: Party, mover: int, moved: dict[int, int] | None = None
) -> None:
    if isinstance(game, OddShot):
        places = {seat: game.progress[seat] for seat in game.seats.playing}
        draw_ring(canvas, len(game.board), places | (moved or {}), mover)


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


def _draw_walk(canvas: Canvas, play: Play, game: Party, before: Party) -> bool:
    places, move = walk(play, len(before.board)) if isinstance(before, OddShot) else ({}, None)
    if move is not None:
        canvas.animate()
        _draw_places(canvas, before, move.seat, places)
        _draw_move(canvas, game, move)
    return move is not None


def _draw_move(canvas: Canvas, game: Party, move: Moved) -> None:
    name = game.seats.names[move.seat]
    way = f": {wording.direction(move.steps)}"
    canvas.line(SMALL.shorten(name, TOP.width - SMALL.width(way) - 1) + way, TOP, "centre")
    left = die_left(0, 1)
    if move.by == "roll":
        draw_dice(canvas, [die(abs(move.steps))])
    else:
        canvas.stamp(icon(game.square, 2), left, DICE_TOP)
    arrow, x = ("forward", left + DIE + 10) if move.steps > 0 else ("back", left - ICON - 10)
    canvas.stamp(icon(arrow), x, DICE_TOP + (DIE - ICON) // 2)


def _draw_result(canvas: Canvas, play: Play, game: Party, actor: int) -> None:
    moves = [event for event in game.news if isinstance(event, Moved)]
    roll = next((move for move in moves if move.by == "roll"), None)
    _draw_places(canvas, game, moves[-1].seat if moves else actor)
    if roll and not game.latest(Landed):  # a winning roll, or one for the players' own board
        _draw_move(canvas, game, roll)
        if not game.winners:
            canvas.line(next_up(game, game.seat), BOTTOM.rows(7, 8), "centre")
        return
    if not game.news:
        canvas.line(game.seats.names[game.seat], ABOVE_BOTTOM, "centre")
        _draw_to_go(canvas, game, game.seat, tr("Your roll"), BOTTOM)
        return
    if not game.winners:
        _draw_to_go(canvas, game, game.seat, next_up(game, game.seat), BOTTOM)
    if game.latest(Opened):
        canvas.paragraph(wording.welcome(game.options.forfeit, "\n"), ABOVE_BOTTOM)
    elif roll or game.latest(Sipped) or play.lands or isinstance(play.answer, Picked):
        arrow = f" {'→' if roll.steps > 0 else '←'}{abs(roll.steps)}" if roll else ""
        _draw_to_go(canvas, game, actor, game.seats.names[actor], TOP, arrow)
        _draw_effect(canvas, game, [event.told(game) for event in game.news if event is not roll])
    else:
        canvas.paragraph("\n".join(game.story()), ABOVE_BOTTOM)


def _draw_to_go(
    canvas: Canvas, game: Party, seat: int, who: str, box: Rect, arrow: str = ""
) -> None:
    left = to_go(game, seat)
    room = box.width - SMALL.width(f"{arrow} {left}") - 2
    canvas.ends(SMALL.shorten(who, room) + arrow, left, box)


def _draw_effect(canvas: Canvas, game: Party, told: list[str]) -> None:
    """The square's icon, and beside it what happened: large, if it is one short fact."""
    picture = icon("tails") if CoinFell(heads=False) in game.news else square_icon(game)
    canvas.stamp(picture, MIDDLE.x, MIDDLE.y + 4)
    box = MIDDLE.inset(ICON + 3)
    heading, *facts = (
        told if told[1:] else [wording.title(game.square, game.options.forfeit), *told]
    )
    if len(facts) == 1 and max(map(SMALL.width, (heading, *facts))) <= box.width:
        canvas.line(heading, box.rows(1, 8))
        canvas.line(facts[0], box.rows(9, 14))
        return
    # The icon can stand in for the square's name, but nothing can for who sips.
    whole, room = "\n".join([heading, *facts]), box.height // SMALL.height
    is_crowded = len(SMALL.wrap(whole, box.width)) > room and game.latest(Landed)
    canvas.paragraph("\n".join(facts) if is_crowded else whole, box, "left")
