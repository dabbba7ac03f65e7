"""The process that watches the camera. It ends when its standard input closes."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue

from msgspec import json

from firmware_host.readers.camera.messages import NEEDS_OPENCV, Expect, Link, News, Order, Seen

RETRY_SECONDS = 1
STUCK_SECONDS = 30  # A driver can block for ever. The alarm then ends us, and we are restarted.


def main(camera: str) -> None:
    os.nice(5)
    pipe = os.dup(1)
    os.dup2(2, 1)  # What libraries print must not pass for news.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    orders: SimpleQueue[Order] = SimpleQueue()
    threading.Thread(target=_listen, args=(orders,), daemon=True).start()

    def tell(news: News) -> None:
        os.write(pipe, json.encode(news) + b"\n")

    try:
        import cv2
    except Exception as error:  # A numpy that does not match it raises all sorts.
        tell(Link(NEEDS_OPENCV.format(error=error), final=True))
    else:
        cv2.setNumThreads(1)
        _watch(camera, orders, tell)


def _listen(orders: SimpleQueue[Order]) -> None:
    with open(0, "rb", buffering=0) as lines:
        for line in lines:
            orders.put(json.decode(line, type=Order))
    os._exit(0)


def _watch(camera: str, orders: SimpleQueue[Order], tell: Callable[[News], None]) -> None:
    from firmware_host.readers.camera.sight import Eye
    from firmware_host.readers.camera.sources import NoPicture, frames
    from firmware_host.readers.camera.throws import ThrowWatcher

    eye = Eye()
    expected = None
    while True:
        watcher = ThrowWatcher(eye.look)
        watcher.expect(expected)
        signal.alarm(STUCK_SECONDS)
        try:
            for number, (frame, now) in enumerate(frames(camera)):
                signal.alarm(STUCK_SECONDS)
                while not orders.empty():
                    if isinstance(order := orders.get(), Expect):
                        watcher.expect(expected := order.dice)
                    elif number > 0:  # Otherwise it was asked of a camera that has since been lost.
                        watcher.read_now()
                if number == 0:
                    tell(Link(None))
                if reading := watcher.see(frame, now):
                    tell(Seen(reading))
        except NoPicture as problem:
            tell(Link(str(problem)))
            time.sleep(RETRY_SECONDS)
        else:
            tell(Link(f"The video {camera} has ended.", final=True))
            return


if __name__ == "__main__":
    main(sys.argv[1])
