"""The virtual Pi from outside: its plug, its button, its wires, and a root shell."""

import json
import platform
import shlex
import socket
import subprocess
import time
from contextlib import suppress

from tests.virtual_pi.cache import cached, sh
from tests.virtual_pi.image import boot_files
from tests.virtual_pi.wire import Wire

QEMU = ["qemu-system-x86_64", "-nodefaults", "-display", "none", "-no-reboot", "-m", "1024"]
QEMU += ["-cpu", "Nehalem"]  # the oldest that today's wheels are built for
# With panic=-1 and -no-reboot, a panic ends QEMU instead of looking like a slow boot.
KERNEL_OPTIONS = "console=ttyS0 panic=-1 mitigations=off"
# Drivers for the rest of the PC would only slow each boot.
UNWANTED_MODULES = "ata_piix,ata_generic,floppy,pcspkr,psmouse,serio_raw,evdev,i2c_piix4"
PATIENCE = 180  # seconds, for an emulated processor on a busy host
JOB_PATIENCE = 1800
KVM_PATIENCE = 10


class VirtualPi:
    """Its card starts as a copy of `card`. That and its logs are kept in `folder`."""

    def __init__(self, folder, card, share):
        self.folder, self._share = folder, share
        self.wire = None  # since it was last switched on
        self._qemu = None
        self._boots = 0
        sh("qemu-img", "create", "-f", "qcow2", "-F", "qcow2", "-b", card, folder / "card.qcow2")

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.pull_the_plug()

    @property
    def is_on(self):
        return self._qemu is not None and self._qemu.poll() is None

    def switch_on(self):
        self._boots += 1
        boot, log = boot_files(), self.folder / f"wire-{self._boots}.log"
        log.touch()
        self.wire = Wire(log)
        ours, theirs = socket.socketpair()
        options = {
            "-accel": (cached(accelerator, platform.release()) / "name").read_text(),
            "-kernel": boot / "vmlinuz",
            "-initrd": boot / "initramfs",
            "-append": f"{KERNEL_OPTIONS} quiet modprobe.blacklist={UNWANTED_MODULES}",
            # The host does not lose power, so it need not wait for its own disk.
            "-drive": f"file={self.folder}/card.qcow2,if=virtio,cache=unsafe",
            "-virtfs": f"local,path={self._share},mount_tag=host,security_model=none,readonly=on",
            "-serial": f"file:{self.folder}/console-{self._boots}.log",
            "-debugcon": f"file:{log}",
            "-chardev": f"socket,id=agent,fd={theirs.fileno()}",
        }
        command = [*QEMU, *(str(word) for option in options.items() for word in option)]
        command += ["-device", "virtio-serial", "-device", "virtserialport,chardev=agent"]
        with ours, theirs:
            self._qemu = subprocess.Popen(command, pass_fds=[theirs.fileno()])
            ours.settimeout(JOB_PATIENCE)
            self._agent = ours.makefile("rw")
        self._answer()

    def pull_the_plug(self):
        """Loses all that the guest has not yet written to its card."""
        if self._qemu:
            self._qemu.kill()
            self._qemu.wait()
            self._qemu = None
            self._agent.close()

    def wait_until_off(self):
        self._qemu.wait(PATIENCE)
        self.pull_the_plug()

    def shut_down(self):
        self.run("systemd-run --on-active=1 --timer-property=AccuracySec=1 systemctl poweroff")
        self.wait_until_off()

    def reboot(self):
        self.shut_down()
        self.switch_on()

    def run(self, script, status=0):
        """Run shell commands as root, and return their output. A `status` of None allows any."""
        returned, output = self._ask("run", script)
        assert status in (returned, None), f"{script}\nended with {returned}:\n{output}"
        return output

    def type(self, line, status=0):
        """As `run`, but as the maker would: logged in as pi."""
        return self.run(f"runuser --login pi --command {shlex.quote(line)}", status)

    def write(self, path, text):
        self.run(f"printf %s {shlex.quote(text)} >{path}")

    def ground(self, line, *seconds):
        """Close a switch from a GPIO line to ground, open it, and so on, for these times."""
        steps = [(0 if n % 2 else 1 << line, time) for n, time in enumerate(seconds)]
        self._ask("ground", [*steps, (0, 0)])

    def set_board(self, parameter, value):
        """Set one of the parameters of board/virtual_pi.c: `grounded`, `i2c` or `pwm`."""
        self.write(f"/sys/module/virtual_pi/parameters/{parameter}", str(value))

    def service(self, name):
        """One of systemd's properties of the tablebox service."""
        return self.run(f"systemctl show tablebox --value --property={name}").strip()

    def wait_for(self, condition, patience=PATIENCE):
        """Follow the wires until `condition()` gives something true, and return that."""
        give_up_at = time.monotonic() + patience
        while True:
            self.wire.catch_up()
            if result := condition():
                return result
            if time.monotonic() > give_up_at:
                raise TimeoutError(f"Gave up after {patience} s, with {self.wire.status}")
            time.sleep(0.02)

    def _ask(self, job, argument):
        print(json.dumps([job, argument]), file=self._agent, flush=True)
        return self._answer()

    def _answer(self):
        line = self._agent.readline()
        assert line, f"The guest has stopped. See {self.folder}/console-{self._boots}.log"
        return json.loads(line)


def accelerator(folder, host_kernel):
    """Inside another virtual machine, /dev/kvm may open and yet never run a kernel. So try one."""
    name = "tcg"
    with suppress(RuntimeError, subprocess.TimeoutExpired):
        kernel = ["-kernel", boot_files() / "vmlinuz", "-append", KERNEL_OPTIONS]
        trial = [*QEMU, "-accel", "kvm", *kernel, "-serial", "stdio"]
        if "Unable to mount root" in sh(*trial, stdin=subprocess.DEVNULL, timeout=KVM_PATIENCE):
            name = "kvm"
    (folder / "name").write_text(name)
