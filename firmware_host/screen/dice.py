"""Dice: tumbling, landed, and with their scoring pips picked out."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw

from firmware_host.rules.prompts import Roll
from firmware_host.screen.canvas import WIDTH, Canvas, Rect
from firmware_host.screen.pages import HEADING
from firmware_host.table.match.reveal import FRAME
from firmware_host.table.view import DiceCheck, Play

# Within four of the panel's 8-pixel pages, which keeps a tumbling frame short on the bus.
DIE, DICE_TOP = 30, HEADING.bottom
GAP = 9
CROWDED_DIE = 20
STAGGER = 0.09  # seconds between one die landing and the next
FRAMES_A_FACE = 4
TUMBLE_ORDER = (1, 3, 6, 2, 4, 5)  # each face borders the next on a real die

PIP = 6
_SOLID_PIP = Image.frombytes("1", (PIP, PIP), bytes.fromhex("78fcfcfcfc78"))
_RING_PIP = Image.frombytes("1", (PIP, PIP), bytes.fromhex("788484848478"))

CENTRE = (0, 0)
_PAIR, _OTHER_PAIR, _SIDES = ((-1, 1), (1, -1)), ((-1, -1), (1, 1)), ((-1, 0), (1, 0))
PIPS: dict[int, tuple[tuple[int, int], ...]] = {
    0: (),
    1: (CENTRE,),
    2: _PAIR,
    3: (*_PAIR, CENTRE),
    4: _PAIR + _OTHER_PAIR,
    5: (*_PAIR, *_OTHER_PAIR, CENTRE),
    6: _PAIR + _OTHER_PAIR + _SIDES,
}


@cache
def die(face: int, *, scoring: int | None = None, size: int = DIE, width: int = 0) -> Image.Image:
    """If `scoring` counts the pips that score, those are solid on a lit die and the rest rings."""
    width, pip_size, spacing = width or size, size // 5, size * 4 // 15
    image = Image.new("1", (width, size))
    pen = ImageDraw.Draw(image)
    lit = scoring != 0
    body, ink = (255, 0) if lit else (0, 255)
    pen.rounded_rectangle((0, 0, width - 1, size - 1), min(size // 7, width // 2 - 1), body, 255)
    squeeze = width / size
    for number, (column, row) in enumerate(PIPS[face]):
        pip = _SOLID_PIP if scoring is None or number < scoring or size < DIE else _RING_PIP
        pip = pip.resize((max(round(pip_size * squeeze), 1), pip_size))
        x = round((width - pip.width) / 2 + column * spacing * squeeze)
        image.paste(ink, (x, (size - pip_size) // 2 + row * spacing), pip)
    return image


@cache
def small_die(face: int) -> Image.Image:
    image = Image.new("1", (10, 10))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 9, 9), 255)
    for column, row in PIPS[face]:
        x, y = 4 + 3 * column, 4 + 3 * row
        pen.rectangle((x, y, x + 1, y + 1), 0)
    return image


@cache
def _rolling(step: int) -> Image.Image:
    """A cube turning about its upright axis: one face narrows as the next one widens."""
    turns, phase = divmod(step, FRAMES_A_FACE)
    leaving, coming = (TUMBLE_ORDER[(turns + n) % len(TUMBLE_ORDER)] for n in (0, 1))
    if phase == 0:
        return die(leaving)
    image, edge = Image.new("1", (DIE, DIE)), DIE * phase // FRAMES_A_FACE
    image.paste(die(coming, width=edge), (0, 0))
    image.paste(die(leaving, width=DIE - edge - 1), (edge + 1, 0))
    return image


def tumbling_die(seconds: float, index: int = 0) -> Image.Image:
    step = round(seconds / FRAME) + 1 + 9 * index
    return _rolling(step % (FRAMES_A_FACE * len(TUMBLE_ORDER)))


def die_size(dice: int) -> int:
    return DIE if dice <= 4 else CROWDED_DIE


def die_left(index: int, dice: int, size: int = DIE) -> int:
    gap = min((WIDTH - dice * size) // max(dice - 1, 1), GAP)
    return (WIDTH - dice * (size + gap) + gap) // 2 + index * (size + gap)


def draw_dice(
    canvas: Canvas, dice: Sequence[Image.Image], underlined: int | None = None, top: int = 0
) -> None:
    """Up to six in a row, smaller if need be."""
    size = min([die_size(len(dice)), *(image.height for image in dice)])
    top = top or DICE_TOP + (DIE - size) // 2
    for index, image in enumerate(dice):
        canvas.stamp(image.resize((size, size)), die_left(index, len(dice), size), top)
    if underlined is not None:
        canvas.fill(Rect(die_left(underlined, len(dice), size), top + size + 1, size, 3))


def draw_faces(canvas: Canvas, faces: Sequence[int], underlined: int | None = None) -> None:
    """A face of 0 is an empty outline."""
    size = die_size(len(faces))
    draw_dice(canvas, [die(f, scoring=None if f else 0, size=size) for f in faces], underlined)


def draw_throw(canvas: Canvas, play: Play) -> bool:
    """Draw the dice if they are in the air, from the press until the last one lands."""
    roll = (play.before if play.tumbling is None else play.game).prompt()
    held = [*roll.held] if isinstance(roll, Roll) else []
    if play.tumbling is not None:
        canvas.animate()
        resting = [die(face, size=die_size(len(held) + play.dice)) for face in held]
        draw_dice(canvas, resting + [tumbling_die(play.tumbling, n) for n in range(play.dice)])
        return True
    if not play.faces or not canvas.during(play.age, play.lands):
        return False
    landed = (
        len(play.faces)
        - 1
        - int((play.lands - play.age) / min(STAGGER, play.lands / len(play.faces)))
    )
    size, down = die_size(len(held) + len(play.faces)), play.faces[: max(landed, 0)]
    resting = [die(face, size=size) for face in (*held, *down)]
    rolling = [tumbling_die(play.age, n) for n in range(len(down), len(play.faces))]
    draw_dice(canvas, resting + rolling)
    return True


def draw_dice_check(canvas: Canvas, check: DiceCheck) -> None:
    canvas.line(check.title, HEADING, "centre")
    draw_faces(canvas, check.faces, check.editing)
