"""How the box is to be started."""

from collections.abc import Callable
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace

from firmware_host.devices.hardware import OpenHardware, PiHardware
from firmware_host.journal.state_files import Calibration
from firmware_host.settings.schema import Settings
from firmware_host.table.dial import Dial
from firmware_host.table.inputs import NewGame
from firmware_host.table.reach import PhoneHelp


class Launch(Struct, frozen=True, kw_only=True):
    settings: Settings
    open_hardware: OpenHardware
    state: Path | None = None  # None saves nothing
    seed: int | None = None
    new_game: NewGame | None = None
    button_held: bool = False  # as if the button were down at power-on
    phone_help: Callable[[], PhoneHelp] | None = None
    switch_hotspot: Callable[[bool], None] | None = None  # it returns at once

    @property
    def mock(self) -> bool:
        return self.open_hardware is not PiHardware


def dial_for(settings: Settings, calibration: Calibration | None = None) -> Dial:
    dial = Dial(**asdict(settings.pointer))
    if calibration is None:
        return dial
    return replace(dial, start_pulse=calibration.start_pulse, end_pulse=calibration.end_pulse)
