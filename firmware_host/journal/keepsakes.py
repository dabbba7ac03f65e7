"""The earlier names of state_files.py, until its users have moved."""

from pathlib import Path
from typing import Self

import msgspec

from firmware_host.journal import state_files
from firmware_host.journal.folder import BAD_JSON, Unusable, read_small, write_safely


class _Keepsake(state_files.StateFile, frozen=True, kw_only=True):
    @classmethod
    def recall(cls, folder: Path) -> Self | None:
        try:
            content = read_small(folder / cls.file)
            return None if content is None else msgspec.json.decode(content, type=cls)
        except (*BAD_JSON, Unusable) as error:
            raise ValueError from error

    def keep(self, folder: Path) -> None:
        write_safely(folder / self.file, msgspec.json.encode(self))


class Calibration(state_files.Calibration, _Keepsake, frozen=True, kw_only=True):
    pass


class Wiring(state_files.Wiring, _Keepsake, frozen=True, kw_only=True):
    pass
