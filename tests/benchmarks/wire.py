"""From the button to the panel: latency, bytes and frame rate, on a bus that can be made slow."""

import time
from contextlib import contextmanager
from itertools import chain
from queue import SimpleQueue
from statistics import mean
from threading import Event, Thread

from luma.core.render import canvas
from luma.oled.device import ssd1306

from firmware_host.daemon.service import Service
from firmware_host.simulator.bench import MockBench, bench_of
from firmware_host.table.inputs import Reading
from firmware_host.table.view import Play
from tests.benchmarks.figures import Figure, against, percentile
from tests.rig import Rig, launch_for

FULL_FRAME = 1034  # bytes, as luma's display() sends it
CLOCKS_A_BYTE = 9
ENDLESS = "[spot]\nrounds = 1000\n"
PLAYERS = "Ann,Ben,Cat,Dan"


class Wire:
    """Sits in front of a panel. Takes as long as a bus would, and times the first pixels."""

    def __init__(self, panel, hertz=None):
        self._arrived, self._arrived_at = Event(), 0.0
        store_pixels = panel._controller.write

        def note_pixels(pixels):
            if not self._arrived.is_set():
                self._arrived_at = time.perf_counter()
                self._arrived.set()
            store_pixels(pixels)

        panel._controller.write = note_pixels
        if hertz:
            panel.on_transfer = lambda size: time.sleep(size * CLOCKS_A_BYTE / hertz)

    def milliseconds_from(self, press):
        self._arrived.clear()
        began = time.perf_counter()
        press()
        self._arrived.wait()
        return (self._arrived_at - began) * 1000


@contextmanager
def between_turns(folder):
    """A running box that shows the standings, which is the most that a press can have to redraw."""
    service = Service(launch_for(folder, "spot", PLAYERS, config=ENDLESS))
    for roll in [(6, 6, 6), *[(1, 2, 3)] * 6]:
        service.box.post(Reading(roll))
    loop = Thread(target=service.run)
    loop.start()
    time.sleep(3)
    try:
        yield service.box
    finally:
        service.stop()
        loop.join()


def press_and_take_back(box, wire):
    milliseconds = wire.milliseconds_from(bench_of(box).press)
    box.table.stage.gestures.spend()
    bench_of(box).release()
    time.sleep(0.16)
    return milliseconds


def bare_loop(settings):
    """The least that could answer a press: a queue, some text, and luma's display()."""
    bench, edges = MockBench(settings), SimpleQueue()
    device = ssd1306(bench.connect_oled(settings.oled))

    def loop():
        while count := edges.get():
            with canvas(device) as pen:
                pen.text((0, 0), f"Press {count}", fill="white")

    Thread(target=loop, daemon=True).start()
    return Wire(bench.panel), lambda: edges.put(time.monotonic_ns() % 1000 + 1)


def edge_to_frame(folder, presses=300):
    with between_turns(folder) as box:
        wire, (bare_wire, bare_press) = Wire(bench_of(box).panel), bare_loop(box.launch.settings)
        ours, bare = [], []
        for _ in range(presses):
            ours.append(press_and_take_back(box, wire))
            bare.append(bare_wire.milliseconds_from(bare_press))
            time.sleep(0.05)
    name = "edge to first new frame, p99"
    return against(name, percentile(ours, 0.99), "ms", 3, "bare loop", percentile(bare, 0.99))


def press_to_pixels(folder, presses=200):
    with between_turns(folder) as box:
        wire = Wire(bench_of(box).panel, 400_000)
        times = [press_and_take_back(box, wire) for _ in range(presses)]
    full = f"a full frame alone: {FULL_FRAME * CLOCKS_A_BYTE / 400:.0f} ms"
    return Figure(
        "press to pixels at 400 kHz, p99", percentile(times, 0.99), "ms", 12, "at most 12", full
    )


def is_tumbling(snapshot):
    play = snapshot.view.picture
    return isinstance(play, Play) and (play.tumbling is not None or play.age < play.lands)


def tumble_bytes(folder, driver):
    config = f'{ENDLESS}[oled]\ndriver = "{driver}"'
    box = Rig(launch_for(folder, "spot", PLAYERS, config=config), every_frame=True)
    sent, tumbles = [], []
    box.bench.panel.on_transfer = sent.append

    def count(snapshot):
        if sent and is_tumbling(snapshot):
            tumbles[-1].append(sum(sent))
        sent.clear()

    box.box.display.watchers.append(count)
    for _ in range(100):
        tumbles.append([])
        box.tap()
    # A tumble's first frame also replaces whatever was on the screen before.
    sizes = {"mean": mean(chain(*tumbles)), "worst after 1st": max(max(t[1:]) for t in tumbles)}
    for name, size in sizes.items():
        yield against(f"tumble, {driver}, {name}", size, "B", 0.4, "full frame", FULL_FRAME)


def tumble_rate(folder, rolls=12):
    with between_turns(folder) as box:
        Wire(bench_of(box).panel, 100_000)
        shown, frames, seconds = {}, 0, 0

        def note(snapshot):
            if is_tumbling(snapshot):
                shown.setdefault(id(snapshot.frame), (time.monotonic(), snapshot.frame))

        box.display.watchers.append(note)
        for _ in range(rolls):
            shown.clear()
            began = time.monotonic()
            bench_of(box).press()
            time.sleep(0.15)
            bench_of(box).release()
            time.sleep(2.5)
            times, images = zip(
                *((at, frame.image.tobytes()) for at, frame in shown.values()), strict=True
            )
            frames += 1 + sum(map(bytes.__ne__, images, images[1:]))
            seconds += times[-1] - began
    full = f"full frames: {100_000 / CLOCKS_A_BYTE / FULL_FRAME:.0f} /s"
    return Figure(
        "tumble at 100 kHz", frames / seconds, "/s", 25, "at least 25", full, at_least=True
    )


def figures(folder):
    yield edge_to_frame(folder)
    yield from tumble_bytes(folder, "ssd1306")
    yield from tumble_bytes(folder, "sh1106")
    yield press_to_pixels(folder)
    yield tumble_rate(folder)
