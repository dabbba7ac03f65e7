"""The two classes of gpiod that reach the kernel. Settings, events and infos stay real."""

import os
from threading import Event

import gpiod
from gpiod.line import Bias, Direction, Edge, Value


class FakeChip:
    def __init__(self, kernel, path):
        self._kernel, self._number = kernel, int(path.rpartition("gpiochip")[2])
        kernel.open(self._number)

    def __enter__(self):
        return self

    def __exit__(self, exc_type, exc_value, traceback):
        self._kernel.open_chips -= 1

    def get_info(self):
        return gpiod.ChipInfo(f"gpiochip{self._number}", self._kernel.labels[self._number], 54)

    def get_line_info(self, line):
        holder = self._kernel.holder(self._number, line)
        modes = Direction.INPUT.value, False, Bias.UNKNOWN.value, gpiod.line.Drive.PUSH_PULL.value
        events = Edge.NONE.value, gpiod.line.Clock.MONOTONIC.value, False, 0
        return gpiod.LineInfo(line, f"GPIO{line}", bool(holder), holder, *modes, *events)

    def request_lines(self, config, consumer=None, event_buffer_size=None):
        (pin,) = config
        request = FakeLineRequest(self._kernel, self._number, pin, consumer)
        request.reconfigure_lines(config)
        return request


class FakeLineRequest:
    def __init__(self, kernel, chip, pin, consumer):
        self._kernel, self._chip, self._pin = kernel, chip, pin
        self._line = kernel.claim(chip, pin, consumer)
        self._readable, self._writable = os.pipe()
        self._heard = Event()

    @property
    def fd(self):
        return self._readable

    def reconfigure_lines(self, config):
        settings, line = config[self._pin], self._line
        line.is_output = settings.direction == Direction.OUTPUT
        line.pulled_up = settings.bias == Bias.PULL_UP
        line.driven = settings.output_value.value
        line.on_edge = self._queue if settings.edge_detection == Edge.BOTH else None
        assert not (line.is_output and line.on_edge), "the kernel would say EINVAL"

    def get_value(self, line):
        return Value(self._kernel.level(line, self._chip))

    def set_value(self, line, value):
        assert line == self._pin and self._line.is_output, "the kernel would say EPERM"
        self._line.driven = value.value

    def read_edge_events(self):
        os.read(self._readable, 1)
        yield self._event
        self._heard.set()

    def release(self):
        del self._kernel.lines[self._chip, self._pin]
        os.close(self._readable)
        os.close(self._writable)

    def _queue(self, level, nanoseconds):
        kind = gpiod.EdgeEvent.Type.RISING_EDGE if level else gpiod.EdgeEvent.Type.FALLING_EDGE
        self._event = gpiod.EdgeEvent(kind.value, nanoseconds, self._pin, 0, 0)
        self._heard.clear()
        os.write(self._writable, b"!")
        assert self._heard.wait(60), "nothing reads the edges"
