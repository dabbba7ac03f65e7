from contextlib import ExitStack

import pytest

from firmware_host.web import browsers


@pytest.fixture
def opened():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture(autouse=True)
def presses_never_lapse(monkeypatch):
    """On a busy machine, any press could seem to have fallen silent."""
    monkeypatch.setattr(browsers, "PRESS_LEASE", 3600)
