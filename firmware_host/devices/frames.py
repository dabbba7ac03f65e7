"""A picture as the panel stores it, and the cheapest way to send what changed.

The panel's memory is 8 pages of 128 bytes. A byte is a column of 8 pixels, lowest bit on top.
"""

import re
from functools import cache
from typing import NamedTuple

from PIL import Image

from firmware_host.table.panel import HEIGHT, WIDTH

PAGES = HEIGHT // 8

PanelMemory = tuple[bytes, ...]  # page by page


class Window(NamedTuple):
    pages: range
    left: int
    right: int  # one past the last column

    def cut_from(self, frame: PanelMemory) -> bytes:
        return b"".join(frame[page][self.left : self.right] for page in self.pages)


def pack(image: Image.Image) -> PanelMemory:
    columns = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return tuple(columns[PAGES - 1 - page :: PAGES] for page in range(PAGES))


def unpack(frame: PanelMemory) -> Image.Image:
    columns = bytearray(WIDTH * PAGES)
    for page, content in enumerate(frame):
        columns[PAGES - 1 - page :: PAGES] = content
    sideways = Image.frombytes("1", (HEIGHT, WIDTH), bytes(columns))
    return sideways.transpose(Image.Transpose.ROTATE_90)


def changed_windows(
    old: PanelMemory, new: PanelMemory, *, overhead: int, tallest: int
) -> list[Window]:
    """Cover every change in few bytes, when each window costs `overhead` more than it holds.

    The pages are cut into bands of at most `tallest`, and each band into runs of changed columns.
    `plans[n]` is the cost and the windows of the cheapest such cut of the first n pages.
    """
    changes = [int.from_bytes(a) ^ int.from_bytes(b) for a, b in zip(old, new, strict=True)]
    plans: list[tuple[int, list[Window]]] = [(0, [])]
    for end in range(1, PAGES + 1):
        if not changes[end - 1]:
            plans.append(plans[-1])
            continue
        options, band = [], 0
        for start in reversed(range(max(0, end - tallest), end)):
            if not changes[start]:
                break
            band |= changes[start]
            pages = range(start, end)
            runs = _run_pattern(overhead // len(pages)).finditer(band.to_bytes(WIDTH))
            windows = [Window(pages, *run.span()) for run in runs]
            cost = sum(overhead + len(pages) * (right - left) for _, left, right in windows)
            options.append((plans[start][0] + cost, plans[start][1] + windows))
        plans.append(min(options, key=lambda option: option[0]))
    return plans[-1][1]


@cache
def _run_pattern(longest_gap: int) -> re.Pattern[bytes]:
    """Changed columns, with any gaps that are cheaper to resend than to skip."""
    return re.compile(rb"[^\x00]+(?:\x00{0,%d}[^\x00]+)*" % longest_gap)
