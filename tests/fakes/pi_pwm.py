"""/sys/class/pwm: real files, whose writes follow the kernel's rules."""

import errno
import os


def refuse(code):
    raise OSError(code, os.strerror(code))  # which picks the subclass, such as PermissionError


class FakePwm:
    def __init__(self, root):
        self.root = root
        self.udev_delay = 3  # writes refused after an export, until udev has changed the group
        self.failing = None  # an errno for every write
        self.on_write = lambda: None
        self._refusals_left = {}

    def add_chip(self, number, address, channels):
        device = self.root / "sys/devices/platform" / address
        chip = device / f"pwm/pwmchip{number}"
        chip.mkdir(parents=True)
        (chip / "device").symlink_to(device)
        (chip / "npwm").write_bytes(b"%d\n" % channels)
        (chip / "export").touch()
        link = self.root / f"sys/class/pwm/pwmchip{number}"
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(chip)
        return link

    def leave_running(self, chip, channel, period, duty):
        """A channel as another program, or a crashed one, left it."""
        folder = chip / f"pwm{channel}"
        folder.mkdir()
        self._store(folder, {"period": period, "duty_cycle": duty, "enable": 1})
        return folder

    def state(self, folder):
        names = ("period", "duty_cycle", "enable")
        return {name: int((folder / name).read_bytes()) for name in names}

    def write(self, path, text):
        if self.failing:
            refuse(self.failing)
        if path.name == "export":
            self._export(path.parent, int(text))
            return
        folder = path.parent
        if self._refusals_left.get(folder):
            self._refusals_left[folder] -= 1
            refuse(errno.EACCES)
        state = self.state(folder) | {path.name: int(text)}
        if not (state["period"] > 0 and 0 <= state["duty_cycle"] <= state["period"]):
            refuse(errno.EINVAL)
        self._store(folder, {path.name: int(text)})
        self.on_write()

    def _export(self, chip, channel):
        folder = chip / f"pwm{channel}"
        if channel >= int((chip / "npwm").read_bytes()):
            refuse(errno.ENODEV)
        if folder.exists():
            refuse(errno.EBUSY)
        folder.mkdir()
        self._store(folder, {"period": 0, "duty_cycle": 0, "enable": 0})
        self._refusals_left[folder] = self.udev_delay

    def _store(self, folder, values):
        for name, value in values.items():
            (folder / name).write_bytes(b"%d\n" % value)
