"""The camera reader and the browser view, beside their own baselines."""

from tests.benchmarks import camera, watchers
from tests.benchmarks.figures import against


def figures(folder):
    sight = camera.measure()
    read, blobs = sight["camera_read_ms"], sight["camera_blob_detector_ms"]
    yield against("camera: reading a frame", read, "ms", 3, "blob detector", blobs)
    yield against(
        "camera: a still scene", sight["camera_still_frame_ms"], "ms", 0.1, "a read", read
    )
    page = watchers.measure()
    crowded, alone = page["press_to_frame_50_watchers_ms"], page["press_to_frame_unwatched_ms"]
    yield against("press to frame, 50 watchers", crowded, "ms", 2, "no watchers", alone)
