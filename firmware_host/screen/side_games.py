"""The screens of OddShot's side games: the coin, the spin, the cards, picks and the chug."""

from math import cos, pi, sin

from msgspec.structs import replace
from PIL import Image, ImageDraw

from firmware_host.rules.oddshot import wording
from firmware_host.rules.oddshot.board import Square
from firmware_host.rules.oddshot.events import ClockStopped, CoinFell, PointerStopped
from firmware_host.rules.oddshot.party import Party
from firmware_host.rules.oddshot.race import OddShot
from firmware_host.rules.prompts import Card, Coin, Pick, Spin, Timer
from firmware_host.screen.canvas import STAGE, Box, Canvas, first_fitting
from firmware_host.screen.font import BIG, BODY, SMALL
from firmware_host.screen.icons import ICON, icon
from firmware_host.screen.pages import draw_choices
from firmware_host.table.view import Clock, Play

BELOW = STAGE.rows(17)
PROP = 36  # the coin or the dial, left of the words
BESIDE = BELOW.inset(PROP + 6)
CLOCK_SHOWN = 2.0


def square_icon(game: Party) -> Image.Image:
    is_dry = game.square == "drink" and game.options.forfeit == "points"
    return icon("penalty" if is_dry else game.square)


def draw_prompt(canvas: Canvas, play: Play, game: Party) -> bool:
    """Draw the side game that is waiting for the button, if there is one."""
    name, forfeit = game.seats.names[game.seat], game.options.forfeit
    match game.prompt():
        case Coin() | Spin() as prompt:
            _draw_heading(canvas, game)
            verb = "flips" if isinstance(prompt, Coin) else "spins"
            canvas.line(f"{name} {verb}", BELOW.rows(0, 20), "centre")
            canvas.paragraph(wording.effect(Square(game.square), forfeit), BELOW.rows(21, 16))
        case Card(text=text):
            canvas.stamp(square_icon(game), 0, 0)
            beside = STAGE.rows(0, 8).inset(ICON + 3)
            asks = first_fitting(beside.width, f"{name}: this or your own", f"{name} reads")
            canvas.line(asks, beside)
            canvas.line(wording.card_task(game.square, forfeit), beside.rows(8, 8))
            canvas.paragraph(text, BELOW, fonts=[BODY, SMALL])
        case Pick(among=among) if play.choices:
            detail = _about_pick(game, among[play.choices.selected :])
            draw_choices(canvas, replace(play.choices, detail=detail))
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
    moving = canvas.during(play.age, play.lands)
    if isinstance(event, CoinFell):
        left = max(1 - play.age / play.lands, 0)
        canvas.stamp(_coin(cos(9 * pi * left * left), event.heads), 2, BELOW.y)
        if not moving:
            canvas.line(event.told(game), BESIDE.rows(3, 20), "centre")
            canvas.line(
                f"LED {'steady' if event.heads else 'blinks'}", BESIDE.rows(25, 8), "centre"
            )
    elif play.needle:
        canvas.stamp(_dial(play.needle.turned), 2, BELOW.y)
        seat = (
            play.needle.nearest if moving or not isinstance(event, PointerStopped) else event.seat
        )
        canvas.line(game.seats.names[seat], BESIDE.rows(3, 20), "centre")
        canvas.line(f"Seat {seat + 1}", BESIDE.rows(25, 8), "centre")
    else:
        canvas.paragraph(event.told(game), BELOW)
        canvas.invert(BELOW)
    return True


def _title(game: Party) -> str:
    return wording.title(game.square, game.options.forfeit)


def _about_pick(game: Party, highlighted: tuple[int, ...]) -> str:
    picks = f"{game.seats.names[game.seat]} picks"
    if isinstance(game, OddShot):
        picks = first_fitting(STAGE.width - 6, f"{_title(game)}: {picks}", picks)
    if not highlighted:
        return picks
    seat = highlighted[0]
    to_go = f", {game.to_go(seat)} to go" if isinstance(game, OddShot) else ""
    return f"Seat {seat + 1}{to_go}\n{picks}"


def _draw_heading(canvas: Canvas, game: Party) -> None:
    canvas.stamp(square_icon(game), 0, 0)
    canvas.line(_title(game), STAGE.rows(0, ICON).inset(ICON + 4))


def _draw_clock(canvas: Canvas, game: Party, timer: Timer, clock: Clock | None) -> None:
    name = game.seats.names[game.seat]
    verb = "drinks" if game.options.forfeit == "sips" else "freezes"
    dare = "Others: press at 5.00!" if timer.may_stop else "The last time"
    if clock is None:
        again = "for 5 s" if timer.may_stop else "again"
        canvas.paragraph(f"{name} {verb} {again}", BELOW.rows(0, 27))
    else:
        hidden = not canvas.during(clock.seconds, CLOCK_SHOWN)
        digits = "?.??" if hidden else f"{clock.seconds:.2f}"
        canvas.line(digits, BELOW.rows(3, 20).inset(47))  # centred, they would jitter
        dare = "Pressed. Wait for it…" if clock.pressed else dare
    canvas.line(dare, Box(0, 45, STAGE.width, 8), "centre")


def _coin(facing: float, heads: bool) -> Image.Image:
    """A coin turning over. `facing` is 1 with the result showing, and -1 with the other side."""
    image, height = Image.new("1", (PROP, PROP)), max(round(PROP * abs(facing)), 3)
    side = Image.new("1", (PROP, PROP))
    pen = ImageDraw.Draw(side)
    shows_heads = heads == (facing > 0)
    pen.ellipse((0, 0, PROP - 1, PROP - 1), 255 * shows_heads, 255, width=3)
    letter = BIG.draw("H" if shows_heads else "T")
    side.paste(255 * (not shows_heads), ((PROP - letter.width) // 2, 9), letter)
    image.paste(side.resize((PROP, height)), (0, (PROP - height) // 2))
    return image


def _dial(turned: float) -> Image.Image:
    image, middle = Image.new("1", (PROP, PROP)), (PROP - 1) / 2
    pen = ImageDraw.Draw(image)
    hub = (middle, middle + 8)

    def towards(share: float, radius: float) -> tuple[float, float]:
        return hub[0] - radius * cos(pi * share), hub[1] - radius * sin(pi * share)

    for tick in range(7):
        pen.line((towards(tick / 6, middle - 2), towards(tick / 6, middle)), 255)
    pen.line((hub, towards(turned, middle - 4)), 255, width=2)
    pen.ellipse((hub[0] - 2, hub[1] - 2, hub[0] + 3, hub[1] + 3), 255)
    return image
