"""Reading a backup into a scratch folder, and checking all of it."""

import shutil
import zlib
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
from msgspec import Struct

from firmware_host.backup.contents import (
    CHECKED,
    MANIFEST,
    MOST_BYTES,
    MOST_FILES,
    OWN_FILE,
    SETTINGS,
    Manifest,
)
from firmware_host.errors import BadInput
from firmware_host.journal import database
from firmware_host.journal.contents import SMALL_FILES
from firmware_host.journal.folder import BAD_JSON, LARGEST_SMALL_FILE, Unusable
from firmware_host.journal.rescue import survey
from firmware_host.journal.seal import FORMAT
from firmware_host.journal.state_files import StateFiles
from firmware_host.language import tr

BAD_ZIP = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, Unusable, *BAD_JSON)


class Unpacked(Struct, frozen=True):
    made: str
    state: Path
    games: int
    settings: Path | None
    named: dict[str, Path]  # by how the settings name them


class _AnyFormat(Struct):
    format: int


def unpack(file: Path, scratch: Path) -> Unpacked:
    try:
        with ZipFile(file) as backup:
            return _Unpacking(file.name, backup, scratch).whole()
    except BAD_ZIP as error:
        if database.is_newer(error):
            newer = tr("{file} is from a newer tablebox. Upgrade first.", file=file.name)
            raise BadInput(newer) from None
        cut = tr(
            "{file} is cut short, damaged or no zip file. Copy it again, or use another.",
            file=file.name,
        )
        raise BadInput(cut) from None


class _Unpacking:
    def __init__(self, name: str, backup: ZipFile, scratch: Path) -> None:
        self._backup, self._scratch, members = backup, scratch, backup.infolist()
        if len(members) > MOST_FILES or sum(it.file_size for it in members) > MOST_BYTES:
            too_big = tr(
                "{file} is too big. A backup has up to {most} files and 1 GiB.",
                file=name,
                most=MOST_FILES,
            )
            raise BadInput(too_big)
        # One that was unpacked and zipped again may have gained a folder.
        found = [it for it in members if Path(it.filename).name == MANIFEST]
        if len(found) != 1 or any(
            it.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for it in members
        ):
            raise BadInput(
                tr("{file} is not a tablebox backup. Make one with: tablebox backup", file=name)
            )
        self._top = found[0].filename.removesuffix(MANIFEST)

    def whole(self) -> Unpacked:
        with self._backup.open(self._top + MANIFEST) as stream:
            text = stream.read(LARGEST_SMALL_FILE)
        if msgspec.json.decode(text, type=_AnyFormat).format > FORMAT:
            raise Unusable("newer")
        manifest, state = msgspec.json.decode(text, type=Manifest), self._scratch / "state"
        if len({*manifest.named.values()}) < len(manifest.named):
            raise Unusable("damaged")  # one member, unpacked many times over, would pass the limit
        for name in set(manifest.state):
            if name not in (database.FILE, *SMALL_FILES) and not OWN_FILE.fullmatch(name):
                raise Unusable("damaged")
            self._take(f"state/{name}", state / name)
        named = {
            typed: self._take(member, self._scratch / f"named-{number}")
            for number, (typed, member) in enumerate(manifest.named.items())
        }
        settings = self._take(SETTINGS, self._scratch / SETTINGS) if manifest.has_settings else None
        return Unpacked(manifest.made, state, _count_sound_games(state), settings, named)

    def _take(self, member: str, to: Path) -> Path:
        to.parent.mkdir(parents=True, exist_ok=True)
        with self._backup.open(self._top + member) as source, to.open("wb") as target:
            shutil.copyfileobj(source, target)
        return to


def _count_sound_games(state: Path) -> int:
    files = StateFiles(state)
    for kind in CHECKED:
        files.recall(kind)
    if files.notices:
        raise Unusable("newer" if files.notices[0].id == "file_newer" else "damaged")
    try:
        if (reader := database.open_to_read(state / database.FILE)) is None:
            raise Unusable("damaged")
        with closing(reader):
            found, is_sound = survey(reader), database.is_sound(reader)
    except database.TROUBLE as error:
        raise Unusable("newer" if database.is_newer(error) else "damaged") from error
    if not (is_sound and found.is_whole):
        raise Unusable("damaged")
    for ending in database.COMPANIONS:
        database.companion(state / database.FILE, ending).unlink(missing_ok=True)
    return len(found.standings)
