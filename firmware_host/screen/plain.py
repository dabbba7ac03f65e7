"""The screens of a game that draws none of its own: the dice, the news, and who is asked what."""

from collections.abc import Container, Sequence
from functools import partial

from msgspec.structs import replace

from firmware_host.language import tr, trn
from firmware_host.rules.answers import Flipped, Spun
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import (
    Card,
    Choose,
    Coin,
    Faces,
    Keep,
    Over,
    Pick,
    Roll,
    Spin,
    Timer,
)
from firmware_host.screen import facts, lists, props
from firmware_host.screen.canvas import STAGE, WIDTH, Canvas, Rect, first_fitting
from firmware_host.screen.dice import CROWDED_DIE, die, draw_faces, draw_throw, small_die
from firmware_host.screen.font import BIG, BODY, BOLD, SMALL, smallest, without_emoji
from firmware_host.screen.pages import CAPTION, HEADING
from firmware_host.table.match.reveal import seat_up
from firmware_host.table.view import Choices, Play

MIDDLE, BOTTOM = STAGE.rows(16, 21), STAGE.rows(41)
WIDEST_GAP = 5


def draw(canvas: Canvas, play: Play) -> None:
    game, prompt = play.game, play.game.prompt()
    if draw_throw(canvas, play):
        _draw_heading(canvas, game if play.tumbling is not None else play.before)
    elif isinstance(play.answer, Flipped | Spun) and canvas.during(play.age, play.lands):
        _draw_luck(play, canvas)
    elif isinstance(prompt, Keep):
        _draw_keeping(canvas, play, prompt)
    elif isinstance(prompt, Pick) and play.choices:
        title = "\n".join([*_news(game), play.choices.title])
        lists.draw_pick(canvas, game, prompt, replace(play.choices, title=title))
    elif isinstance(prompt, Roll) and prompt.held:
        _draw_heading(canvas, game)
        _draw_kept(canvas, (), [*prompt.held, *[0] * prompt.dice], range(len(prompt.held)))
        task = trn("Roll {n} die", "Roll {n} dice", prompt.dice)
        task = tr("Rolling…") if prompt.seat in game.seats.boxes else task
        canvas.paragraph("\n".join(_news(game)) or task, STAGE.rows(MIDDLE.bottom + 1), rows=1)
    elif play.choices:
        _draw_question(canvas, play, play.choices)
    elif isinstance(prompt, Timer) and play.clock:
        _draw_heading(canvas, game)
        props.draw_clock(canvas, play.clock)
    else:
        facts.take_turns(canvas, _slides(play))


def _news(game: Game) -> list[str]:
    return [without_emoji(words) for event in game.news if (words := event.told(game))]


def _on_the_table(play: Play) -> Faces:
    """The dice just thrown with any that were held, unless the game says which to show."""
    prompt, roll = play.game.prompt(), play.before.prompt()
    if isinstance(prompt, Choose) and prompt.faces:
        return prompt.faces
    return (*roll.held, *play.faces) if isinstance(roll, Roll) and play.faces else ()


def _draw_heading(canvas: Canvas, game: Game) -> None:
    seat = seat_up(game)
    figure = str(game.figure(seat)) if game.standing(seat) else ""
    canvas.ends(game.seats.names[seat], figure, HEADING)


def _draw_top(canvas: Canvas, game: Game, aside: str = "") -> None:
    """The heading, in which any news takes the figure's place."""
    words, name = "\n".join(_news(game)) or aside, game.seats.names[seat_up(game)]
    if not words:
        _draw_heading(canvas, game)
    else:
        named = words if words.startswith(name) else f"{name}: {words}"
        canvas.paragraph(named, HEADING, "left", rows=1)


def _slides(play: Play) -> list[facts.Slide]:
    game, prompt, news = play.game, play.game.prompt(), _news(play.game)
    seat, is_over = seat_up(game), isinstance(prompt, Over)
    name, cue = game.seats.names[seat], "" if is_over else facts.next_up(game, seat)
    slides: list[facts.Slide] = [partial(_draw_roll, play, cue)] if _on_the_table(play) else []
    slides += [partial(_draw_luck, play)] if isinstance(play.answer, Flipped | Spun) else []
    slides += facts.fact_slides(news, cue=cue) if news else []
    if isinstance(prompt, Card):  # it comes first, since the next tap puts it away
        reads = first_fitting(WIDTH, tr("{name} reads", name=name), name)
        return facts.card_slides(prompt.text, reads, "", slides)
    asks = {Coin: tr("Flip the coin"), Spin: tr("Spin the pointer"), Timer: tr("Start the clock")}
    task = game.titled() if is_over else asks.get(type(prompt), tr("Your roll"))
    task = tr("Rolling…") if seat in game.seats.boxes and not is_over else task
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
    draw_faces(canvas, _on_the_table(play))
    if smallest(news) is SMALL and SMALL.width(news) <= WIDTH:
        canvas.line(news, CAPTION, "centre")


def _draw_question(canvas: Canvas, play: Play, choices: Choices) -> None:
    """The dice just thrown stay in view, beside the question and the news."""
    _draw_heading(canvas, play.game)
    left, faces = 0, _on_the_table(play)
    for face in faces:
        picture = small_die(face) if faces[2:] else die(face, size=CROWDED_DIE)
        canvas.stamp(picture, left, MIDDLE.middle - picture.height // 2)
        left += picture.width + 1
    words = "\n".join(filter(None, [*_news(play.game), choices.detail or choices.title]))
    beside = MIDDLE.inset(left + 2 if left else 0)
    canvas.paragraph(without_emoji(words), beside, fonts=[BIG, BOLD, BODY, SMALL], rows=1)
    lists.draw_across(canvas, choices)


def _draw_keeping(canvas: Canvas, play: Play, keep: Keep) -> None:
    if (choices := play.choices) is None:  # the box is thinking
        _draw_top(canvas, play.game)
        _draw_kept(canvas, keep.held, keep.faces, ())
        return
    selected = choices.options[choices.selected]
    is_a_die = selected.ticked is not None
    _draw_top(canvas, play.game, selected.detail if is_a_die else "")
    cursor = int(selected.id.split()[-1]) - 1 if is_a_die else None
    _draw_kept(canvas, keep.held, keep.faces, play.kept, cursor)
    if is_a_die or not selected.detail:
        lists.draw_across(canvas, choices)
        return
    room = BOTTOM.inset(0, min(SMALL.width(selected.detail) + 4, WIDTH // 2))
    plate = lists.draw_plate(canvas, selected, room)
    canvas.paragraph(selected.detail, BOTTOM.inset(plate.width + 3), "right", [BODY, SMALL], rows=1)


def _draw_kept(
    canvas: Canvas,
    held: Faces,
    faces: Sequence[int],
    kept: Container[int],
    cursor: int | None = None,
) -> None:
    """Kept dice are lit, and those that are kept for good are also small."""
    pictures = [small_die(face) for face in held]
    pictures += [
        die(f, scoring=None if n in kept else 0, size=CROWDED_DIE) for n, f in enumerate(faces)
    ]
    spare = WIDTH - sum(picture.width for picture in pictures)
    gap = min(spare // max(len(pictures) - 1, 1), WIDEST_GAP)
    left = (spare - gap * (len(pictures) - 1)) // 2
    for place, picture in enumerate(pictures, -len(held)):
        canvas.stamp(picture, left, MIDDLE.y + 1 + CROWDED_DIE - picture.height)
        if place == cursor:
            canvas.fill(Rect(left, MIDDLE.bottom + 1, picture.width, 2))
        left += picture.width + gap
