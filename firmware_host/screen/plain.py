"""The screens of a game that draws none of its own: the dice, the news, and who is asked what."""

from firmware_host.language import tr
from firmware_host.rules.answers import Flipped, Spun
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Card, Coin, Keep, Over, Spin, Timer
from firmware_host.screen import props
from firmware_host.screen.canvas import STAGE, Canvas, Rect
from firmware_host.screen.dice import die, draw_dice, draw_throw, small_die
from firmware_host.screen.font import BODY, SMALL
from firmware_host.screen.pages import HEADING
from firmware_host.table.view import Choices, Play

MIDDLE = STAGE.rows(15, 30)
CAPTION = STAGE.rows(46, 8)


def draw(canvas: Canvas, play: Play) -> None:
    game, prompt = play.game, play.game.prompt()
    if draw_throw(canvas, play):
        _draw_heading(canvas, game if play.tumbling is not None else play.before)
    elif isinstance(play.answer, Flipped | Spun) and canvas.during(play.age, play.lands):
        _draw_heading(canvas, play.before)
        props.draw_luck(canvas, play)
    elif isinstance(prompt, Keep) and play.choices:
        _draw_heading(canvas, game)
        _draw_keeping(canvas, prompt, play.choices)
    elif play.choices:
        _draw_heading(canvas, game)
        _draw_question(canvas, play, play.choices)
    elif isinstance(prompt, Card):
        _draw_heading(canvas, game)
        canvas.paragraph(prompt.text, STAGE.rows(14), fonts=[BODY, SMALL])
    elif isinstance(prompt, Timer) and play.clock:
        _draw_heading(canvas, game)
        props.draw_clock(canvas, play.clock)
    else:
        _draw_heading(canvas, game)
        _draw_news(canvas, play)


def _draw_heading(canvas: Canvas, game: Game) -> None:
    prompt = game.prompt()
    seat = prompt.winners[0] if isinstance(prompt, Over) else prompt.seat
    figure = str(game.figure(seat)) if game.standing(seat) else ""
    canvas.ends(game.seats.names[seat], figure, HEADING)


def _draw_news(canvas: Canvas, play: Play) -> None:
    game = play.game
    news = " ".join(event.told(game) for event in game.news)
    asks = {Coin: tr("Flip the coin"), Spin: tr("Spin the pointer"), Timer: tr("Start the clock")}
    task = asks.get(type(game.prompt()), tr("Your roll") if play.dice else "")
    if play.faces:
        draw_dice(canvas, [die(face) for face in play.faces])
        canvas.paragraph(news or task, CAPTION, fonts=[SMALL])
    else:
        canvas.paragraph(news or task, MIDDLE)
        canvas.line(task if news else "", CAPTION, "centre")


def _draw_question(canvas: Canvas, play: Play, choices: Choices) -> None:
    """The dice just thrown stay in view, beside the news and the question."""
    for index, face in enumerate(play.faces):
        canvas.stamp(small_die(face), 11 * index, 20)
    news = [event.told(play.game) for event in play.game.news]
    words = "\n".join(filter(None, [*news, choices.detail or choices.title]))
    canvas.paragraph(words, STAGE.rows(14, 23).inset(11 * len(play.faces) + 2), fonts=[BODY, SMALL])
    _draw_selected(canvas, choices, STAGE.rows(38, 15))


def _draw_keeping(canvas: Canvas, keep: Keep, choices: Choices) -> None:
    """Kept dice are lit."""
    kept = [option.ticked for option in choices.options if option.ticked is not None]
    faces = zip(keep.faces, kept, strict=True)
    pointed_at = (
        choices.selected - 1 if choices.options[choices.selected].ticked is not None else None
    )
    draw_dice(canvas, [die(f, scoring=None if is_kept else 0) for f, is_kept in faces], pointed_at)
    if pointed_at is None:
        _draw_selected(canvas, choices, CAPTION, choices.detail)


def _draw_selected(canvas: Canvas, choices: Choices, bar: Rect, instead: str = "") -> None:
    place = f"{choices.selected + 1}/{len(choices.options)}"
    taken = canvas.line(place, bar.inset(0, 2), "right", [SMALL]).width
    canvas.paragraph(instead or choices.labels[choices.selected], bar.inset(3, taken + 5), "left")
    canvas.invert(bar)
