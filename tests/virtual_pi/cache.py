"""Keeps what is slow to build, outside the checkout, until something it was made from changes."""

import fcntl
import hashlib
import shutil
import subprocess
import sys
import time
from pathlib import Path

import platformdirs

CACHE = platformdirs.user_cache_path("tablebox") / "virtual-pi"
VERSIONS_KEPT = 3  # of each thing, so that several checkouts can share the cache


def cached(build, *inputs):
    """The folder that `build(folder, *inputs)` fills. Files among the inputs count by content."""
    folder = CACHE / f"{build.__name__}-{_digest(inputs)}"
    folder.mkdir(parents=True, exist_ok=True)
    with Path(f"{folder}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "done").exists():
            print(f"virtual-pi: building {folder}", file=sys.__stderr__, flush=True)
            began = time.monotonic()
            shutil.rmtree(folder)
            folder.mkdir()
            build(folder, *inputs)
            print(f"virtual-pi: that took {time.monotonic() - began:.0f} s", file=sys.__stderr__)
        (folder / "done").touch()
    for old in versions(build)[VERSIONS_KEPT:]:
        shutil.rmtree(old)
    return folder


def versions(build):
    """What `build` has made, the last used first."""
    marks = CACHE.glob(f"{build.__name__}-*/done")
    return [mark.parent for mark in sorted(marks, key=lambda mark: -mark.stat().st_mtime)]


def sh(*command, **options):
    """Run a program on the host, and return what it printed."""
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done.stdout


def _digest(inputs):
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Path) and item.parent != CACHE:
            for file in sorted(filter(Path.is_file, [item, *item.rglob("*")])):
                digest.update(bytes(file.relative_to(item)) + file.read_bytes())
        else:
            digest.update(str(item).encode())
    return digest.hexdigest()[:12]
