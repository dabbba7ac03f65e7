"""Every setting, with its type and range. config/box.toml holds and explains the defaults.

A game brings a section of its own. Most values are read by their type; `ReadBy` names a reader.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta, Struct

from firmware_host.settings import fields
from firmware_host.settings.fields import Degrees, ReadBy
from firmware_host.table.dial import HIGHEST_PULSE, LOWEST_PULSE

Pin = Annotated[int, Meta(ge=0, le=27)]  # BCM numbers
OptionalPin = Annotated[Pin | None, ReadBy(fields.optional_pin)]
Pulse = Annotated[int, Meta(ge=LOWEST_PULSE, le=HIGHEST_PULSE)]  # microseconds
Minutes = Annotated[float, Meta(ge=0, le=1440), ReadBy(fields.limit)]  # 0 switches the timer off


class DiceSettings(Struct, frozen=True):
    source: Literal["box", "serial", "camera"]
    port: Annotated[str, ReadBy(fields.port)]
    baud: Annotated[int, Meta(ge=300, le=4_000_000)]
    one_die_per_line: bool
    # A USB number, "ribbon", a device or a video.
    camera: Annotated[Annotated[int, Meta(ge=0, le=99)] | str, ReadBy(fields.camera)]


class PinSettings(Struct, frozen=True):
    button: Annotated[Pin, ReadBy(fields.pin)]
    led: OptionalPin
    servo: OptionalPin
    buzzer: OptionalPin
    chip: Annotated[int, Meta(ge=0, le=999)] | Literal["auto"]
    driver: Literal["gpiod", "lgpio"] = "gpiod"  # a saved wiring.json may not name one


class OledSettings(Struct, frozen=True):
    driver: Literal["ssd1306", "ssd1309", "sh1106"]
    bus: Annotated[int, Meta(ge=0, le=99)]
    address: Annotated[int, Meta(ge=0x03, le=0x77), ReadBy(fields.address)]
    rotation: Literal[0, 180]
    dim_minutes: Minutes
    blank_minutes: Minutes


class PointerSettings(Struct, frozen=True):
    layout: Literal["dial", "table"]
    travel: Annotated[float, Meta(ge=60, le=1080)]  # degrees from start_pulse to end_pulse
    start_pulse: Pulse
    end_pulse: Pulse
    speed: Annotated[float, Meta(ge=60, le=720)]  # degrees a second, at most
    # Empty spaces the seats evenly.
    seat_angles: Annotated[tuple[Degrees, ...], ReadBy(fields.seat_angles)]


class WebSettings(Struct, frozen=True):
    host: Annotated[str, ReadBy(fields.host)]
    port: Annotated[int, Meta(ge=0, le=65535)]


class SettingsFile(Struct, frozen=True):
    """What a file says, before its values are read. Keys are spelled as the schema spells them."""

    path: Path
    given: dict[str, Any]
    defaults: dict[str, Any]


class CoreSettings(Struct, frozen=True):
    language: Annotated[str, ReadBy(fields.language)]  # first, since decks depend on it
    players: Annotated[tuple[str, ...], ReadBy(fields.players)]
    family: bool
    games: Annotated[tuple[str, ...], ReadBy(fields.game_files)]
    dice: DiceSettings
    pins: PinSettings
    oled: OledSettings
    pointer: PointerSettings
    web: WebSettings


class Settings(CoreSettings, frozen=True):
    of_game: dict[str, Any]  # each game's section, by the game's name
    file: SettingsFile

    def by_key(self) -> dict[str, Any]:
        """Laid out as in the file."""
        return {key: getattr(self, key) for key in CoreSettings.__struct_fields__} | self.of_game

    if not TYPE_CHECKING:  # which would otherwise let any misspelt name through

        def __getattr__(self, name):
            """A game's section is also an attribute, as in `settings.pig.goal`."""
            if name not in self.of_game:
                raise AttributeError(name)
            return self.of_game[name]
