"""The box in a terminal: the panel's real pixels, the LED, the pointer, and keys to press."""

import logging
import os
import time
from math import cos, radians, sin
from threading import Event

from PIL import Image, ImageDraw

from firmware_host.daemon.service import Service
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.rules.answers import FACES
from firmware_host.settings.printable import printable
from firmware_host.simulator.bench import bench_of
from firmware_host.table.inputs import Reading
from firmware_host.table.panel import HEIGHT, WIDTH

KEYS = "Space: tap   Enter: hold   1-6: type real dice   q: quit"
TAP_KEYS, HOLD_KEYS = (" ", "t"), ("\n", "\r", "h")
TAP, BETWEEN_KEYS, LONGEST_HOLD = 0.08, 0.06, 2.0
REPEATS = 5  # of one key during a hold, which is more than anyone types ahead
SIDE = 12  # columns beside the OLED
WORD_ROWS = 4
BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def braille(image: Image.Image) -> list[str]:
    """Two by four pixels a character, the only way that 128x64 fits in 80x24."""
    lit, width = image.convert("L").tobytes(), image.width
    dots = [(1 << bit, dy * width + dx) for bit, (dx, dy) in enumerate(BRAILLE_DOTS)]
    return [
        "".join(
            chr(0x2800 + sum(bit for bit, offset in dots if lit[corner + offset]))
            for corner in range(y * width, (y + 1) * width, 2)
        )
        for y in range(0, image.height, 4)
    ]


def half_blocks(image: Image.Image) -> list[str]:
    lit, width = image.convert("L").tobytes(), image.width
    return [
        "".join(" ▀▄█"[bool(lit[at]) + 2 * bool(lit[at + width])] for at in range(top, top + width))
        for top in range(0, len(lit), 2 * width)
    ]


class TerminalBox:
    def __init__(self, service: Service) -> None:
        # On a terminal that does not answer its questions, blessed would wait ten seconds.
        os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.5")
        from blessed import Terminal

        self._service, self._bench = service, bench_of(service.box)
        self._terminal = Terminal()
        self._closing = Event()
        self._typed: tuple[int, ...] = ()
        self._painted: list[str] = []
        self._size = (0, 0)

    def run(self) -> None:
        terminal = self._terminal
        self._service.box.display.watchers.append(self._paint)
        self._service.add_worker("keyboard", self._read_keys, self._closing.set)
        logging.disable(logging.WARNING)  # it would scribble over the box, which says the same
        with terminal.fullscreen(), terminal.cbreak(), terminal.hidden_cursor():
            self._service.run_until_signalled()

    def _read_keys(self) -> None:
        terminal = self._terminal
        while not self._closing.is_set():
            key = str(terminal.inkey(timeout=0.25)).lower()
            if key in TAP_KEYS:
                self._push(hold=False)
            elif key in HOLD_KEYS:
                self._push(hold=True)
                self._drop_repeats(key)
            elif key in map(str, FACES):
                self._type_die(int(key))
            elif key in ("q", "\x04"):
                self._service.stop()
            elif self._size != (terminal.width, terminal.height):
                self._service.box.post(None)

    def _push(self, *, hold: bool) -> None:
        """A terminal reports no key releases, so each key plays a whole press."""
        self._typed = ()
        self._bench.press()
        give_up = time.monotonic() + LONGEST_HOLD
        self._closing.wait(TAP)
        while hold and self._service.box.snapshot.view.pressed and time.monotonic() < give_up:
            self._closing.wait(0.02)
        self._bench.release()
        self._closing.wait(BETWEEN_KEYS)

    def _drop_repeats(self, key: str) -> None:
        """Someone told to hold will hold the key too, and it repeats until they let go."""
        inkey = self._terminal.inkey
        waiting = "".join(iter(lambda: str(inkey(timeout=0)), ""))
        if waiting.startswith(key * REPEATS):
            while (waiting := str(inkey(timeout=0.2))) == key:
                pass
        self._terminal.ungetch(waiting)

    def _type_die(self, face: int) -> None:
        box = self._service.box
        needed = box.snapshot.status()["dice"] or 0
        self._typed = (*self._typed, face)[:needed]
        if needed and len(self._typed) == needed:
            faces, self._typed = self._typed, ()
            box.post(Reading(faces))
        box.post(None)

    def _paint(self, snapshot: Snapshot) -> None:
        terminal, glass = self._terminal, self._terminal.stream
        if self._size != (size := (terminal.width, terminal.height)):
            self._size, self._painted = size, []
            glass.write(terminal.clear)
        rows = self._rows(snapshot)[: size[1]]
        for y, row in enumerate(rows):
            if self._painted[y : y + 1] != [row]:
                row = terminal.truncate(row, size[0] - 1)
                glass.write(terminal.move_xy(0, y) + row + terminal.clear_eol)
        glass.flush()
        self._painted = rows

    def _rows(self, snapshot: Snapshot) -> list[str]:
        terminal, panel = self._terminal, self._bench.panel
        roomy = self._size[0] >= WIDTH + SIDE + 4 and self._size[1] >= HEIGHT // 2 + WORD_ROWS + 4
        pixels = (half_blocks if roomy else braille)(panel.image())
        ink = terminal.bright_cyan if panel.brightness == "full" else terminal.cyan
        side, width = self._side(snapshot), len(pixels[0])
        side += [""] * (len(pixels) - len(side))
        words = terminal.wrap(printable(" · ".join(snapshot.frame.words)), width + SIDE)
        typed = f"   dice: {' '.join(map(str, self._typed))}" if self._typed else ""
        return [
            f"╭{' tablebox ':─^{width}}╮",
            *(f"│{ink(row)}│ {beside}" for row, beside in zip(pixels, side, strict=True)),
            f"╰{'─' * width}╯",
            *(f" {row}" for row in [*words, *[""] * WORD_ROWS][:WORD_ROWS]),
            " " + terminal.bold(KEYS) + typed,
        ]

    def _side(self, snapshot: Snapshot) -> list[str]:
        lamp = self._terminal.bright_yellow("●") if snapshot.led_lit else "○"
        rows = ["", "Coin LED", f"{lamp} {snapshot.led}", "", "Pointer"]
        if snapshot.pointer is None:
            return [*rows, "not fitted"]
        dial, angle = Image.new("1", (20, 20)), radians(snapshot.pointer)
        pen = ImageDraw.Draw(dial)
        pen.arc((0, 0, 18, 18), 180, 180 + min(snapshot.dial.travel, 360), 255)
        pen.line((9, 9, 9 - 7 * cos(angle), 9 - 7 * sin(angle)), 255)
        return [*rows, *braille(dial), f"{snapshot.pointer:.1f}°"]
