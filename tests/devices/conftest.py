import pytest

from firmware_host.devices.hardware import PiHardware
from tests.fakes.pi import LAYOUTS, FakePi, wired


@pytest.fixture(params=LAYOUTS)
def pi(request, tmp_path, monkeypatch):
    return FakePi(LAYOUTS[request.param], tmp_path, monkeypatch)


@pytest.fixture
def edges():
    return []


@pytest.fixture(params=["gpiod", "lgpio"])
def driver(request):
    return request.param


@pytest.fixture
def open_box(pi, driver, edges):
    """Opens hardware, and closes it before the fake Pi is taken away."""
    opened = []

    def open_box(*, on_edge=lambda down, _at: edges.append(down), pins=None, **sections):
        settings = wired(pins={"driver": driver} | (pins or {}), **sections)
        opened.append(PiHardware(settings, on_edge))
        return opened[-1]

    yield open_box
    for hardware in opened:
        hardware.close()
