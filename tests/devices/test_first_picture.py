import subprocess
import sys
from pathlib import Path

import pytest
from luma.core.interface.serial import i2c
from msgspec.structs import replace
from PIL import Image

from firmware_host.daemon.trouble import remember_wiring
from firmware_host.devices import board, first_picture
from firmware_host.devices.oled import Oled
from firmware_host.games.registry import load_settings
from firmware_host.simulator.panel import EmulatedBus, EmulatedPanel

PROJECT = Path(__file__).parents[2]
DRIVERS = ["ssd1306", "ssd1309", "sh1106"]
DEFAULTS = load_settings(None)
DIE = Image.new("1", (128, 64))
DIE.putdata([255 * first_picture.is_lit(x, y) for y in range(64) for x in range(128)])


def game_on(panel, driver):
    return Oled(replace(DEFAULTS.oled, driver=driver), lambda _: i2c(EmulatedBus(panel.receive)))


@pytest.mark.parametrize("rotation", [0, 180])
@pytest.mark.parametrize("driver", DRIVERS)
def test_the_die_shows_at_power_on_gives_way_and_shows_again_after_a_reboot(driver, rotation):
    panel = EmulatedPanel(driver, rotation=rotation)
    for _boot in range(2):
        for transfer in first_picture.transfers(driver):
            assert panel.brightness == "off"  # its memory starts as noise
            panel.receive(0x3C, transfer)
        assert (panel.image().tobytes(), panel.brightness) == (DIE.tobytes(), "full")
        game = game_on(panel, driver)
        game.show(Image.new("1", DIE.size, 255), "dim")
        assert panel.image().getextrema() == (255, 255)
        game.close()


@pytest.fixture
def bus(tmp_path, monkeypatch):
    """The file of bus 3, on a box that last had an SH1106 at 0x3D there."""
    oled = replace(DEFAULTS.oled, driver="sh1106", bus=3, address=0x3D)
    remember_wiring(replace(DEFAULTS, oled=oled), tmp_path)
    monkeypatch.setattr(board, "ROOT", tmp_path)
    monkeypatch.setattr("fcntl.ioctl", lambda file, _, address: file.write(bytes([address])))
    (tmp_path / "dev").mkdir()
    return tmp_path / "dev/i2c-3"


def test_it_waits_for_the_bus_and_goes_by_the_last_wiring(bus, tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: bus.touch())
    first_picture.main(tmp_path / "wiring.json", tmp_path / "run")
    assert bus.read_bytes() == b"\x3d" + b"".join(first_picture.transfers("sh1106"))


def test_it_gives_up_once_the_game_has_been_started(bus, tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: (tmp_path / "run").mkdir())
    first_picture.main(tmp_path / "wiring.json", tmp_path / "run")
    assert not bus.exists()
    bus.touch()
    first_picture.main(tmp_path / "wiring.json", tmp_path / "run")
    assert bus.read_bytes() == b"\x3d"


@pytest.mark.parametrize("wiring", ["", "[]", "{}", '{"oled": {"driver": 1, "bus": "../sda"}}'])
def test_damaged_wiring_is_only_logged(bus, tmp_path, capsys, wiring):
    (tmp_path / "wiring.json").write_text(wiring)
    first_picture.main(tmp_path / "wiring.json", tmp_path / "run")
    assert "No first picture" in capsys.readouterr().err


def test_it_needs_only_the_standard_library():
    imports = "import firmware_host.devices.first_picture"
    subprocess.run([sys.executable, "-Sc", imports], cwd=PROJECT, check=True)
