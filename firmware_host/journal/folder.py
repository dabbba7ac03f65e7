"""The state folder: claiming it, writing small files safely, and setting damaged ones aside."""

import fcntl
import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Literal

import msgspec

from firmware_host.errors import BadInput

LARGEST_SMALL_FILE = 2**20
# The installer leaves this, and puts the old state back after a failed upgrade only if it is there.
UNUSED_SINCE_UPGRADE = "unused-since-upgrade"
BAD_JSON = (msgspec.DecodeError, ValueError, RecursionError)


class Unusable(Exception):
    """The file is nothing that this version can use. `why` goes into its set-aside name."""

    def __init__(self, why: Literal["damaged", "newer"]) -> None:
        self.why = why


def default_folder() -> Path:
    from platformdirs import user_state_path

    return user_state_path("tablebox")


def claim(folder: Path) -> int:
    """Lock the folder until the returned descriptor is closed, or the process dies."""
    if folder.exists() and not folder.is_dir():
        raise BadInput(f"{folder} is a file. Give --state a folder.")
    if not folder.exists():
        folder.mkdir(parents=True, exist_ok=True)
        sync_folder(folder.parent)
    # The folder itself is the lock, since a read-only or full disk has no room for a file.
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise BadInput(
            f"Another tablebox is already using {folder}. Stop it first "
            "(on the box: sudo systemctl stop tablebox), or give another --state."
        ) from None
    return descriptor


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def is_odd(path: Path) -> bool:
    """Whether a folder, pipe, device or broken link stands here. Opening one may never end."""
    return os.path.lexists(path) and not path.is_file()


def read_small(path: Path) -> bytes | None:
    if not os.path.lexists(path):
        return None
    if is_odd(path) or path.stat().st_size > LARGEST_SMALL_FILE:
        raise Unusable("damaged")
    return path.read_bytes()


def make_way(path: Path) -> None:
    """Free a name that only ever holds scratch work."""
    if is_odd(path):
        set_aside(path, "damaged")
    path.unlink(missing_ok=True)


def write_safely(path: Path, content: bytes) -> None:
    """After a power cut the file is either wholly old or wholly new."""
    draft = path.with_suffix(".draft")
    make_way(draft)
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    if is_odd(path):
        set_aside(path, "damaged")
    draft.replace(path)
    sync_folder(path.parent)


def set_aside(path: Path, why: str, companions: Sequence[str] = ()) -> Path:
    """Rename a file, and those that share its name plus an ending, to a name not yet in use."""
    endings = ("", *companions)
    names = (path.with_stem(f"{path.stem}-{why}-{number}") for number in count(1))
    aside = next(n for n in names if not any(os.path.lexists(f"{n}{end}") for end in endings))
    for ending in endings:
        if os.path.lexists(part := Path(f"{path}{ending}")):
            part.rename(f"{aside}{ending}")
    sync_folder(path.parent)
    return aside
