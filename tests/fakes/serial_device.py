"""A USB dice device: a real pseudo-terminal behind a link that comes and goes, as udev's does."""

import os
import tty

PATIENCE = 30  # seconds, spent only by a failing test


class Device:
    def __init__(self, link):
        self.link = link

    def __enter__(self):
        self.plug_in()
        return self

    def __exit__(self, *error):
        if self.link.is_symlink():
            self.unplug()

    def plug_in(self):
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        self.link.symlink_to(os.ttyname(self._theirs))

    def unplug(self):
        self.link.unlink()
        os.close(self._ours)
        os.close(self._theirs)

    def send(self, data):
        while data:
            data = data[os.write(self._ours, data) :]

    def throw(self, faces):
        self.send(f"ROLL {' '.join(map(str, faces))}\r\n".encode())
