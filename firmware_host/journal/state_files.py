"""Small things that the box remembers beside its games, each a JSON file in the state folder."""

import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.journal.folder import (
    BAD_JSON,
    Unusable,
    read_small,
    set_aside,
    sync_folder,
    write_safely,
)
from firmware_host.journal.notices import Notice, NoticeId
from firmware_host.journal.seal import FORMAT, checksum, is_sealed, sealed
from firmware_host.language import ENGLISH
from firmware_host.rules.names import name_key
from firmware_host.settings.changes.on_box import Change
from firmware_host.settings.schema import OledSettings, PinSettings, Pulse
from firmware_host.table.dial import LEAST_PULSE_SPAN
from firmware_host.table.roster import Roster, Seat

log = logging.getLogger(__name__)


class StateFile(Struct, frozen=True, kw_only=True):
    """Subclass it with a file name and fields. A field added later needs a default."""

    file: ClassVar[str]
    if_lost: ClassVar[NoticeId | None] = None  # in place of the notice that names the file


class Calibration(StateFile, frozen=True, kw_only=True):
    file: ClassVar[str] = "calibration.json"
    if_lost: ClassVar[NoticeId | None] = "calibration_lost"

    start_pulse: Pulse
    end_pulse: Pulse

    def __post_init__(self) -> None:
        if abs(self.start_pulse - self.end_pulse) < LEAST_PULSE_SPAN:
            raise ValueError("The ends are too close together")


class Wiring(StateFile, frozen=True, kw_only=True):
    """From the last settings that loaded, so that an error in the next ones can still be shown."""

    file: ClassVar[str] = "wiring.json"

    pins: PinSettings
    oled: OledSettings
    language: str = ENGLISH


class ChangedSettings(StateFile, frozen=True, kw_only=True):
    file: ClassVar[str] = "settings.json"

    changes: dict[str, Change]


class KnownPlayers(StateFile, frozen=True, kw_only=True):
    file: ClassVar[str] = "players.json"

    roster: Roster
    file_said: tuple[str, ...]  # the settings file's players, so that a later edit can win
    file_sum: int = 0  # stands in for those, once one of them has been forgotten

    @classmethod
    def in_force(cls, kept: "KnownPlayers | None", in_file: tuple[str, ...]) -> "KnownPlayers":
        if kept is None:
            return cls(roster=Roster().seating(in_file), file_said=in_file)
        roster = kept.roster.merged()
        if (kept.file_sum or _sum(kept.file_said)) == _sum(in_file):
            return replace(kept, roster=roster)
        # A name that the file has had all along may since have been changed on the box.
        today = {name: roster.renamed.get(name_key(name), name) for name in kept.file_said}
        return cls(roster=roster.seating([today.get(n, n) for n in in_file]), file_said=in_file)

    def without(self, name: str) -> "KnownPlayers":
        seats = (Seat(said, name_key(said)) for said in self.file_said)
        return KnownPlayers(
            roster=self.roster.forgetting(name),
            file_said=tuple(seat.name for seat in seats if not self.roster.goes_by(seat, name)),
            file_sum=self.file_sum or _sum(self.file_said),
        )

    def __post_init__(self) -> None:
        try:
            self.roster.merged().following(self.roster)
        except BadInput as error:
            raise ValueError(str(error)) from None


def _sum(names: tuple[str, ...]) -> int:
    return checksum([msgspec.json.encode(names)])


class _AnyFormat(Struct):
    format: int = 1
    crc: str | None = None


F = TypeVar("F", bound=StateFile)


class StateFiles:
    """Never raises: trouble goes into `notices`. With no folder it remembers until it is gone."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self.notices: list[Notice] = []
        self._known: dict[str, StateFile] = {}
        self._unsealed: set[str] = set()  # of those that have been read

    def recall(self, kind: type[F]) -> F | None:
        """None if it was never kept, or is of no use and has been set aside."""
        if isinstance(known := self._known.get(kind.file), kind):
            return known
        try:
            if (found := self._read(kind)) is not None:
                self._known[kind.file] = found
                if kind.file in self._unsealed:
                    self.keep(found, quietly=True)
        except (Unusable, OSError) as error:
            self._do_without(kind, error)
            return None
        return found

    def peek(self, kind: type[F]) -> F | None:
        """As `recall`, for a command that must leave the folder as it is."""
        with suppress(Unusable, OSError):
            return self._read(kind)
        return None

    def keep(self, value: StateFile, *, quietly: bool = False) -> None:
        """`quietly` is for what nobody asked to save, so that a failure is no news."""
        self._known[value.file] = value
        self.keep_bytes(Path(value.file), sealed(value), quietly=quietly)

    def keep_bytes(self, file: Path, content: bytes, *, quietly: bool = False) -> bool:
        if self.folder is None:
            return False
        try:
            for parent in reversed(file.parents[:-1]):
                (self.folder / parent).mkdir(exist_ok=True)
                sync_folder(self.folder / parent.parent)
            write_safely(self.folder / file, content)
        except OSError as error:
            log.warning("%s was not saved: %s", self.folder / file, error)
            if not quietly:
                self.notices.append(Notice("file_not_saved", {"reason": str(error.strerror)}))
            return False
        return True

    def remove(self, file: Path) -> None:
        if self.folder is not None:
            with suppress(OSError):
                (self.folder / file).unlink()

    def read_afresh(self) -> None:
        self._known.clear()

    def restore_missing(self) -> None:
        for value in list(self._known.values()):
            if self.folder and not os.path.lexists(self.folder / value.file):
                self.keep(value, quietly=True)

    def _read(self, kind: type[F]) -> F | None:
        if self.folder is None or (content := read_small(self.folder / kind.file)) is None:
            return None
        try:
            if not is_sealed(content):
                head = msgspec.json.decode(content, type=_AnyFormat)
                if head != _AnyFormat(1, None):
                    raise Unusable("newer" if head.format > FORMAT else "damaged")
                self._unsealed.add(kind.file)
            return msgspec.json.decode(content, type=kind)
        except BAD_JSON as error:
            raise Unusable("damaged") from error

    def _do_without(self, kind: type[StateFile], error: Unusable | OSError) -> None:
        assert self.folder is not None
        log.warning("%s cannot be used: %s", self.folder / kind.file, error.__cause__ or error)
        notice = Notice("file_unreadable", {"file": kind.file})
        if isinstance(error, Unusable):
            with suppress(OSError):
                aside = set_aside(self.folder / kind.file, error.why)
                what: NoticeId = "file_newer" if error.why == "newer" else "file_damaged"
                notice = Notice(what, {"file": kind.file, "aside": aside.name})
        self.notices.append(Notice(kind.if_lost or notice.id, notice.slots))
