"""Replacing several files of the state folder at once: after a power cut, all or none.

The new files are written in a draft folder, with a plan. Renaming that folder decides the matter,
and whoever next claims the state folder carries out what is left.
"""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import msgspec
from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.journal.contents import WHOLE_BOX
from firmware_host.journal.folder import claim, sync_folder

DRAFT, DECIDED, PLAN = "incoming.draft", "incoming", "plan.json"


class Plan(Struct):
    going: list[str] = []  # names in the state folder
    aside: str = ""  # the folder that they go to, if they are not to be deleted
    # A draft outside the state folder, and the file that it replaces. That rename decides instead.
    outside: tuple[str, str] | None = None


@contextmanager
def swapping(folder: Path, plan: Plan) -> Iterator[Path]:
    """Gives a folder to write the new files in. The state folder must be claimed."""
    settle(folder)
    (draft := folder / DRAFT).mkdir()
    try:
        yield draft
        (draft / PLAN).write_bytes(msgspec.json.encode(plan))
        for path in [*draft.rglob("*"), draft]:
            hand_over(path, like=folder)
            sync_folder(path)
        draft.rename(folder / DECIDED)
        sync_folder(folder)
        if plan.outside:
            Path(plan.outside[0]).replace(plan.outside[1])
            sync_folder(Path(plan.outside[1]).parent)
    finally:
        settle(folder)


@contextmanager
def replacing_the_box(
    folder: Path, source: Path, but_for: Collection[str] = ()
) -> Iterator[tuple[Plan, Path]]:
    """A swap that begins with the files of another state folder, and sets ours aside."""
    plan = Plan([name for name in WHOLE_BOX if name not in but_for], next_aside(folder))
    with swapping(folder, plan) as new:
        shutil.copytree(source, new, dirs_exist_ok=True)
        yield plan, new


def next_aside(folder: Path, stem: str = "before-restore") -> str:
    names = (f"{stem}-{number}" for number in count(1))
    return next(name for name in names if not any(folder.glob(f"{name}*")))


def settle(folder: Path) -> None:
    """Finish a swap that was decided, or clear away one that was not."""
    draft, decided = folder / DRAFT, folder / DECIDED
    if (decided / PLAN).is_file():
        plan = msgspec.json.decode((decided / PLAN).read_bytes(), type=Plan)
        if plan.outside and os.path.lexists(plan.outside[0]):
            decided.rename(draft)
        else:
            _clear_the_way(folder, plan)
            (decided / PLAN).rename(decided / f"{PLAN}.done")
            sync_folder(decided)
    if (done := decided / f"{PLAN}.done").is_file():
        for path in set(decided.iterdir()) - {done}:
            path.replace(folder / path.name)
        sync_folder(folder)
        decided.rename(draft)
    if draft.is_dir():
        shutil.rmtree(draft)
        sync_folder(folder)


def settle_if_free(folder: Path) -> None:
    """For a command that only reads, which must not find half of each."""
    if (folder / DECIDED).is_dir():
        with suppress(OSError, BadInput), claimed(folder):
            pass


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    lock = claim(folder)
    try:
        settle(folder)
        yield
    finally:
        os.close(lock)


def hand_over(path: Path, like: Path) -> None:
    """What is written under sudo must stay the service's, or the owner's."""
    if os.geteuid() == 0:
        os.lchown(path, like.stat().st_uid, like.stat().st_gid)


def _clear_the_way(folder: Path, plan: Plan) -> None:
    for path in (folder / name for name in plan.going if os.path.lexists(folder / name)):
        if plan.aside:
            (folder / plan.aside).mkdir(0o700, exist_ok=True)
            hand_over(folder / plan.aside, like=folder)
            path.replace(folder / plan.aside / path.name)
        elif path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    sync_folder(folder)
