"""Start-up is quick because it loads only what the box uses."""

import subprocess
import sys

EXTRAS = ("cv2", "numpy", "starlette", "segno", "paho", "serial", "bidi", "xml")
FOR_PEOPLES_FILES = ("charset_normalizer", "yaml", "markdown_it")


def test_a_plain_box_plays_without_loading_any_extra():
    program = (
        "import sys\nfrom firmware_host.cli import main\n"
        "main('sim --game oddshot --players 3 --script -'.split(), standalone_mode=False)\n"
        "print(*sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], input=b"tap\ntap\n")
    loaded = set(printed.decode().splitlines()[-1].split())
    assert "gpiozero" in loaded
    assert loaded & {*EXTRAS, *FOR_PEOPLES_FILES, "luma.oled.device"} == set()
