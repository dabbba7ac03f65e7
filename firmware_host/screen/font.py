"""Bitmap fonts: X11's public-domain misc-fixed, trimmed to be proportional, and GNU Unifont.

They ship with the package because Pillow's own font differs between versions and lacks accents.
A line that has any letter beyond misc-fixed is set wholly in Unifont, and needs a taller row.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from PIL import Image

from firmware_host.screen import unifont

FOLDER = Path(__file__).parent / "fonts"
ELLIPSIS = "…"
NO_BREAK = "\u00a0"
MISSING = "\ufffd"
EMOJI = (
    "[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\ufe0f\u20e3]"
    "[\u200d\U000e0020-\U000e007f]*"
)


class Font:
    def __init__(self, height: int) -> None:
        self.height = height
        self._gap = bytes((height + 7) // 8)  # one blank column
        # Fitting text measures the same few strings at every frame.
        self._columns = lru_cache(maxsize=256)(lambda text: self._set(_composed(text)))

    def width(self, text: str) -> int:
        return len(self._columns(text)) // len(self._gap)

    def draw(self, text: str) -> Image.Image:
        return _upright(self._columns(text), self.height, self.width(text))

    def can_draw(self, text: str) -> bool:
        return text.isascii() or all(map(self._has, _composed(text)))

    def shorten(self, text: str, width: int) -> str:
        """Fit by leaving out the end, or the middle if a number ends it, as in "Player 12"."""
        if self.width(text) <= width:
            return text
        head = text.rstrip("0123456789")
        head, tail = head.rstrip(ELLIPSIS), ELLIPSIS + text[len(head) :][-2:]
        while head and self.width(head + tail) > width:
            head = head[:-1].rstrip()
        return head + tail

    def wrap(self, text: str, width: int) -> list[str]:
        """Break at spaces and line ends, and inside a word only if it is wider than a line."""
        lines = []
        for paragraph in text.splitlines():
            line = ""
            for word in filter(None, paragraph.split(" ")):
                if line and self.width(f"{line} {word}") <= width:
                    line = f"{line} {word}"
                    continue
                lines += [line] if line else []
                while self.width(word) > width:
                    fits = next(n for n in range(len(word)) if self.width(word[: n + 1]) > width)
                    fits = max(fits, 1)
                    lines.append(word[:fits])
                    word = word[fits:]
                line = word
            lines.append(line)
        return lines

    def _has(self, letter: str) -> bool:
        raise NotImplementedError

    def _set(self, text: str) -> bytes:
        """The text's columns, left to right, top pixel first."""
        raise NotImplementedError


class MiscFixed(Font):
    def __init__(self, name: str, *, height: int, space: int) -> None:
        super().__init__(height)
        self._name = name
        self._glyphs: dict[str, bytes | None] = dict.fromkeys(f" \n{NO_BREAK}", self._gap * space)

    def _has(self, letter: str) -> bool:
        return self._glyph(letter) is not None

    def _set(self, text: str) -> bytes:
        missing = self._glyph(MISSING) or self._gap
        return self._gap.join(self._glyph(letter) or missing for letter in _visible(text))

    def _glyph(self, letter: str) -> bytes | None:
        if letter not in self._glyphs:
            self._glyphs[letter] = self._find(letter)
        return self._glyphs[letter]

    def _find(self, letter: str) -> bytes | None:
        if (start := self._table.find(f"\n{ord(letter):04x} ")) >= 0:
            return bytes.fromhex(self._table[start + 6 : self._table.index("\n", start + 1)])
        return None if _visible(letter) else b""

    @cached_property
    def _table(self) -> str:
        return (FOLDER / f"{self._name}.hex").read_text()


class Unifont(Font):
    def _has(self, letter: str) -> bool:
        return not _visible(letter) or letter.isspace() or unifont.glyph(letter) is not None

    def _set(self, text: str) -> bytes:
        cells: list[bytes] = []
        for letter in _visible(unifont.left_to_right(text)):
            cell = unifont.glyph(letter) or self._code_point(letter)
            is_mark = cells and unicodedata.category(letter).startswith("M")
            cells.append(unifont.overlaid(cells.pop(), cell) if is_mark else cell)
        return unifont.set_side_by_side(cells)

    def _code_point(self, letter: str) -> bytes:
        """Its number between two bars, so that no two missing letters look alike."""
        digits = f"{ord(letter):06X}"
        rows = (TINY._columns(half).ljust(12, b"\0") for half in (digits[:3], digits[3:]))
        columns = b"".join(map(bytes, zip(*rows, strict=False)))
        return b"\xff\xfc\0\0" + columns + b"\xff\xfc\0\0"


class Doubled(Font):
    """Another font, with each pixel two wide and two high."""

    def __init__(self, font: Font) -> None:
        super().__init__(2 * font.height)
        self._font = font

    def width(self, text: str) -> int:
        return 2 * self._font.width(text)

    def draw(self, text: str) -> Image.Image:
        return self._font.draw(text).resize((self.width(text), self.height))

    def _has(self, letter: str) -> bool:
        return self._font._has(letter)


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _visible(text: str) -> str:
    """Without joiners, direction marks and the selectors of a letter's variants."""
    return "".join(
        letter
        for letter in text
        if unicodedata.category(letter) != "Cf" and not "\ufe00" <= letter <= "\ufe0f"
    )


@lru_cache(maxsize=128)
def _upright(columns: bytes, height: int, width: int) -> Image.Image:
    return Image.frombytes("1", (height, width), columns).transpose(Image.Transpose.TRANSPOSE)


TINY = MiscFixed("4x6", height=6, space=1)
SMALL = MiscFixed("5x8", height=8, space=2)
BODY = MiscFixed("6x10", height=10, space=2)
BOLD = MiscFixed("7x13B", height=13, space=2)
BIG = MiscFixed("10x20", height=20, space=4)
HUGE, GIANT = Doubled(BOLD), Doubled(BIG)
WIDE = Unifont(height=16)
HUGE_WIDE = Doubled(WIDE)

ANY_SIZE = (GIANT, HUGE, BIG, BOLD, BODY, SMALL)


def smallest(text: str) -> Font:
    """The smallest type in which this text can be read."""
    return SMALL if SMALL.can_draw(text) else WIDE


def row_height(text: str, usual: int) -> int:
    return max(usual, smallest(text).height)


def fonts_for(text: str, fonts: Sequence[Font], height: int) -> list[Font]:
    """Those of the fonts that can draw the text in a row this high, or else Unifont's sizes."""
    low_enough = [font for font in fonts if font.height <= height] or [fonts[-1]]
    if smallest(text) is WIDE and height >= WIDE.height:
        may_be_huge = low_enough[0].height > BIG.height and height >= HUGE_WIDE.height
        return [HUGE_WIDE, WIDE] if may_be_huge else [WIDE]
    return [font for font in low_enough if font.can_draw(text)] or low_enough


def without_emoji(text: str) -> str:
    return re.sub(" +", " ", re.sub(EMOJI, "", text)).strip(" ")


def undrawable(text: str) -> str:
    """The letters that no font has, each once. Emoji are among them: see `without_emoji`."""
    letters = dict.fromkeys(_visible(_composed(text)))
    return "".join(x for x in letters if re.match(EMOJI, x) or not smallest(x).can_draw(x))
