"""The installer with a real virtual environment and pip, then the unit's own commands.

It downloads packages and takes a while, so it runs only by name: pytest tests/hw/real_install.py
"""

import os
import select
import shlex
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.hw.test_unit import UNIT

# A real environment, which gets nothing from this computer's Python.
REAL_PYTHON = f'{sys._base_executable} -m venv "${{*: -1}}"'


def unit_command(pi, key):
    line = UNIT[key].removeprefix("-").replace("$RUN_OPTIONS", "")
    return [f"{pi.root}{word}" if word.startswith("/") else word for word in shlex.split(line)]


def test_the_installed_service_starts_and_an_upgrade_replaces_it(pi):
    pi.add_tool("usr/bin/python3", REAL_PYTHON)
    pi.install("--web")
    pi.change_the_code()
    pi.install()
    assert "the new code" in pi.tablebox("check")
    assert not list(pi.clone.glob("*.egg-info")) and not (pi.clone / "build").exists()

    with (
        tempfile.TemporaryDirectory() as short,  # a socket's path has at most 107 bytes
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        address = str(Path(short, "notify"))
        systemd.bind(address)
        deadline = time.monotonic() + int(UNIT["TimeoutStartSec"])
        environment = {**os.environ, "NOTIFY_SOCKET": address}
        with subprocess.Popen(unit_command(pi, "ExecStart"), cwd=short, env=environment) as daemon:
            try:
                while not select.select([systemd], [], [], 1)[0]:
                    assert daemon.poll() is None and time.monotonic() < deadline
                assert b"READY=1" in systemd.recv(256)
            finally:
                daemon.terminate()
    assert daemon.returncode == 0
    pi.run(*unit_command(pi, "ExecStopPost"))
