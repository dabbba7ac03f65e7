"""Dice: tumbling, landed, and with their scoring pips picked out."""

from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw

from firmware_host.screen.canvas import WIDTH, Canvas, Rect
from firmware_host.table.reveal import FRAME
from firmware_host.table.view import Play

# Within four of the panel's 8-pixel pages, which keeps a tumbling frame short on the bus.
DIE, DICE_TOP = 30, 16
GAP = 9
CROWDED_DIE = 20
STAGGER = 0.09  # seconds between one die landing and the next
FRAMES_A_FACE = 4
TUMBLE_ORDER = (1, 3, 6, 2, 4, 5)  # each face borders the next on a real die

PIP, PIP_SPACING = 6, 8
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
def die(face: int, *, scoring: int | None = None, width: int = DIE) -> Image.Image:
    """If `scoring` counts the pips that score, those are solid on a lit die and the rest rings."""
    image = Image.new("1", (width, DIE))
    pen = ImageDraw.Draw(image)
    lit = scoring != 0
    body, ink = (255, 0) if lit else (0, 255)
    pen.rounded_rectangle((0, 0, width - 1, DIE - 1), min(4, width // 2 - 1), body, 255)
    squeeze = width / DIE
    for number, (column, row) in enumerate(PIPS[face]):
        pip = _SOLID_PIP if scoring is None or number < scoring else _RING_PIP
        pip = pip.resize((max(round(PIP * squeeze), 1), PIP))
        x = round((width - pip.width) / 2 + column * PIP_SPACING * squeeze)
        image.paste(ink, (x, (DIE - PIP) // 2 + row * PIP_SPACING), pip)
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


def die_left(index: int, dice: int) -> int:
    size, gap = _size_and_gap(dice)
    return (WIDTH - dice * (size + gap) + gap) // 2 + index * (size + gap)


def _size_and_gap(dice: int) -> tuple[int, int]:
    return {4: (DIE, 2), 5: (CROWDED_DIE, 6), 6: (CROWDED_DIE, 1)}.get(dice, (DIE, GAP))


def draw_dice(canvas: Canvas, dice: Sequence[Image.Image], underlined: int | None = None) -> None:
    """Up to six in a row, smaller if need be."""
    size, _ = _size_and_gap(len(dice))
    top = DICE_TOP + (DIE - size) // 2
    for index, image in enumerate(dice):
        shape = image if size == DIE else image.resize((size, size))
        canvas.stamp(shape, die_left(index, len(dice)), top)
    if underlined is not None:
        canvas.fill(Rect(die_left(underlined, len(dice)), top + size + 2, size, 3))


def draw_throw(canvas: Canvas, play: Play) -> bool:
    """Draw the dice if they are in the air, from the press until the last one lands."""
    if play.tumbling is not None:
        canvas.animate()
        draw_dice(canvas, [tumbling_die(play.tumbling, index) for index in range(play.dice)])
        return True
    if not play.faces or not canvas.during(play.age, play.lands):
        return False
    landed = (
        len(play.faces)
        - 1
        - int((play.lands - play.age) / min(STAGGER, play.lands / len(play.faces)))
    )
    dice = enumerate(play.faces)
    draw_dice(canvas, [die(face) if n < landed else tumbling_die(play.age, n) for n, face in dice])
    return True
