"""The browser view, beside its own baseline."""

from tests.benchmarks import watchers
from tests.benchmarks.figures import Figure, against


def figures(folder):
    page = watchers.measure()
    crowded, alone = page["press_to_frame_50_watchers_ms"], page["press_to_frame_unwatched_ms"]
    yield against("press to frame, 50 watchers", crowded, "ms", 2, "no watchers", alone)
    waited = page["longest_wait_while_setting_up_ms"]
    yield Figure("longest wait while a page sets up", waited, "ms", 100, "at most 100 ms")
