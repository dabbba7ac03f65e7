import os
from threading import Event

import pytest

from firmware_host.outputs.lines import line_outlet
from firmware_host.outputs.outlet import Outlet


def test_a_stalled_listener_holds_nobody_up_and_then_gets_the_newest():
    heard, stalled, resumed = [], Event(), Event()

    def listen(item):
        stalled.set()
        resumed.wait()
        heard.append(item)

    outlet = Outlet("test", listen, capacity=3)
    outlet.put(0)
    stalled.wait()
    for item in range(1, 100):
        outlet.put(item)
    outlet.close(patience=0)
    resumed.set()
    outlet.close(patience=60)
    assert heard == [0, 97, 98, 99]


def test_an_error_costs_only_its_item():
    heard = []

    def listen(item):
        if item == "lost":
            raise BrokenPipeError
        heard.append(item)

    outlet = Outlet("test", listen, capacity=3)
    for item in ("first", "lost", "last"):
        outlet.put(item)
    outlet.close(patience=60)
    assert heard == ["first", "last"]


@pytest.mark.parametrize("blocking", [True, False])
def test_lines_arrive_whole_through_a_pipe_that_fills_and_cannot_spell_them(blocking):
    reading, writing = os.pipe()
    os.set_blocking(writing, blocking)
    with os.fdopen(reading) as source, os.fdopen(writing, "w", encoding="ascii") as stream:
        lines = line_outlet("test", stream)
        lines.put("x" * 200_000)
        lines.put("Zoë")
        assert [source.readline(), source.readline()] == ["x" * 200_000 + "\n", "Zo\\xeb\n"]
        lines.close(patience=60)
