"""Writing a backup. The box may play on meanwhile."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from firmware_host.backup.contents import (
    CHECKED,
    MANIFEST,
    MOST_BYTES,
    OWN_FILE,
    SETTINGS,
    Manifest,
    named_files,
)
from firmware_host.errors import BadInput
from firmware_host.games.registry import check_settings
from firmware_host.journal import database
from firmware_host.journal.contents import HOTSPOT, SMALL_FILES
from firmware_host.journal.folder import sync_folder
from firmware_host.journal.rescue import rescue, survey
from firmware_host.journal.seal import FORMAT
from firmware_host.journal.state_files import StateFiles
from firmware_host.journal.swap import hand_over
from firmware_host.journal.wall_clock import as_date
from firmware_host.settings.reading.toml_file import read_toml
from firmware_host.settings.reading.values import match


def back_up(
    file: Path, state: Path, config: Path | None, now: float, *, with_passwords: bool = True
) -> list[str]:
    """The file appears whole or not at all. Gives the names of any that were found damaged."""
    check_settings(config)  # or the backup could not be restored
    files = StateFiles(state)
    damaged = [it.file for it in CHECKED if (state / it.file).exists() and not files.peek(it)]
    found = (path.relative_to(state).as_posix() for path in sorted(state.glob("files/*/*")))
    left_out = damaged if with_passwords else [*damaged, HOTSPOT]
    names = [name for name in SMALL_FILES if name not in left_out]
    names += filter(OWN_FILE.fullmatch, found)
    kept = {name: state / name for name in names if (state / name).is_file()}
    named = named_files(config) if config else {}
    members = {text: f"named/{n}/{path.name}" for n, (text, path) in enumerate(named.items(), 1)}
    with TemporaryDirectory() as scratch:
        kept[database.FILE] = Path(scratch, database.FILE)
        if not _copy_journal(state / database.FILE, kept[database.FILE]):
            damaged.append(database.FILE)
        if config and not with_passwords:
            config = _without_passwords(config, Path(scratch, SETTINGS))
        _write(
            file,
            Manifest(FORMAT, as_date(now)[:16], [*kept], config is not None, members),
            {f"state/{name}": path for name, path in kept.items()}
            | {members[text]: path for text, path in named.items()}
            | ({SETTINGS: config} if config else {}),
        )
    return damaged


def _without_passwords(config: Path, copy: Path) -> Path:
    """Written afresh, since a comment may hold one too."""

    def public(table: dict[str, object]) -> dict[str, object]:
        kept = ((key, it) for key, it in table.items() if not match(key, ["password"]))
        return {key: public(it) if isinstance(it, dict) else it for key, it in kept}

    copy.write_bytes(msgspec.toml.encode(public(read_toml(config, what="settings file"))))
    return copy


def _copy_journal(path: Path, copy: Path) -> bool:
    """As it stands at one moment. Says whether it was whole; if not, the copy is a rescue."""
    try:
        if source := database.open_to_read(path):
            with closing(source), closing(sqlite3.connect(copy)) as target:
                source.backup(target)
                target.text_factory = bytes
                if database.is_sound(target) and survey(target).is_whole:
                    return True
        else:
            with database.drafting(copy):
                return True
    except database.TROUBLE as error:
        if database.is_newer(error):
            raise BadInput(f"{path} is from a newer tablebox. Upgrade to back it up.") from None
        if not database.is_damage(error):
            raise BadInput(f"{path} cannot be copied ({error}). Nothing was backed up.") from None
    rescue(path, copy)
    return False


def _write(file: Path, manifest: Manifest, members: dict[str, Path]) -> None:
    if sum(path.stat().st_size for path in members.values()) > MOST_BYTES:
        raise BadInput("A backup holds up to 1 GiB. Stop the box, and copy its folder instead.")
    with TemporaryDirectory(dir=file.parent, prefix=".tablebox-") as scratch:
        draft = Path(scratch, file.name)
        draft.touch(0o600)  # it may hold passwords
        with draft.open("wb") as stream:
            with ZipFile(stream, "w", ZIP_DEFLATED, strict_timestamps=False) as backup:
                backup.writestr(MANIFEST, msgspec.json.encode(manifest))
                for member, path in members.items():
                    backup.write(path, member)
            stream.flush()
            os.fsync(stream.fileno())
        hand_over(draft, like=file.parent)
        draft.replace(file)
    sync_folder(file.parent)
