"""Fitting words into a space. SVG does not wrap, and the printer's font is not known here,
so widths are those of Helvetica Bold, rounded up.
"""

import unicodedata
from xml.etree.ElementTree import Element

from firmware_host.drawing.svg import text

LEADING = 1.28
WIDTHS = {" .,'ijlI/": 0.28, "ftr!:;()-": 0.39, "mwMW@%&": 0.98}  # in ems


def width(words: str, size: float) -> float:
    return size * sum(map(_letter_width, words))


def wrap(words: str, size: float, room: float) -> list[str]:
    """Break between words, and within any word that is longer than a line."""
    lines: list[str] = []
    for word in words.split():
        if lines and width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:
            if lines[-1] and width(lines[-1] + letter, size) > room:
                lines.append("")
            lines[-1] += letter
    return lines


def fit(words: str, size: float, room: float, most_lines: int) -> tuple[list[str], float]:
    """The lines, and the largest size up to `size` at which there are few enough."""
    while len(lines := wrap(words, size, room)) > most_lines:
        size *= 0.95
    return lines, size


def paragraph(
    lines: list[str], x: float, top: float, size: float, **attributes: str | float
) -> list[Element]:
    return [
        text(line, x, top + size * (0.9 + LEADING * row), size, **attributes)
        for row, line in enumerate(lines)
    ]


def _letter_width(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0
    plain = unicodedata.normalize("NFD", letter)[0]
    if not plain.isascii():
        return 1.3 if unicodedata.east_asian_width(letter) in "WF" else 1.05
    usual = 0.75 if plain.isupper() else 0.59
    return next((ems for letters, ems in WIDTHS.items() if plain in letters), usual)
