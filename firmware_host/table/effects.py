"""What the table can ask the box to do. The box does it before showing the next View."""

from msgspec import Struct

from firmware_host.table.match import Match


class Save(Struct, frozen=True):
    match: Match


class ReadDice(Struct, frozen=True):
    pass


class KeepCalibration(Struct, frozen=True):
    start_pulse: int
    end_pulse: int


class PowerOff(Struct, frozen=True):
    pass


Effect = Save | ReadDice | KeepCalibration | PowerOff
