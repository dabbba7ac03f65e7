"""Small things that the box remembers beside its games, each a JSON file in the state folder."""

from pathlib import Path
from typing import ClassVar, Literal, Self

import msgspec
from msgspec import Struct

from firmware_host.journal.folder import write_safely
from firmware_host.settings.schema import OledSettings, PinSettings, Pulse
from firmware_host.table.dial import LEAST_PULSE_SPAN


class Keepsake(Struct, frozen=True, kw_only=True):
    file: ClassVar[str]

    format: Literal[1] = 1

    @classmethod
    def recall(cls, folder: Path) -> Self | None:
        """None if it was never kept. Raises ValueError or OSError if it cannot be read."""
        try:
            return msgspec.json.decode((folder / cls.file).read_bytes(), type=cls)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except msgspec.DecodeError as error:
            raise ValueError(str(error)) from error

    def keep(self, folder: Path) -> None:
        write_safely(folder / self.file, msgspec.json.encode(self))


class Calibration(Keepsake, frozen=True, kw_only=True):
    file: ClassVar[str] = "calibration.json"

    start_pulse: Pulse
    end_pulse: Pulse

    def __post_init__(self) -> None:
        if abs(self.start_pulse - self.end_pulse) < LEAST_PULSE_SPAN:
            raise ValueError("The ends are too close together")


class Wiring(Keepsake, frozen=True, kw_only=True):
    """From the last settings that loaded, so that an error in the next ones can still be shown."""

    file: ClassVar[str] = "wiring.json"

    pins: PinSettings
    oled: OledSettings
