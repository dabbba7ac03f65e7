"""Around the Spot's screens: the dice during a turn, and the standings between turns."""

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
from firmware_host.screen.canvas import STAGE, WIDTH, Canvas, Rect, first_fitting
from firmware_host.screen.dice import DICE_TOP, DIE, die, draw_dice, draw_throw, small_die
from firmware_host.screen.font import BODY, BOLD, SMALL
from firmware_host.screen.pages import HEADING, next_up
from firmware_host.table.view import Play

CAPTION = STAGE.rows(46, 8)
STANDINGS = STAGE.rows(11, 32)
DICE_LINGER = 1.6  # before the standings replace a turn's last roll; a tap need not wait
FLASH = 0.2


def draw(canvas: Canvas, play: Play) -> None:
    game = play.game
    assert isinstance(game, AroundTheSpot) and isinstance(play.before, AroundTheSpot)
    if draw_throw(canvas, play):
        _draw_stakes(canvas, game if play.tumbling is not None else play.before)
    elif rolled := game.latest(RolledForPoints):
        _draw_points(canvas, play, game, rolled)
    elif game.latest(RolledForRounds):
        canvas.line(trn("{n} round", "{n} rounds", game.rounds), HEADING, "centre")
        draw_dice(canvas, [die(game.rounds)])
        canvas.line(tr("{name} goes first", name=_up(game)), CAPTION, "centre")
    elif bid := game.latest(RolledToStart):
        canvas.ends(game.seats.names[bid.seat], str(sum(bid.faces)), HEADING)
        draw_dice(canvas, [die(face) for face in bid.faces])
        _draw_roll_off(canvas, game)
    elif game.stage == "starter":
        canvas.line(next(iter(game.story()), tr("Who starts?")), HEADING, "centre")
        draw_dice(canvas, [die(face) for face in (1, 3, 5)])
        if game.bids:
            _draw_roll_off(canvas, game)
        else:
            canvas.line(tr("{name} rolls first", name=_up(game)), CAPTION, "centre")
    else:
        _draw_standings(canvas, play, game)


def _up(game: AroundTheSpot) -> str:
    return game.seats.names[game.seat]


def _running_score(turn: Turn) -> str:
    return f"{turn.points}×2={turn.score}" if turn.doubled else str(turn.score)


def _round(game: AroundTheSpot) -> str:
    return tr("Round {round}/{rounds}", round=game.round, rounds=game.rounds)


def _draw_stakes(canvas: Canvas, game: AroundTheSpot) -> None:
    """What the dice in the air are for."""
    canvas.ends(_up(game), _running_score(game.turn) if game.stage == "turns" else "", HEADING)
    stakes = {"starter": tr("Highest starts"), "rounds": tr("How many rounds?")}
    canvas.line(stakes.get(game.stage) or _round(game), CAPTION, "centre")


def _draw_roll_off(canvas: Canvas, game: AroundTheSpot) -> None:
    if game.stage != "starter":
        tasks = [tr("{name} starts: roll for rounds"), tr("{name} starts: rounds?")]
        tasks = [*tasks * (game.stage == "rounds"), tr("{name} starts")]
        task = first_fitting(WIDTH, *(task.format(name=_up(game)) for task in tasks))
        canvas.line(task, CAPTION, "centre")
    elif game.bids:
        canvas.ends(
            next_up(game, game.seat),
            tr("beat {sum}", sum=max(bid for _, bid in game.bids)),
            CAPTION,
        )
    else:
        canvas.ends(next_up(game, game.seat), tr("Tie!"), CAPTION)


def _draw_points(canvas: Canvas, play: Play, game: AroundTheSpot, rolled: RolledForPoints) -> None:
    turn, is_triple = rolled.turn, is_even_triple(rolled.faces)
    if is_triple and canvas.during(play.age, play.lands + rolled.dwell()):
        _celebrate(canvas, rolled, play.age - play.lands)
        return
    is_over = game.stage == "over"
    if turn.finished and not is_over and not canvas.until(play.age, play.settles + DICE_LINGER):
        _draw_standings(canvas, play, game)
        return
    points = [game.options.points(face) for face in rolled.faces]
    canvas.ends(game.seats.names[rolled.seat], _running_score(turn), HEADING)
    faces = zip(rolled.faces, points, strict=True)
    draw_dice(canvas, [die(face, scoring=None if is_triple else pips) for face, pips in faces])
    if turn.finished:
        coming = tr("Last roll") if is_over else next_up(game, game.seat)
    else:
        coming = trn("{n} roll left", "{n} rolls left", turn.rolls_left)
    doubling = tr("Double on") if turn.doubled else tr("Double off")
    gain = doubling if is_triple else f"+{sum(points)}"
    canvas.ends(coming, gain, CAPTION)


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
        canvas.invert(STAGE.rows(0, DICE_TOP + DIE + 8))


def _draw_standings(canvas: Canvas, play: Play, game: AroundTheSpot) -> None:
    top = STAGE.rows(0, 10)
    if (scored := game.latest(TurnScored)) and play.faces:
        for index, face in enumerate(play.faces):
            canvas.stamp(small_die(face), 12 * index, 0)
        beside, name = top.inset(39), game.seats.names[scored.seat]
        words = first_fitting(beside.width, scored.told(game), f"{name} +{scored.score}")
        canvas.line(words, beside, fonts=[SMALL])
    else:
        canvas.line(game.story()[0], top, "centre")
    ranking = game.ranking()
    font = {2: BOLD, 3: BODY}.get(len(ranking), SMALL)
    rows, columns = STANDINGS.height // font.height, 1 if len(ranking) <= 4 else 2
    first = rows * columns * canvas.page(-(-len(ranking) // (rows * columns)))
    for place, seat in enumerate(ranking[first : first + rows * columns]):
        column, row = divmod(place, rows)
        box = STANDINGS.rows(row * font.height + (font is BOLD) * 3, font.height)
        box = box.inset(67 * column, 67 * (1 - column)) if columns == 2 else box.inset(2, 2)
        name = game.seats.names[seat]
        name = f"({name})" if seat in game.seats.sitting_out else name
        canvas.ends(name, str(game.scores[seat]), box, [font, SMALL])
    bar = STAGE.rows(44, 10)
    hint = _round(game) if game.rounds else tr("rounds?")
    if game.turn != Turn():  # someone came or went in mid-turn
        hint = tr("on {score}, {rolls} left", score=game.turn.score, rolls=game.turn.rolls_left)
    fits = SMALL.width(f"{next_up(game, game.seat)}  {hint}") <= WIDTH - 6
    canvas.ends(next_up(game, game.seat), hint if fits else "", bar.inset(2, 2), [SMALL])
    canvas.invert(bar)
