"""The real last release, from the clone's history."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

COMMIT = "35039c3"


class LastRelease:
    def __init__(self, folder):
        command = ["git", "archive", COMMIT, "firmware_host", "config", "docs", "tests/rig.py"]
        archive = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)
        if archive.returncode:
            pytest.skip(f"needs a clone whose history has {COMMIT}")
        subprocess.run(["tar", "x"], cwd=folder, input=archive.stdout, check=True)
        (folder / "config").rename(folder / "firmware_host/defaults")
        self.folder = folder

    def command(self, *arguments):
        return {"args": [sys.executable, "-m", "firmware_host", *arguments], "cwd": self.folder}

    def __call__(self, *arguments, script=""):
        """Runs its `tablebox` with --json, and returns what that printed last."""
        printed = subprocess.check_output(
            **self.command(*arguments, "--json"), input=script, text=True
        )
        return json.loads(printed.splitlines()[-1])
