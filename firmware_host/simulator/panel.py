"""An OLED controller in software: it takes bytes from the I2C bus and shows what glass would.

It follows the SSD1306, SSD1309 and SH1106 data sheets as far as addressing, power and mirroring.
"""

import errno
import os
from collections.abc import Callable
from random import Random
from threading import Lock

from PIL import Image
from smbus2 import i2c_msg

from firmware_host.devices.frames import PAGES, unpack
from firmware_host.table.panel import HEIGHT, WIDTH
from firmware_host.table.view import Brightness

DATA = 0x40  # a transfer's first byte says whether pixels or commands follow
COMMON_ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
WINDOW_ARGUMENTS = {0x20: 1, 0x21: 2, 0x22: 2}
ARGUMENTS = {  # how many bytes follow each command that takes any
    "ssd1306": COMMON_ARGUMENTS | WINDOW_ARGUMENTS | {0x8D: 1},
    "ssd1309": COMMON_ARGUMENTS | WINDOW_ARGUMENTS,
    "sh1106": COMMON_ARGUMENTS | {0xAD: 1},
}


class EmulatedPanel:
    """Any thread may look at it while another writes to it."""

    def __init__(self, controller: str, *, address: int = 0x3C, rotation: int = 0) -> None:
        self.on_transfer: Callable[[int], None] | None = None  # given the bytes on the wire
        self.on_change: Callable[[], None] = lambda: None  # after whatever may alter its picture
        self._controller_name = controller
        self._address = address
        self._rotation = rotation
        self._lock = Lock()
        self._controller: _Controller | None = _Controller(controller)

    def image(self) -> Image.Image:
        """What a person sees, with the panel mounted as the rotation says."""
        with self._lock:
            if self._controller is None or not self._controller.lit:
                return Image.new("1", (WIDTH, HEIGHT))
            return self._controller.picture().rotate(self._rotation)

    @property
    def contrast(self) -> int:
        """0 to 255, and 0 while dark."""
        with self._lock:
            return self._controller.contrast if self._controller and self._controller.lit else 0

    @property
    def brightness(self) -> Brightness:
        contrast = self.contrast
        return "off" if contrast == 0 else "dim" if contrast < 0x40 else "full"

    def unplug(self) -> None:
        with self._lock:
            self._controller = None
        self.on_change()

    def plug_in(self) -> None:
        """Power comes back: the panel is dark, with noise in its memory."""
        with self._lock:
            self._controller = _Controller(self._controller_name)
        self.on_change()

    def receive(self, address: int, message: bytes) -> None:
        """Take one I2C write."""
        if self._controller is None or address != self._address:
            raise OSError(errno.EREMOTEIO, os.strerror(errno.EREMOTEIO))
        if self.on_transfer is not None:
            self.on_transfer(1 + len(message))
        with self._lock:
            if self._controller is None:
                return
            if message[0] == DATA:
                self._controller.write(message[1:])
            else:
                self._controller.command(message[1:])
        self.on_change()


class EmulatedBus:
    """As much of smbus2.SMBus as luma uses, with a panel on the other end."""

    def __init__(self, receive: Callable[[int, bytes], None]) -> None:
        self._receive = receive

    def write_i2c_block_data(self, i2c_addr: int, register: int, data: list[int]) -> None:
        self._receive(i2c_addr, bytes([register, *data]))

    def i2c_rdwr(self, *i2c_msgs: i2c_msg) -> None:
        for message in i2c_msgs:
            self._receive(message.addr, bytes(message))

    def close(self) -> None:
        """There is no file to close."""


class _Controller:
    """The chip, from the moment that power reaches it."""

    def __init__(self, name: str) -> None:
        self._arguments = ARGUMENTS[name]
        self._margin = 2 if name == "sh1106" else 0  # columns of memory each side of the glass
        self._width = WIDTH + 2 * self._margin
        noise = Random(0)
        self._memory = [bytearray(noise.randbytes(self._width)) for _ in range(PAGES)]
        self._pending: list[int] = []
        self._on = False
        self._powered = name != "ssd1306"  # which must be told to start its charge pump
        self._mirrored = self._flipped = True  # as modules are wired
        self._windowed = False
        self._left, self._right, self._top, self._bottom = 0, self._width - 1, 0, PAGES - 1
        self._column = self._page = 0
        self.contrast = 0x7F

    @property
    def lit(self) -> bool:
        return self._on and self._powered

    def picture(self) -> Image.Image:
        glass = slice(self._margin, self._margin + WIDTH)
        image = unpack(tuple(bytes(page[glass]) for page in self._memory))
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if self._mirrored else image
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM) if self._flipped else image

    def write(self, data: bytes) -> None:
        if not self._windowed:
            fits = data[: max(0, self._width - self._column)]
            self._put(fits)
            return
        while data:
            room = max(1, self._right + 1 - self._column)
            self._put(data[:room])
            data = data[room:]
            if self._column > self._right:
                self._column = self._left
                self._page = self._top if self._page >= self._bottom else self._page + 1

    def _put(self, data: bytes) -> None:
        self._memory[self._page][self._column : self._column + len(data)] = data
        self._column += len(data)

    def command(self, data: bytes) -> None:
        for byte in data:  # a command's arguments may come in a later transfer
            self._pending.append(byte)
            if len(self._pending) > self._arguments.get(self._pending[0], 0):
                self._obey(self._pending)
                self._pending = []

    def _obey(self, command: list[int]) -> None:
        match command:
            case [0x20, mode]:
                self._windowed = mode & 3 == 0
            case [0x21, left, right]:
                self._column, self._left, self._right = left % WIDTH, left % WIDTH, right % WIDTH
            case [0x22, top, bottom]:
                self._page, self._top, self._bottom = top % PAGES, top % PAGES, bottom % PAGES
            case [0x81, contrast]:
                self.contrast = contrast
            case [0x8D, pump]:
                self._powered = bool(pump & 4)
            case [0xAE | 0xAF as code]:
                self._on = code == 0xAF
            case [0xA0 | 0xA1 as code]:
                self._mirrored = code == 0xA0
            case [0xC0 | 0xC8 as code]:
                self._flipped = code == 0xC0
            case [code] if not self._windowed:
                self._move_in_page_mode(*divmod(code, 16))

    def _move_in_page_mode(self, kind: int, value: int) -> None:
        if kind == 0x0:
            self._column = self._column & 0xF0 | value
        elif kind == 0x1:
            self._column = value << 4 | self._column & 0x0F
        elif kind == 0xB:
            self._page = value % PAGES
