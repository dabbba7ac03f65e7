from functools import cache

import cv2
import pytest
from msgspec.structs import replace

from firmware_host.readers.camera.recogniser import DiceRecogniser
from firmware_host.readers.camera.throws import ThrowWatcher
from firmware_host.table.inputs import Reading
from tests.readers.camera.clips import FOLDERS, RESTS, VARIABLES, clip


@pytest.mark.parametrize("name", RESTS)
def test_each_real_throw_is_scored_once_and_soon_at_full_rate_and_at_five_looks_a_second(name):
    if name not in FOLDERS:
        pytest.skip(f"set {VARIABLES[name]} to the folder that holds {name}")
    cv2.setNumThreads(1)
    throws, counts, frames = clip(name)
    recogniser = DiceRecogniser()
    paces = [(1, 0), (6, 0), (6, 2), (6, 4)]  # Every so many frames, from this one.

    def once_for_each_count(frame):
        return cache(lambda count: recogniser.look(frame, count))

    runs = {}
    for count in counts:
        for pace in paces:
            watcher = ThrowWatcher(lambda _, count: look(count))
            watcher.expect(count)
            runs[count, pace] = watcher, []
    for number, (frame, at) in enumerate(frames):
        look = once_for_each_count(frame)
        for (_, (every, first)), (watcher, seen) in runs.items():
            if number % every == first and (reading := watcher.see(frame, at)):
                seen.append((reading, at))
    for run, (_, seen) in runs.items():
        assert [replace(got, kept=()) for got, _ in seen] == list(map(Reading, throws)), run
        assert all(at - rest <= 0.5 for (_, at), rest in zip(seen, RESTS[name], strict=True)), run
