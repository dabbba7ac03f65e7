"""What the table can ask the box to do. The box does it before showing the next View."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec import Struct

from firmware_host.table.inputs import Input
from firmware_host.table.match.match import Match
from firmware_host.table.match.past import Played
from firmware_host.table.roster import Roster


class Save(Struct, frozen=True):
    match: Match


class ReadDice(Struct, frozen=True):
    pass


class KeepCalibration(Struct, frozen=True):
    start_pulse: int
    end_pulse: int


class PowerOff(Struct, frozen=True):
    pass


class SwitchHotspot(Struct, frozen=True):
    on: bool


class ChangeSetting(Struct, frozen=True):
    key: str
    value: str  # the id of one of its values


class ResetSettings(Struct, frozen=True):
    pass


class KeepPlayers(Struct, frozen=True):
    roster: Roster


class KeepFile(Struct, frozen=True):
    """Store a board or deck for a setting, and choose it. With no content, remove it."""

    key: str
    name: str
    content: bytes | None


class Forget(Struct, frozen=True):
    what: Literal["game", "person", "everything"]
    which: str = ""  # the game's id, or the person's name


class Restore(Struct, frozen=True):
    folder: Path  # of checked files, laid out as the state folder is


class TellTime(Struct, frozen=True):
    now: int  # by a phone's clock, in seconds since 1970


class ReadPast(Struct, frozen=True):
    """Hand over every game that has been played, for a page to count."""

    take: Callable[[list[Played]], None]


class LoadGames(Struct, frozen=True):
    """Put these of the more games on offer, with their settings."""

    names: tuple[str, ...]


class Then(Struct, frozen=True):
    """Give the table this input once the effects before it have been carried out."""

    happening: Input


Adjustment = ChangeSetting | ResetSettings | KeepPlayers | KeepFile  # a page may post these too
Effect = (
    Save
    | ReadDice
    | KeepCalibration
    | PowerOff
    | SwitchHotspot
    | Forget
    | Restore
    | TellTime
    | ReadPast
    | LoadGames
    | Then
    | Adjustment
)
