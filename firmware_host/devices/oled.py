"""The 128x64 I2C OLED. It sends only what changed, and survives a loose wire.

luma supplies the I2C transport and the commands' codes. Its drivers are not used: they send only
whole frames, and the set-up only once, where a panel that lost power needs it again.
"""

from collections.abc import Callable
from contextlib import suppress
from threading import Lock

import luma.core.error
from luma.core.interface.serial import i2c
from luma.oled.const import ssd1306 as codes
from PIL import Image

from firmware_host.devices.fault import Fault
from firmware_host.devices.frames import PAGES, PanelMemory, Window, changed_windows, pack
from firmware_host.settings.schema import OledSettings
from firmware_host.table.panel import HEIGHT, WIDTH
from firmware_host.table.view import Brightness

CONTRAST = {"full": 0xCF, "dim": 0x08}
NOP = 0xE3
SH1106_FIRST_PAGE = 0xB0
SH1106_FIRST_COLUMN = 2  # its memory is 132 wide, with the glass in the middle
BUS_ERRORS = (OSError, luma.core.error.Error)  # luma's own are not OSErrors

# A test holds these to the bytes that luma's drivers send, which are proven on real panels.
SSD1306_SET_UP = (
    *(codes.SETDISPLAYCLOCKDIV, 0x80),
    *(codes.SETMULTIPLEX, HEIGHT - 1),
    *(codes.SETDISPLAYOFFSET, 0, codes.SETSTARTLINE),
    *(codes.CHARGEPUMP, 0x14),  # on
    *(codes.MEMORYMODE, 0),  # fill a window page after page
    *(codes.SETSEGMENTREMAP, codes.COMSCANDEC, codes.SETCOMPINS, 0x12),  # how the glass is wired
    *(codes.SETPRECHARGE, 0xF1),
    *(codes.SETVCOMDETECT, 0x40),
    *(codes.DISPLAYALLON_RESUME, codes.NORMALDISPLAY),
)
SH1106_SET_UP = (
    *(codes.MEMORYMODE, 0x10),
    *(SH1106_FIRST_PAGE, codes.COMSCANDEC, codes.SETLOWCOLUMN, codes.SETHIGHCOLUMN),
    *(codes.SETSTARTLINE, codes.SETSEGMENTREMAP, codes.NORMALDISPLAY),
    *(codes.SETMULTIPLEX, HEIGHT - 1),
    *(codes.DISPLAYALLON_RESUME, codes.SETDISPLAYOFFSET, 0),
    *(codes.SETDISPLAYCLOCKDIV, 0xF0),
    *(codes.SETPRECHARGE, 0x22),
    *(codes.SETCOMPINS, 0x12),
    *(codes.SETVCOMDETECT, 0x20),
    *(codes.CHARGEPUMP, 0x14),
)


def connect(settings: OledSettings) -> i2c:
    return i2c(port=settings.bus, address=settings.address)


class Oled:
    """Calls wait for the bus and never raise for its troubles. False says the panel is away."""

    def __init__(
        self, settings: OledSettings, connect: Callable[[OledSettings], i2c] = connect
    ) -> None:
        self._settings = settings
        self._link = _Link(lambda: connect(settings))
        self._set_up = SH1106_SET_UP if settings.driver == "sh1106" else SSD1306_SET_UP
        self._lock = Lock()
        self._wanted: PanelMemory = (bytes(WIDTH),) * PAGES
        self._wanted_brightness: Brightness = "off"
        # What the panel is known to hold. None is anything at all.
        self._frame: PanelMemory | None = None
        self._brightness: Brightness | None = None
        self._pages: range | None = None

    def show(self, image: Image.Image, brightness: Brightness = "full") -> bool:
        if (image.mode, image.size) != ("1", (WIDTH, HEIGHT)):
            raise ValueError(f"The OLED cannot show a mode {image.mode} image of {image.size}")
        with self._lock:
            self._wanted = pack(image.rotate(self._settings.rotation))
            self._wanted_brightness = brightness
            return self._update()

    def refresh(self, gives_way: Callable[[], bool] = lambda: False) -> bool:
        """Send everything again, unseen. A panel that lost power stays dark and raises nothing.

        It may give way between pages, so that a press need not wait for a whole frame.
        """
        with self._lock:
            try:
                for page in range(PAGES) if self._frame else ():
                    if gives_way():
                        return True
                    if page == 0:
                        self._send_set_up()
                    self._send(Window(range(page, page + 1), 0, WIDTH))
            except BUS_ERRORS:
                self._frame = None
            self._brightness = None
            return self._update()

    def probe(self) -> Fault | None:
        """Ask whether the panel answers, without disturbing its picture."""
        try:
            with self._lock:
                self._link.command(NOP)
        except luma.core.error.DevicePermissionError:
            return Fault("i2c", "bus_denied")
        except BUS_ERRORS:
            if not self._link.is_open:
                return Fault("i2c", "bus_off", {"bus": self._settings.bus})
            return Fault("oled", "no_answer", {"address": f"0x{self._settings.address:02X}"})
        return None

    def close(self) -> None:
        """Blank the panel, if anything was shown on it, and let go of the bus."""
        with self._lock:
            if self._wanted_brightness != "off":
                self._wanted_brightness = "off"
                self._update()
            self._link.cleanup()

    def _update(self) -> bool:
        try:
            if self._wanted_brightness == "off":
                self._frame = None  # it may lose power unnoticed while it is dark
            else:
                self._send_frame()
            self._send_brightness()
        except BUS_ERRORS:
            self._frame = self._brightness = None
            return False
        return True

    def _send_frame(self) -> None:
        if self._frame is None:
            self._send_set_up()
        for window in self._windows():
            self._send(window)
        self._frame = self._wanted

    def _send_set_up(self) -> None:
        self._command_afresh(*self._set_up)
        self._pages = None

    def _send(self, window: Window) -> None:
        self._select(window)
        self._link.data(window.cut_from(self._wanted))

    def _windows(self) -> list[Window]:
        # An overhead is the bytes that select a window, with both transfers' headers.
        overhead, tallest = (7, 1) if self._settings.driver == "sh1106" else (10, PAGES)
        if self._frame is None:
            return [Window(range(top, top + tallest), 0, WIDTH) for top in range(0, PAGES, tallest)]
        return changed_windows(self._frame, self._wanted, overhead=overhead, tallest=tallest)

    def _select(self, window: Window) -> None:
        if self._settings.driver == "sh1106":
            high, low = divmod(window.left + SH1106_FIRST_COLUMN, 16)
            page = SH1106_FIRST_PAGE + window.pages[0]
            self._link.command(page, codes.SETLOWCOLUMN + low, codes.SETHIGHCOLUMN + high)
            return
        command = [codes.COLUMNADDR, window.left, window.right - 1]
        if window.pages != self._pages:  # a filled window wraps round to its first page
            command += [codes.PAGEADDR, window.pages[0], window.pages[-1]]
        self._link.command(*command)
        self._pages = window.pages

    def _send_brightness(self) -> None:
        brightness = self._wanted_brightness
        if brightness == self._brightness:
            return
        if brightness == "off":
            self._command_afresh(codes.DISPLAYOFF)
        else:
            self._link.command(codes.SETCONTRAST, CONTRAST[brightness])
            self._link.command(codes.DISPLAYON)
        self._brightness = brightness

    def _command_afresh(self, *command: int) -> None:
        # A command that an error cut short would swallow up to two bytes as its arguments.
        self._link.command(NOP, NOP, *command)


class _Link:
    """luma's serial interface, opened at first use: at boot, /dev/i2c-1 may come late."""

    def __init__(self, connect: Callable[[], i2c]) -> None:
        self._connect = connect
        self._serial: i2c | None = None
        self._closed = False

    @property
    def is_open(self) -> bool:
        return self._serial is not None

    def command(self, *command: int) -> None:
        self._opened().command(*command)

    def data(self, data: bytes) -> None:
        self._opened().data(data)

    def cleanup(self) -> None:
        if self._serial is not None:
            with suppress(OSError):
                self._serial.cleanup()
        self._serial, self._closed = None, True

    def _opened(self) -> i2c:
        if self._closed:
            raise OSError("The OLED is closed")
        if self._serial is None:
            self._serial = self._connect()
        return self._serial
