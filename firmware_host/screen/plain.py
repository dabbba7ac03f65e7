"""The screens of a game that draws none of its own: the dice, the news, and who is asked what."""

from functools import partial

from firmware_host.language import tr
from firmware_host.rules.answers import Flipped, Spun
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Card, Coin, Keep, Over, Pick, Spin, Timer
from firmware_host.screen import facts, lists, props
from firmware_host.screen.canvas import STAGE, WIDTH, Canvas
from firmware_host.screen.dice import CROWDED_DIE, die, draw_dice, draw_faces, draw_throw, small_die
from firmware_host.screen.font import BIG, BODY, BOLD, SMALL, smallest, without_emoji
from firmware_host.screen.pages import CAPTION, HEADING
from firmware_host.table.match.reveal import seat_up
from firmware_host.table.view import Choices, Play

MIDDLE, BOTTOM = STAGE.rows(16, 21), STAGE.rows(41)


def draw(canvas: Canvas, play: Play) -> None:
    game, prompt = play.game, play.game.prompt()
    if draw_throw(canvas, play):
        _draw_heading(canvas, game if play.tumbling is not None else play.before)
    elif isinstance(play.answer, Flipped | Spun) and canvas.during(play.age, play.lands):
        _draw_luck(play, canvas)
    elif isinstance(prompt, Keep) and play.choices:
        _draw_keeping(canvas, game, prompt, play.choices)
    elif isinstance(prompt, Pick) and play.choices:
        lists.draw_pick(canvas, game, prompt, play.choices)
    elif play.choices:
        _draw_question(canvas, play, play.choices)
    elif isinstance(prompt, Timer) and play.clock:
        _draw_heading(canvas, game)
        props.draw_clock(canvas, play.clock)
    else:
        facts.take_turns(canvas, _slides(play))


def _news(game: Game) -> list[str]:
    return [without_emoji(event.told(game)) for event in game.news]


def _draw_heading(canvas: Canvas, game: Game) -> None:
    seat = seat_up(game)
    figure = str(game.figure(seat)) if game.standing(seat) else ""
    canvas.ends(game.seats.names[seat], figure, HEADING)


def _slides(play: Play) -> list[facts.Slide]:
    game, prompt, news = play.game, play.game.prompt(), _news(play.game)
    seat, is_over = seat_up(game), isinstance(prompt, Over)
    name, cue = game.seats.names[seat], "" if is_over else facts.next_up(game, seat)
    slides: list[facts.Slide] = [partial(_draw_roll, play, cue)] if play.faces else []
    slides += [partial(_draw_luck, play)] if isinstance(play.answer, Flipped | Spun) else []
    slides += facts.fact_slides(news, cue=cue) if news else []
    if isinstance(prompt, Card):  # it comes first, since the next tap puts it away
        reads = tr("{name} reads", name=name)
        return facts.card_slides(prompt.text, reads, facts.Title(game.title)) + slides
    asks = {Coin: tr("Flip the coin"), Spin: tr("Spin the pointer"), Timer: tr("Start the clock")}
    task = game.title if is_over else asks.get(type(prompt), tr("Your roll"))
    standing = [f"{heading.capitalize()}: {n}" for heading, n in game.scoreline(seat).items()]
    return [*slides, facts.turn_slide(name, task, *news[-1:], *standing[:1])]


def _draw_luck(play: Play, canvas: Canvas) -> None:
    if play.age < play.lands or isinstance(play.game.prompt(), Over):
        _draw_heading(canvas, play.before)
    else:
        facts.draw_cue(canvas, facts.next_up(play.game, seat_up(play.game)), on_top=True)
    props.draw_luck(canvas, play)


def _draw_roll(play: Play, cue: str, canvas: Canvas) -> None:
    game, roller, news = play.game, seat_up(play.before), " ".join(_news(play.game))
    if cue and roller != seat_up(game):
        figure = f"{game.seats.names[roller]}: {game.figure(roller)}"
        facts.draw_cue(canvas, cue, figure if game.standing(roller) else "", on_top=True)
    else:
        _draw_heading(canvas, game)
    draw_faces(canvas, play.faces)
    if smallest(news) is SMALL and SMALL.width(news) <= WIDTH:
        canvas.line(news, CAPTION, "centre")


def _draw_question(canvas: Canvas, play: Play, choices: Choices) -> None:
    """The dice just thrown stay in view, beside the question and the news."""
    _draw_heading(canvas, play.game)
    left = 0
    for face in play.faces:
        picture = small_die(face) if play.faces[2:] else die(face, size=CROWDED_DIE)
        canvas.stamp(picture, left, MIDDLE.middle - picture.height // 2)
        left += picture.width + 1
    words = "\n".join(filter(None, [choices.detail or choices.title, *_news(play.game)]))
    beside = MIDDLE.inset(left + 2 if left else 0)
    canvas.paragraph(without_emoji(words), beside, fonts=[BIG, BOLD, BODY, SMALL], rows=1)
    lists.draw_across(canvas, choices)


def _draw_keeping(canvas: Canvas, game: Game, keep: Keep, choices: Choices) -> None:
    """Kept dice are lit."""
    _draw_heading(canvas, game)
    dice = [option for option in choices.options if option.ticked is not None]
    selected = choices.options[choices.selected]
    pictures = [
        die(face, scoring=None if option.ticked else 0, size=CROWDED_DIE)
        for face, option in zip(keep.faces, dice, strict=True)
    ]
    draw_dice(canvas, pictures, dice.index(selected) if selected in dice else None, top=MIDDLE.y)
    plate = lists.draw_plate(canvas, selected, BOTTOM)
    if selected not in dice:
        beside = BOTTOM.inset(plate.width + 3)
        canvas.paragraph(choices.detail or choices.title, beside, "right", [SMALL], rows=1)
