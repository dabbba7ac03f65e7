"""The screens of OddShot's side games: the coin, the spin, the cards, picks and the chug."""

from functools import partial
from pathlib import Path

from PIL import Image

from firmware_host.language import tr, trn
from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Square
from firmware_host.rules.oddshot.events import ClockStopped, CoinFell, PointerStopped
from firmware_host.rules.oddshot.party import Party
from firmware_host.rules.oddshot.race import OddShot
from firmware_host.rules.prompts import Card, Coin, Pick, Spin, Timer
from firmware_host.screen import icons
from firmware_host.screen.canvas import STAGE, Canvas, first_fitting
from firmware_host.screen.font import BODY, SMALL
from firmware_host.screen.icons import ICON
from firmware_host.screen.lists import draw_choices
from firmware_host.screen.props import BELOW, draw_clock, draw_luck
from firmware_host.table.view import Clock, Play

icon = partial(icons.icon, sheet=Path(__file__).with_name("icons.txt"))


def square_icon(game: Party) -> Image.Image:
    is_dry = game.square == "drink" and game.options.forfeit == "points"
    return icon("penalty" if is_dry else game.square)


def draw_prompt(canvas: Canvas, play: Play, game: Party) -> bool:
    """Draw the side game that is waiting for the button, if there is one."""
    name, forfeit = game.seats.names[game.seat], game.options.forfeit
    match game.prompt():
        case Coin() | Spin() as prompt:
            _draw_heading(canvas, game)
            task = tr("{name} flips") if isinstance(prompt, Coin) else tr("{name} spins")
            canvas.line(task.format(name=name), BELOW.rows(0, 20), "centre")
            canvas.paragraph(wording.effect(Square(game.square), forfeit), BELOW.rows(21, 16))
        case Card(text=text):
            canvas.stamp(square_icon(game), 0, 0)
            beside = STAGE.rows(0, 8).inset(ICON + 3)
            asks = tr("{name}: this or your own", name=name), tr("{name} reads", name=name)
            canvas.line(first_fitting(beside.width, *asks), beside)
            canvas.line(wording.card_task(game.square, forfeit), beside.rows(8, 8))
            canvas.paragraph(text, BELOW, fonts=[BODY, SMALL])
        case Pick(among=among) if play.choices:
            detail = _about_pick(game, among[play.choices.selected :])
            draw_choices(canvas, play.choices, detail)
        case Timer() as timer:
            _draw_heading(canvas, game)
            _draw_clock(canvas, game, timer, play.clock)
        case _:
            return False
    return True


def draw_outcome(canvas: Canvas, play: Play, game: Party) -> bool:
    """Draw the coin, the pointer or the clock coming to rest, if one is."""
    event = game.news[0] if game.news else None
    if not isinstance(event, CoinFell | PointerStopped | ClockStopped):
        return False
    if not canvas.until(play.age, play.lands + event.dwell()):
        return False
    _draw_heading(canvas, game)
    if isinstance(event, ClockStopped):
        canvas.paragraph(event.told(game), BELOW)
        canvas.invert(BELOW)
    else:
        draw_luck(canvas, play)
    return True


def _title(game: Party) -> str:
    return wording.title(game.square, game.options.forfeit)


def _about_pick(game: Party, highlighted: tuple[int, ...]) -> str:
    picks = tr("{name} picks", name=game.seats.names[game.seat])
    if isinstance(game, OddShot):
        picks = first_fitting(STAGE.width - 6, f"{_title(game)}: {picks}", picks)
    if not highlighted:
        return picks
    seat = highlighted[0]
    facts = [tr("Seat {number}", number=seat + 1), to_go(game, seat)]
    return f"{', '.join(filter(None, facts))}\n{picks}"


def to_go(game: Party, seat: int) -> str:
    return trn("{n} to go", "{n} to go", game.to_go(seat)) if isinstance(game, OddShot) else ""


def _draw_heading(canvas: Canvas, game: Party) -> None:
    canvas.stamp(square_icon(game), 0, 0)
    canvas.line(_title(game), STAGE.rows(0, ICON).inset(ICON + 4))


def _draw_clock(canvas: Canvas, game: Party, timer: Timer, clock: Clock | None) -> None:
    dare = tr("Others: press at 5.00!") if timer.may_stop else tr("The last time")
    if clock is None:
        tasks = {
            ("sips", True): tr("{name} drinks for 5 s"),
            ("sips", False): tr("{name} drinks again"),
            ("points", True): tr("{name} freezes for 5 s"),
            ("points", False): tr("{name} freezes again"),
        }
        task = tasks[game.options.forfeit, timer.may_stop]
        canvas.paragraph(task.format(name=game.seats.names[game.seat]), BELOW.rows(0, 27))
    else:
        draw_clock(canvas, clock)
        dare = tr("Pressed. Wait for it…") if clock.pressed else dare
    canvas.line(dare, STAGE.rows(45, 8), "centre")
