"""GNU Unifont, 16 pixels high, for the scripts that the small fonts lack.

The archive has a member for each 256 code points, and only those in use are unpacked. A glyph is
its columns, left to right, at two bytes each. fonts/unifont-licence.txt has the credit.
"""

import unicodedata
from functools import lru_cache
from pathlib import Path

import msgspec

ARCHIVE = Path(__file__).parent / "fonts/unifont.zip"
BLANK = bytes(2)
LEFT_TO_RIGHT_MARK = "\u200e"


def glyph(letter: str) -> bytes | None:
    """A mark's glyph has its letter's full width, to be laid over it."""
    block, place = divmod(ord(letter), 256)
    return _block(block).get(place)


def set_side_by_side(cells: list[bytes]) -> bytes:
    """One blank column between glyphs, unless both reach the edge, as joined letters do."""
    line, reached_edge = bytearray(), False
    for cell in cells:
        inked = [at for at in range(0, len(cell), 2) if cell[at : at + 2] != BLANK]
        if line and not (reached_edge and inked[:1] == [0]):
            line += BLANK
        line += cell[inked[0] : inked[-1] + 2] if inked else BLANK * 3
        reached_edge = inked[-1:] == [len(cell) - 2]
    return bytes(line)


def overlaid(cell: bytes, mark: bytes) -> bytes:
    size = max(len(cell), len(mark))
    return (int.from_bytes(cell) | int.from_bytes(mark)).to_bytes(size)


def left_to_right(text: str) -> str:
    """The letters in the order and the shapes in which they stand on a line."""
    directions = set(map(unicodedata.bidirectional, text))
    if directions.isdisjoint({"R", "AL"}):
        return text
    from arabic_reshaper import reshape
    from bidi import get_display  # type: ignore[import-untyped]

    # Reversing would part vowel points from their letters, and everyday writing omits them.
    bare = "".join(letter for letter in text if unicodedata.category(letter) != "Mn")
    return str(get_display(reshape(bare), base_dir="L" if "L" in directions else "R"))


@lru_cache(maxsize=32)
def _block(number: int) -> dict[int, bytes]:
    from zipfile import ZipFile

    with ZipFile(ARCHIVE) as archive:
        if (name := f"{number:02x}") not in archive.namelist():
            return {}
        return msgspec.msgpack.decode(archive.read(name), type=dict[int, bytes])
