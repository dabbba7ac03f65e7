"""How the box is to be started, and what the table is told about it."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict, replace

from firmware_host.devices.button import OnEdge
from firmware_host.devices.hardware import Hardware, OpenHardware, PiHardware
from firmware_host.games import GAMES, Entry
from firmware_host.journal.keepsakes import Calibration
from firmware_host.settings.schema import Settings
from firmware_host.table.dial import Dial
from firmware_host.table.house import House, Offer
from firmware_host.table.inputs import NewGame
from firmware_host.table.record import Care


def _open_mocks(settings: Settings, on_edge: OnEdge) -> Hardware:
    opener: OpenHardware = import_module("firmware_host.simulator.bench").MockHardware
    return opener(settings, on_edge)


class Launch(Struct, frozen=True, kw_only=True):
    settings: Settings
    state: Path | None = None  # None saves nothing
    seed: int | None = None
    new_game: NewGame | None = None
    open_hardware: OpenHardware = _open_mocks
    button_held: bool = False  # as if the button were down at power-on
    phone_help: Callable[[], Sequence[str]] | None = None

    @property
    def mock(self) -> bool:
        return self.open_hardware is not PiHardware


def allowed_games(settings: Settings, *, unlocked: bool = False) -> list[Entry]:
    hides_adult_games = settings.family and not unlocked
    return [entry for entry in GAMES if not (hides_adult_games and entry.rules.for_adults)]


def dial_for(settings: Settings, calibration: Calibration | None = None) -> Dial:
    dial = Dial(**asdict(settings.pointer))
    if calibration is None:
        return dial
    return replace(dial, start_pulse=calibration.start_pulse, end_pulse=calibration.end_pulse)


def house_for(launch: Launch, games: list[Entry], dial: Dial, *, has_reader: bool) -> House:
    settings = launch.settings
    between_breaks = 60 * settings.oddshot.water_break_minutes
    offered = (entry for entry in games if entry.is_offered(settings))
    return House(
        offers=tuple(Offer(entry.rules, entry.options(settings)) for entry in offered),
        dial=dial,
        names=settings.players,
        care=Care(between_breaks, between_breaks, 60 * settings.oddshot.finish_offer_minutes),
        dim_after=60 * settings.oled.dim_minutes,
        blank_after=60 * settings.oled.blank_minutes,
        has_reader=has_reader,
        phone_help=launch.phone_help,
    )
