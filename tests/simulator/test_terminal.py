"""The terminal view, on a real pseudo-terminal read by a terminal emulator."""

import os
import pty
import select
import subprocess
import sys
import termios
from contextlib import closing, contextmanager

import pyte
from msgspec.structs import replace
from PIL import Image

from firmware_host.daemon.service import Service
from firmware_host.simulator.terminal import TerminalBox, braille, half_blocks
from tests.rig import launch_for


class Window:
    def __init__(self, descriptor):
        self.descriptor, self.screen = descriptor, pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)

    def type(self, keys):
        os.write(self.descriptor, keys.encode())

    def wait_for(self, *texts):
        while not all(text in "\n".join(self.screen.display) for text in texts):
            assert select.select([self.descriptor], [], [], 30)[0], "\n".join(self.screen.display)
            self.stream.feed(os.read(self.descriptor, 65536))


@contextmanager
def in_a_terminal(*arguments):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    environment = os.environ | {"TERM": "xterm-256color", "PYTHONUTF8": "1"}
    command = [sys.executable, "-m", "firmware_host", *arguments]
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ) as box:
        try:
            yield box, Window(ours)
        finally:
            box.kill()
            os.close(ours)
            os.close(theirs)


def test_pixels_map_to_their_dots():
    image = Image.new("1", (4, 4))
    for pixel in ((0, 0), (1, 3), (3, 1)):
        image.putpixel(pixel, 1)
    assert (braille(image), half_blocks(image)) == (["⢁⠐"], ["▀  ▄", " ▄  "])


def test_words_cannot_steer_the_terminal(tmp_path):
    service = Service(launch_for(tmp_path))
    with closing(service.box) as box:
        box.step()
        frame = replace(box.snapshot.frame, words=("Drink\u202e\x1b[2J",))
        rows = TerminalBox(service)._rows(replace(box.snapshot, frame=frame))
    assert r" Drink\u202e\x1b[2J" in rows


def test_keys_play_the_box_and_its_real_pixels_fit_80_by_24(rig):
    box = rig("spot", "Player 1,Player 2")
    box.dice("253")
    with in_a_terminal("sim") as (process, window):
        window.wait_for("Choose a game", "Space: tap", "Enter: hold", "Coin LED", "90.0°")
        window.type(" ")
        window.wait_for("2/7 · OddShot")
        window.type("      \r\r")
        window.wait_for("Highest starts")
        window.type("253")
        window.wait_for("22.5°", *braille(box.pixels()))
        window.type("q")
        assert process.wait(30) == 0


def test_calibrate_can_be_tried_in_a_terminal(tmp_path):
    with in_a_terminal("calibrate", "--state", tmp_path) as (process, window):
        window.wait_for("Pointer to START")
        window.type(" \r\r\r\r")
        window.wait_for("Pointer set")
        window.type(" ")
        window.wait_for("START 2420 µs and END 600 µs")
        assert process.wait(30) == 0
    assert "2420" in (tmp_path / "calibration.json").read_text()
