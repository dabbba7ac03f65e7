"""What the box has no use for is not loaded, and still works if something does use it."""

import subprocess
import sys

from firmware_host.cli.quick_start import POSTPONED

EXTRAS = ("cv2", "numpy", "starlette", "segno", "paho", "serial", "bidi", "xml", "subprocess")


def after(program):
    return subprocess.check_output([sys.executable, "-c", program], text=True, input="tap\ntap\n")


def test_a_plain_box_plays_without_loading_them_or_any_extra():
    loaded = after(
        "import sys\nfrom firmware_host.cli import main\n"
        "main('sim --game oddshot --players 3 --script -'.split(), standalone_mode=False)\n"
        "print(*sys.modules)"
    )
    assert "gpiozero" in loaded.split()
    assert set(loaded.splitlines()[-1].split()) & {*POSTPONED, *EXTRAS} == set()


def test_they_work_when_they_are_called():
    printed = after(
        "from firmware_host.cli.quick_start import import_libraries\nimport_libraries()\n"
        "import gpiozero, gpiozero.pins.mock, statistics\nfrom PIL import Image, ImageDraw\n"
        "pins = gpiozero.pins.mock.MockFactory(pin_class='mockpwmpin')\n"
        "ImageDraw.Draw(image := Image.new('1', (20, 20))).text((0, 0), 'A', 255)\n"
        "board = gpiozero.LEDBoard(5, 6, pin_factory=pins)\n"
        "print(len(board), statistics.mean([1, 3]), bool(image.getbbox()))"
    )
    assert printed.split() == ["2", "2", "True"]
