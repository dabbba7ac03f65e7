"""The browser view, beside its own baseline."""

from tests.benchmarks import watchers
from tests.benchmarks.figures import against


def figures(folder):
    page = watchers.measure()
    crowded, alone = page["press_to_frame_50_watchers_ms"], page["press_to_frame_unwatched_ms"]
    yield against("press to frame, 50 watchers", crowded, "ms", 2, "no watchers", alone)
