"""Waits for what another thread logs."""

import logging
from queue import SimpleQueue

import pytest


@pytest.fixture
def next_warning():
    warnings, handler = SimpleQueue(), logging.Handler(logging.WARNING)
    handler.emit = lambda record: warnings.put(record.getMessage())
    logging.getLogger("firmware_host").addHandler(handler)
    yield lambda: warnings.get(timeout=60)
    logging.getLogger("firmware_host").removeHandler(handler)
