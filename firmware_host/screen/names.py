"""Players' names as the panel shows them: short, drawable, and no two alike."""

from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from firmware_host.language import tr
from firmware_host.rules.game import Game
from firmware_host.screen.font import BIG, BODY, BOLD, NO_BREAK, SMALL, WIDE, smallest, undrawable
from firmware_host.screen.unifont import LEFT_TO_RIGHT_MARK

# About fourteen letters, or five Chinese ones, which leaves room for a sentence.
WIDEST = {SMALL: 62, WIDE: 80}

G = TypeVar("G", bound=Game)


def with_shown_names(game: G) -> G:
    names = _shown(game.seats.names, tr("Seat {number}"))
    return replace(game, seats=replace(game.seats, names=names))


@lru_cache(maxsize=2)
def _shown(names: tuple[str, ...], nameless: str) -> tuple[str, ...]:
    drawable = [name.translate(dict.fromkeys(map(ord, undrawable(name)))) for name in names]
    doubtful = {seat for seat, name in enumerate(names) if drawable[seat] != name}

    def show(seat: int) -> str:
        name = drawable[seat].strip()
        if not smallest(name).width(name):
            name = nameless.format(number=seat + 1)
        elif seat in doubtful:
            name = f"{name} #{seat + 1}"
        font = smallest(name)
        name = font.shorten(name, WIDEST[font]).replace(" ", NO_BREAK)
        # The mark keeps a Hebrew or Arabic name from pulling the next figure to its left.
        return name + LEFT_TO_RIGHT_MARK * (font is WIDE)

    while True:
        shown = tuple(map(show, range(len(names))))
        if (alike := _look_alikes(shown)) <= doubtful:
            return shown
        doubtful |= alike


def _look_alikes(names: tuple[str, ...]) -> set[int]:
    """By their pixels: shortening can hide a difference, and a Cyrillic А is drawn as an A."""
    seats = set()
    for font in (SMALL, BODY, BOLD, BIG, *{smallest(name) for name in names}):
        drawable = [(seat, name) for seat, name in enumerate(names) if font.can_draw(name)]
        looks = [font.draw(name).tobytes() for _, name in drawable]
        seats |= {s for (s, _), look in zip(drawable, looks, strict=True) if looks.count(look) > 1}
    return seats
