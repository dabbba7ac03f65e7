import pytest

from firmware_host.devices.hardware import open_hardware
from tests.fakes.pi import LAYOUTS, FakePi, wired


@pytest.fixture(params=LAYOUTS)
def pi(request, tmp_path, monkeypatch):
    return FakePi(LAYOUTS[request.param], tmp_path, monkeypatch)


@pytest.fixture
def edges():
    return []


@pytest.fixture
def open_box(edges, monkeypatch):
    """Opens hardware, and closes it before any fake Pi is taken away."""
    opened = []

    def open_box(*, mock=False, on_edge=edges.append, **sections):
        opened.append(open_hardware(wired(**sections), on_edge, mock=mock))
        return opened[-1]

    yield open_box
    for hardware in opened:
        hardware.close()
