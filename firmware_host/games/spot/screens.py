"""Around the Spot's screens: the dice during a turn; its score and who is next between turns."""

from functools import partial

from firmware_host.language import tr, trn
from firmware_host.rules.around_the_spot import (
    AroundTheSpot,
    RolledForPoints,
    RolledForRounds,
    RolledToStart,
    Turn,
    TurnScored,
    is_even_triple,
)
from firmware_host.screen import facts
from firmware_host.screen.canvas import STAGE, WIDTH, Canvas, Rect
from firmware_host.screen.dice import die, draw_dice, draw_faces, draw_throw
from firmware_host.screen.lists import draw_figures
from firmware_host.screen.pages import CAPTION, HEADING
from firmware_host.table.view import Play

DICE_LINGER = 1.6  # before its score replaces a turn's last roll; a tap need not wait
FLASH = 0.2


def draw(canvas: Canvas, play: Play) -> None:
    game = play.game
    assert isinstance(game, AroundTheSpot) and isinstance(play.before, AroundTheSpot)
    if draw_throw(canvas, play):
        _draw_stakes(canvas, game if play.tumbling is not None else play.before)
    elif rolled := game.latest(RolledForPoints):
        _draw_points(canvas, play, game, rolled)
    elif bid := game.latest(RolledToStart):
        rolled_sum = f"{game.seats.names[bid.seat]}: {sum(bid.faces)}"
        _draw_opening(canvas, game, bid.faces, rolled_sum, _stakes(game))
    elif game.latest(RolledForRounds):
        _draw_opening(canvas, game, (game.rounds,), "", trn("{n} round", "{n} rounds", game.rounds))
    else:
        _draw_between_turns(canvas, game)


def _up(game: AroundTheSpot) -> str:
    return game.seats.names[game.seat]


def _running_score(turn: Turn) -> str:
    return f"{turn.points}×2={turn.score}" if turn.doubled else str(turn.score)


def _stakes(game: AroundTheSpot) -> str:
    """What the next roll is for."""
    if game.stage == "rounds":
        return tr("Roll for rounds")
    if game.stage != "starter":
        return tr("Round {round}/{rounds}", round=game.round, rounds=game.rounds)
    if game.bids:
        return tr("Beat {sum} to start", sum=max(bid for _, bid in game.bids))
    return tr("Tie! Roll again") if game.latest(RolledToStart) else tr("Highest starts")


def _draw_stakes(canvas: Canvas, game: AroundTheSpot) -> None:
    _draw_roller(canvas, _up(game), game.turn if game.stage == "turns" else None)
    canvas.line(_stakes(game), CAPTION, "centre")


def _draw_roller(canvas: Canvas, name: str, turn: Turn | None) -> None:
    canvas.ends(name, _running_score(turn) if turn else "", HEADING)


def _draw_opening(
    canvas: Canvas, game: AroundTheSpot, faces: tuple[int, ...], result: str, caption: str
) -> None:
    """A roll for who starts, or for the number of rounds."""

    def draw_roll(canvas: Canvas) -> None:
        facts.draw_cue(canvas, facts.next_up(game, game.seat), result, on_top=True)
        draw_faces(canvas, faces)
        canvas.line(caption, CAPTION, "centre")

    facts.take_turns(canvas, [draw_roll, _turn_slide(game, result or caption)])


def _draw_points(canvas: Canvas, play: Play, game: AroundTheSpot, rolled: RolledForPoints) -> None:
    turn, is_triple = rolled.turn, is_even_triple(rolled.faces)
    if is_triple and canvas.during(play.age, play.lands + rolled.dwell()):
        _celebrate(canvas, rolled, play.age - play.lands)
        return
    has_passed = turn.finished and game.stage != "over"
    if has_passed and not canvas.until(play.age, play.settles + DICE_LINGER):
        _draw_between_turns(canvas, game)
        return
    name, points = game.seats.names[rolled.seat], list(map(game.options.points, rolled.faces))
    if has_passed:
        scored = f"{name}: {turn.score}"
        facts.draw_cue(canvas, facts.next_up(game, game.seat), scored, on_top=True)
    else:
        _draw_roller(canvas, name, turn)
    faces = zip(rolled.faces, points, strict=True)
    draw_dice(canvas, [die(face, scoring=None if is_triple else pips) for face, pips in faces])
    left = trn("{n} roll left", "{n} rolls left", turn.rolls_left)
    doubling = tr("Double on") if turn.doubled else tr("Double off")
    gain = doubling if is_triple else f"+{sum(points)}"
    canvas.ends(tr("Last roll") if turn.finished else left, gain, CAPTION)


def _celebrate(canvas: Canvas, rolled: RolledForPoints, age: float) -> None:
    beat, doubled = int(age / FLASH), rolled.turn.doubled
    canvas.line(tr("DOUBLE!") if doubled else tr("CANCELLED!"), HEADING, "centre")
    canvas.line(
        tr("and an extra roll") if doubled else tr("A second even triple"), CAPTION, "centre"
    )
    faces = enumerate(rolled.faces)
    draw_dice(canvas, [die(face, scoring=None if (beat + n) % 3 else 0) for n, face in faces])
    if not doubled:
        return
    for spark in range(8):
        x, y = 2 + (spark * 4 + beat * 11) % 32, 1 + (spark * spark + beat * 3) % 11
        x = x if spark % 2 else WIDTH - 1 - x
        canvas.fill(Rect(x - 1, y, 3, 1))
        canvas.fill(Rect(x, y - 1, 1, 3))
    if beat % 2:
        canvas.invert(STAGE)


def _draw_between_turns(canvas: Canvas, game: AroundTheSpot) -> None:
    news = [event.told(game) for event in game.news if not isinstance(event, RolledForPoints)]
    if not news:
        _turn_slide(game)(canvas)
        return
    title = _stakes(game)
    if scored := game.latest(TurnScored):
        title = tr("Total: {score}", score=game.scores[scored.seat])
    elif game.turn != Turn():  # someone came or went in mid-turn
        title = tr("On {score}, {rolls} left", score=game.turn.score, rolls=game.turn.rolls_left)
    cue = "" if game.stage == "over" else facts.next_up(game, game.seat)
    turn = _turn_slide(game, news[-1])
    leaders: list[facts.Slide] = [partial(_draw_leaders, game), turn] if any(game.scores) else []
    facts.take_turns(
        canvas, [*facts.fact_slides(news, cue=cue, title=facts.Title(title)), turn, *leaders]
    )


def _turn_slide(game: AroundTheSpot, result: str = "") -> facts.Slide:
    task = tr("Rolling…") if game.seat in game.seats.boxes else tr("Your roll")
    return facts.turn_slide(_up(game), task, result, _stakes(game))


def _draw_leaders(game: AroundTheSpot, canvas: Canvas) -> None:
    leaders = game.ranking()[: facts.ROWS]
    rows = [(game.seats.names[seat], str(game.scores[seat])) for seat in leaders]
    draw_cue = facts.draw_slim_cue if rows[2:] else facts.draw_cue
    below = draw_cue(canvas, facts.next_up(game, game.seat)).y
    draw_figures(canvas, rows, STAGE.rows(0, below).inset(2, 2))
