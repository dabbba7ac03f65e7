"""Rebuild firmware_host/screen/fonts/ from X11's public-domain misc-fixed and from GNU Unifont.

Needs Debian's xfonts-base, pcf2bdf and unifont. Each line of a .hex file is a code point and its
glyph's columns, left to right, top pixel first. Blank side columns are trimmed, which makes the
fonts proportional. firmware_host/screen/unifont.py describes unifont.zip.
"""

import gzip
import subprocess
import sys
import unicodedata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec

SOURCE = Path("/usr/share/fonts/X11/misc")
UNIFONT = Path("/usr/share/unifont/unifont.hex")
TARGET = Path(__file__).parent.parent / "firmware_host/screen/fonts"
FONTS = {"4x6": 6, "5x8": 8, "6x10": 10, "7x13B": 13, "10x20": 20}
# Latin, Greek, Cyrillic, more Latin, punctuation, currency and arrows.
BLOCKS = [(0x21, 0x7E), (0xA1, 0x24F), (0x370, 0x4FF), (0x1E00, 0x1EFF), (0x2010, 0x2027)]
BLOCKS += [(0x20AC, 0x20AC), (0x2190, 0x2193), (0xFFFD, 0xFFFD)]
# Ours: the originals draw these dots as little crosses, so "5.00" reads as "5+00".
DOTS = {
    "5x8": {".": "02", ":": "12"},
    "6x10": {".": "03000300", ":": "1b001b00"},
    "7x13B": {".": "00600060", ":": "06600660"},
}


# Ours too: squeezed into a fixed width, a bold m reads as n, and a small V as U.
# Each is its rows down to the baseline.
WIDENED = {
    "5x8": {
        "MΜМ": "#...# ##.## #.#.# #.#.# #...# #...#",
        "V": "#...# #...# #...# .#.#. .#.#. ..#..",
        "W": "#...# #...# #.#.# #.#.# ##.## #...#",
        "v": "#...# #...# .#.#. ..#..",
    },
    "7x13B": {
        "MΜМ": "##....## ###..### ######## ##.##.## ##.##.## ##....## ##....## ##....## ##....##",
        "V": "##...## ##...## ##...## ##...## .##.##. .##.##. .##.##. ..###.. ..###..",
        "W": "##....## ##....## ##....## ##....## ##.##.## ##.##.## ######## ###..### ##....##",
        "m": "#######. ##.##.## ##.##.## ##.##.## ##.##.## ##.##.##",
        "w": "##....## ##.##.## ##.##.## ##.##.## ######## .##..##.",
    },
}
BELOW_THE_BASELINE = {"5x8": 1, "7x13B": 2}


def widened(name: str) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for letters, picture in WIDENED.get(name, {}).items():
        rows = picture.translate(str.maketrans("#.", "10")).split()
        blank, below = ["0" * len(rows[0])], BELOW_THE_BASELINE[name]
        rows = blank * (FONTS[name] - below - len(rows)) + rows + blank * below
        found |= dict.fromkeys(map(ord, letters), rows)
    return found


def glyphs(name: str) -> dict[int, list[str]]:
    """Each glyph's rows, as strings of 0 and 1."""
    packed = gzip.decompress((SOURCE / f"{name}.pcf.gz").read_bytes())
    text = subprocess.run(["pcf2bdf"], input=packed, capture_output=True, check=True).stdout
    found = {}
    for entry in text.decode("latin-1").split("\nENCODING ")[1:]:
        rows = entry.split("BITMAP")[1].split("ENDCHAR")[0].split()
        found[int(entry.split()[0])] = [f"{int(row, 16):0{len(row) * 4}b}" for row in rows]
    return found


def columns(rows: list[str], height: int) -> str:
    assert len(rows) == height
    size = (height + 7) // 8
    bits = ["".join(column).ljust(size * 8, "0") for column in zip(*rows, strict=True)]
    inked = [index for index, column in enumerate(bits) if "1" in column]
    kept = bits[inked[0] : inked[-1] + 1] if inked else []
    return "".join(f"{int(column, 2):0{size * 2}x}" for column in kept)


def pack_unifont() -> None:
    blocks: dict[int, dict[int, bytes]] = {}
    for line in UNIFONT.read_text().splitlines():
        code, digits = line.split(":")
        # Controls and unassigned code points have placeholders, which are not letters.
        if not unicodedata.category(chr(int(code, 16))).startswith("C"):
            width = len(digits) // 4
            bits = f"{int(digits, 16):0{16 * width}b}"
            block, place = divmod(int(code, 16), 256)
            cell = b"".join(int(bits[x::width], 2).to_bytes(2) for x in range(width))
            blocks.setdefault(block, {})[place] = cell
    with ZipFile(TARGET / "unifont.zip", "w") as archive:
        for block, cells in blocks.items():
            member = ZipInfo(f"{block:02x}")  # undated, so that a rebuild changes nothing
            archive.writestr(member, msgspec.msgpack.encode(cells), ZIP_DEFLATED, 9)
    print("unifont", sum(map(len, blocks.values())), "glyphs", file=sys.stderr)


def main() -> None:
    pack_unifont()
    for name, height in FONTS.items():
        lines = [f"# misc-fixed {name}, public domain. Made by tools/make_fonts.py."]
        for code, rows in sorted((glyphs(name) | widened(name)).items()):
            if any(low <= code <= high for low, high in BLOCKS) and (ink := columns(rows, height)):
                lines.append(f"{code:04x} {DOTS.get(name, {}).get(chr(code), ink)}")
        (TARGET / f"{name}.hex").write_text("\n".join(lines) + "\n")
        print(name, len(lines) - 1, "glyphs", file=sys.stderr)


if __name__ == "__main__":
    main()
