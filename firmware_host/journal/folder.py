"""The state folder: claiming it, writing small files safely, and setting damaged ones aside."""

import fcntl
import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from firmware_host.errors import BadInput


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


def write_safely(path: Path, content: bytes) -> None:
    """After a power cut the file is either wholly old or wholly new."""
    draft = path.with_suffix(".draft")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    sync_folder(path.parent)


def set_aside(path: Path, why: str, companions: Sequence[str] = ()) -> Path:
    """Rename a file, and those that share its name plus an ending, to a name not yet in use."""
    names = (path.with_stem(f"{path.stem}-{why}-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    for ending in (*companions, ""):
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{aside}{ending}")
    sync_folder(path.parent)
    return aside
