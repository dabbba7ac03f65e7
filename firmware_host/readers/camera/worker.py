"""The process that watches the camera. It ends when its standard input closes."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from queue import SimpleQueue

from msgspec import json

from firmware_host.readers.camera.messages import (
    NEEDS_OPENCV,
    CameraState,
    Expect,
    FromWorker,
    Seen,
    ToWorker,
)
from firmware_host.table.inputs import Reading

RETRY_SECONDS = 1
STUCK_SECONDS = 30  # A driver can block for ever. The alarm then ends us, and we are restarted.


def main(camera: str) -> None:
    os.nice(5)
    pipe = os.dup(1)
    os.dup2(2, 1)  # What libraries print must not pass for a message.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    requests: SimpleQueue[ToWorker] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()

    def tell(message: FromWorker) -> None:
        os.write(pipe, json.encode(message) + b"\n")

    try:
        import cv2
    except Exception as error:  # A numpy that does not match it raises all sorts.
        tell(CameraState(NEEDS_OPENCV.format(error=error), final=True))
    else:
        cv2.setNumThreads(1)
        _watch(camera, requests, tell)


def _listen(requests: SimpleQueue[ToWorker]) -> None:
    with open(0, "rb", buffering=0) as lines:
        for line in lines:
            requests.put(json.decode(line, type=ToWorker))
    os._exit(0)


def _watch(
    camera: str, requests: SimpleQueue[ToWorker], tell: Callable[[FromWorker], None]
) -> None:
    from firmware_host.readers.camera.recogniser import DiceRecogniser
    from firmware_host.readers.camera.sources import NoPicture, frames
    from firmware_host.readers.camera.throws import ThrowWatcher

    recogniser = DiceRecogniser()
    expected = Expect(None)
    while True:
        watcher = ThrowWatcher(recogniser.look)
        watcher.expect(expected.dice, may_keep=expected.may_keep)
        signal.alarm(STUCK_SECONDS)
        try:
            for number, (frame, now) in enumerate(frames(camera)):
                signal.alarm(STUCK_SECONDS)
                while not requests.empty():
                    if isinstance(request := requests.get(), Expect):
                        expected = request
                        watcher.expect(expected.dice, may_keep=expected.may_keep)
                    elif number > 0:  # Otherwise it was asked of a camera that has since been lost.
                        watcher.read_now()
                if number == 0:
                    tell(CameraState(None))
                if seen := watcher.see(frame, now):
                    tell(Seen(seen if isinstance(seen, Reading) else None))
        except NoPicture as problem:
            tell(CameraState(str(problem)))
            time.sleep(RETRY_SECONDS)
        else:
            tell(CameraState(f"The video {camera} has ended.", final=True))
            return


if __name__ == "__main__":
    main(sys.argv[1])
