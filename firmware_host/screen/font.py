"""Bitmap fonts: X11's public-domain misc-fixed, trimmed to be proportional.

They ship with the package because Pillow's own font differs between versions and lacks accents.
"""

import unicodedata
from functools import cached_property, lru_cache
from pathlib import Path

from PIL import Image

FOLDER = Path(__file__).parent / "fonts"
ELLIPSIS = "…"
NO_BREAK = "\u00a0"


class Font:
    def __init__(self, name: str, *, height: int, space: int) -> None:
        self._name, self.height = name, height
        self._gap = bytes((height + 7) // 8)  # one blank column
        self._glyphs = dict.fromkeys((" ", NO_BREAK), self._gap * space)
        # Fitting text measures the same few strings at every frame.
        self._columns = lru_cache(maxsize=256)(self._join_glyphs)

    def width(self, text: str) -> int:
        return len(self._columns(text)) // len(self._gap)

    def draw(self, text: str) -> Image.Image:
        return _upright(self._columns(text), self.height, self.width(text))

    def can_draw(self, letter: str) -> bool:
        return self._glyph(letter) is not self._missing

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
                    lines.append(word[:fits])
                    word = word[fits:]
                line = word
            lines.append(line)
        return lines

    def _join_glyphs(self, text: str) -> bytes:
        return self._gap.join(filter(None, map(self._glyph, text)))

    def _glyph(self, letter: str) -> bytes:
        if letter not in self._glyphs:
            self._glyphs[letter] = self._find(letter)
        return self._glyphs[letter]

    def _find(self, letter: str) -> bytes:
        if (start := self._table.find(f"\n{ord(letter):04x} ")) >= 0:
            return bytes.fromhex(self._table[start + 6 : self._table.index("\n", start + 1)])
        if unicodedata.category(letter) in ("Mn", "Cf"):
            return b""
        # A letter with one accent fewer still reads; a box does not.
        parts = unicodedata.normalize("NFKD", letter)
        plainer = unicodedata.normalize(
            "NFC", parts[:-1] if unicodedata.combining(parts[-1]) else parts
        )
        if not plainer or plainer == letter:
            return self._missing
        return self._glyph(plainer) if len(plainer) == 1 else self._columns(plainer)

    @cached_property
    def _missing(self) -> bytes:
        return self._find("\ufffd")

    @cached_property
    def _table(self) -> str:
        return (FOLDER / f"{self._name}.hex").read_text()


@lru_cache(maxsize=128)
def _upright(columns: bytes, height: int, width: int) -> Image.Image:
    return Image.frombytes("1", (height, width), columns).transpose(Image.Transpose.TRANSPOSE)


TINY = Font("4x6", height=6, space=1)
SMALL = Font("5x8", height=8, space=2)
BODY = Font("6x10", height=10, space=2)
BOLD = Font("7x13B", height=13, space=2)
BIG = Font("10x20", height=20, space=4)

ANY_SIZE = (BIG, BOLD, BODY, SMALL)
