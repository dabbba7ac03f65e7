"""An imitation that shares our mistake passes every test, so both meet the real libraries here."""

import errno
import importlib.util
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import gpiod
import pytest
import smbus2
from gpiozero.pins.local import LocalPiFactory, LocalPiPin

import firmware_host
from firmware_host.devices.gpiod_pins import GpiodFactory, GpiodPin, chip_label
from firmware_host.simulator.panel import EmulatedBus
from tests.fakes.likeness import differences, lgpio_differences, names_used, unknown_names
from tests.fakes.pi_gpiod import FakeChip, FakeLineRequest
from tests.fakes.pi_lgpio import FakeLgpio

PACKAGE = Path(firmware_host.__file__).parent
# Modules that only the real lgpio can load are left to its own process.
NEEDS_LGPIO = "gpiozero.pins.lgpio"


def sources_using(library):
    texts = (file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.py"))
    sources = [text for text in texts if library in text and names_used(text, library)]
    assert sources, f"nothing uses {library}"
    return sources


@pytest.fixture(scope="module")
def beside_lgpio(tmp_path_factory):
    """Calls a function in another process: importing lgpio leaves a pipe and a thread behind."""
    if importlib.util.find_spec("lgpio") is None:
        pytest.skip("lgpio has no wheel for this Python")
    folder, context = tmp_path_factory.mktemp("lgpio"), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, os.chdir, (folder,)) as process:
        yield lambda function, *arguments: process.submit(function, *arguments).result()


@pytest.mark.parametrize("library", ["gpiod", "gpiozero", "luma", "serial", "smbus2"])
def test_every_name_that_we_use_exists(library):
    for source in sources_using(library):
        assert unknown_names(source.replace(f"from {NEEDS_LGPIO}", "from later"), library) == []


def test_every_name_that_we_or_gpiozero_use_of_lgpio_exists(beside_lgpio):
    theirs = Path(importlib.util.find_spec(NEEDS_LGPIO).origin).read_text()
    # It falls back on these for an lgpio older than any that we allow.
    assert all("_BIAS_" in name for name in beside_lgpio(unknown_names, theirs, "lgpio"))
    for source in sources_using("lgpio"):
        for library in ("lgpio", "gpiozero"):
            assert beside_lgpio(unknown_names, source, library) == []


def test_the_imitation_of_lgpio_is_true_to_it(beside_lgpio):
    assert beside_lgpio(lgpio_differences, FakeLgpio) == []


@pytest.mark.parametrize(
    ("imitation", "real"),
    [(FakeChip, gpiod.Chip), (FakeLineRequest, gpiod.LineRequest), (EmulatedBus, smbus2.SMBus)],
)
def test_each_other_imitation_is_true_to_its_class(imitation, real):
    assert differences(imitation, real) == []


def test_each_hook_that_we_give_gpiozero_is_one_that_it_calls():
    hooks = [name for name in vars(GpiodPin) if name.startswith(("_get", "_set", "_en", "_dis"))]
    assert hooks
    assert [name for name in hooks if not hasattr(LocalPiPin, name)] == []
    assert differences(GpiodFactory, LocalPiFactory) == []


def test_real_gpiod_refuses_what_is_no_chip_with_an_errno(tmp_path):
    (tmp_path / "plain").touch()
    for name, code in (("plain", errno.ENOTTY), ("missing", errno.ENOENT)):
        with pytest.raises(OSError) as refusal:
            chip_label(tmp_path / name)
        assert refusal.value.errno == code


def test_these_checks_find_the_mistakes_that_they_are_for(beside_lgpio):
    source = "from lgpio import SET_BIAS_DISABLE, error\nimport lgpio\nlgpio.gpio_red(0, 17)"
    wrong = ["lgpio.SET_BIAS_DISABLE", "lgpio.gpio_red"]
    assert beside_lgpio(unknown_names, source, "lgpio") == wrong

    class Careless:
        SMBUS = 1

        def read_byte(self): ...

    assert len(differences(Careless, smbus2.SMBus)) == 2
