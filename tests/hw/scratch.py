"""A scratch Raspberry Pi OS for the installer: a folder whose system tools only keep a log."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2]

# Ends in another model's section, as lines appended to it would then be ignored.
CONFIG_TXT = "#dtparam=i2c_arm=on\ndtparam=audio=on\n\n[cm5]\ndtoverlay=dwc2,dr_mode=host\n"
CMDLINE_TXT = "console=serial0,115200 console=tty1 root=PARTUUID=1-02 rootwait\n"

# A call fails once if it matches the pattern in the file `fail`.
LOGGER = """#!/bin/bash
root=$TABLEBOX_SCRATCH_ROOT call="${0##*/} $*"
echo "$call" >>"$root/../calls"
if [[ -e $root/../fail && $call == $(<"$root/../fail") ]]; then rm "$root/../fail"; exit 1; fi
"""
TOOLS = {
    "bin/apt-get": "",
    "bin/chown": "",
    "bin/journalctl": "",
    "bin/nmcli": "",
    "bin/sleep": "",
    "bin/sync": "",
    "bin/systemctl": '[[ $1 != is-active ]] || echo "${SERVICE:-active}"',
    "bin/sudo": '[[ $1 != --non-interactive ]] || exit "${ASKS_PASSWORD:-0}"; FAKE_UID=0 exec "$@"',
    "bin/setpriv": 'shift 5; exec "$@"',
    "sbin/groupadd": "",
    "sbin/usermod": "",
    "sbin/useradd": 'echo "${*: -1}" >>"$root/etc/passwd"',
    "bin/id": 'if [[ $1 == -u ]]; then echo "${FAKE_UID:-0}"; '
    'else grep -qx "$1" "$root/etc/passwd"; fi',
    # A "virtual environment" whose pip copies the source, and whose Python is the tests' own.
    "bin/python3": 'mkdir -p "${*: -1}" && cp -r "$root/../venv/bin" "${*: -1}"',
}
VENV_TOOLS = {
    "python": f"""venv=$(dirname "$(dirname "$0")")
if [[ $2 == pip ]]; then source=${{*: -1}}; exec cp -r "${{source%'['*}}" "$venv/lib"; fi
PYTHONPATH=$venv/lib:$root/usr/lib/python3 exec {sys.executable} -B "$@"
""",
    "tablebox": 'exec "$(dirname "$0")/python" -Pm firmware_host "$@"',
}


class ScratchPi:
    def __init__(self, folder):
        self.folder = folder
        self.root = folder / "root"
        self.clone = folder / "my clone"
        self.config_txt = self.write("boot/firmware/config.txt", CONFIG_TXT)
        self.cmdline_txt = self.write("boot/firmware/cmdline.txt", CMDLINE_TXT)
        self.settings = self.root / "etc/tablebox/box.toml"
        self.current = self.root / "opt/tablebox/current"
        (self.root / "run").mkdir()
        self.write("etc/passwd", "")
        for name in ("cv2", "picamera2"):
            self.write(f"usr/lib/python3/{name}.py", "")
        for name, body in TOOLS.items():
            self.add_tool(f"usr/{name}", body)
        for name, body in VENV_TOOLS.items():
            self.add_tool(f"../venv/bin/{name}", body)
        litter = shutil.ignore_patterns("__pycache__", "build", "*.png")
        for name in ("hw", "config", "firmware_host"):
            shutil.copytree(PROJECT / name, self.clone / name, ignore=litter)
        for name in ("pyproject.toml", "README.md"):
            shutil.copy(PROJECT / name, self.clone)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def add_tool(self, name, body):
        self.write(name, LOGGER + body).chmod(0o755)

    def change_the_code(self):
        with (self.clone / "firmware_host/cli/check.py").open("a") as source:
            source.write("click.echo('the new code', err=True)\n")

    def fail_once(self, pattern):
        (self.folder / "fail").write_text(pattern)

    def run(self, *command, status=0, **environment):
        (self.folder / "calls").write_text("")
        result = subprocess.run(
            command,
            cwd=self.folder,
            env={**os.environ, "TABLEBOX_SCRATCH_ROOT": str(self.root), **environment},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,  # with no terminal, wherever the tests run
        )
        assert result.returncode == status, result.stdout
        return result.stdout

    def install(self, *options, **keywords):
        return self.run(self.clone / "hw/install.sh", *options, **keywords)

    def tablebox(self, *words, **keywords):
        return self.run(self.root / "usr/local/bin/tablebox", *words, **keywords)

    def reboot(self):
        for file in (self.root / "run").iterdir():
            file.unlink()

    def calls(self, tool):
        """The arguments of each call of a tool by the last command."""
        lines = (self.folder / "calls").read_text().splitlines()
        return [line.partition(" ")[2] for line in lines if line.startswith(f"{tool} ")]

    def files(self, *, but=("run",)):
        return {
            name: path.read_bytes()
            for path in self.root.rglob("*")
            if path.is_file() and not (name := str(path.relative_to(self.root))).startswith(but)
        }
