"""The coin, the pointer's dial and the clock, as any game shows them."""

from math import cos, pi, sin

from PIL import Image, ImageDraw

from firmware_host.language import tr, trc
from firmware_host.rules.answers import Flipped, Spun
from firmware_host.screen.canvas import STAGE, Canvas
from firmware_host.screen.font import BIG
from firmware_host.table.view import Clock, Play

BELOW = STAGE.rows(17)  # a heading
PROP = 36  # the coin or the dial, left of the words
BESIDE = BELOW.inset(PROP + 6)
CLOCK_SHOWN = 2.0


def draw_luck(canvas: Canvas, play: Play) -> None:
    """The coin or the pointer, coming to rest."""
    moving = canvas.during(play.age, play.lands)
    if isinstance(play.answer, Flipped):
        heads, left = play.answer.heads, max(1 - play.age / play.lands, 0)
        canvas.stamp(_coin(cos(9 * pi * left * left), heads), 2, BELOW.y)
        if not moving:
            canvas.line(tr("HEADS") if heads else tr("TAILS"), BESIDE.rows(0, 26), "centre")
            canvas.line(
                tr("LED steady") if heads else tr("LED blinks"), BESIDE.rows(27, 8), "centre"
            )
    elif isinstance(play.answer, Spun) and play.needle:
        canvas.stamp(_dial(play.needle.turned), 2, BELOW.y)
        seat = play.needle.nearest if moving else play.answer.seat
        canvas.line(play.game.seats.names[seat], BESIDE.rows(0, 26), "centre")
        canvas.line(tr("Seat {number}", number=seat + 1), BESIDE.rows(27, 8), "centre")


def draw_clock(canvas: Canvas, clock: Clock) -> None:
    digits = f"{clock.seconds:.2f}" if canvas.during(clock.seconds, CLOCK_SHOWN) else "?.??"
    canvas.line(digits, BELOW.rows(0, 26).inset(41))  # centred, they would jitter


def _coin(facing: float, heads: bool) -> Image.Image:
    """A coin turning over. `facing` is 1 with the result showing, and -1 with the other side."""
    image, height = Image.new("1", (PROP, PROP)), max(round(PROP * abs(facing)), 3)
    side = Image.new("1", (PROP, PROP))
    pen = ImageDraw.Draw(side)
    shows_heads = heads == (facing > 0)
    pen.ellipse((0, 0, PROP - 1, PROP - 1), 255 * shows_heads, 255, width=3)
    initials = trc("tails, on the coin", "T"), trc("heads, on the coin", "H")
    letter = BIG.draw(initials[shows_heads])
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
