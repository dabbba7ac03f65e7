"""Every setting, with its type and range. config/box.toml holds and explains the defaults."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from firmware_host.rules.oddshot.board import Board
from firmware_host.table.dial import HIGHEST_PULSE, LOWEST_PULSE

Pin = Annotated[int, Meta(ge=0, le=27)]  # BCM numbers
Pulse = Annotated[int, Meta(ge=LOWEST_PULSE, le=HIGHEST_PULSE)]  # microseconds
Degrees = Annotated[float, Meta(ge=0, le=1080)]
Minutes = Annotated[float, Meta(ge=0, le=1440)]  # 0 switches the timer off


class SpotSettings(Struct, frozen=True):
    scoring: Literal["table", "face"]
    extra_roll: Literal["odd", "every"]
    rounds: Literal["die"] | Annotated[int, Meta(ge=1, le=100_000)]


class OddShotSettings(Struct, frozen=True):
    board: Board
    never_have_i_ever: tuple[str, ...]
    most_likely: tuple[str, ...]
    forfeit: Literal["sips", "points"]
    sip_limit: Annotated[int, Meta(ge=0, le=1000)]  # 0 is no limit
    water_break_minutes: Minutes
    finish_offer_minutes: Minutes
    own_board: bool


class DiceSettings(Struct, frozen=True):
    source: Literal["box", "serial", "camera"]
    port: str
    baud: Annotated[int, Meta(ge=300, le=4_000_000)]
    one_die_per_line: bool
    camera: Annotated[int, Meta(ge=0, le=99)] | str  # USB number, "ribbon", a device or a video


class PinSettings(Struct, frozen=True):
    button: Pin
    led: Pin | None
    servo: Pin | None
    buzzer: Pin | None
    chip: Annotated[int, Meta(ge=0, le=999)] | Literal["auto"]
    driver: Literal["gpiod", "lgpio"] = "gpiod"  # a saved wiring.json may not name one


class OledSettings(Struct, frozen=True):
    driver: Literal["ssd1306", "ssd1309", "sh1106"]
    bus: Annotated[int, Meta(ge=0, le=99)]
    address: Annotated[int, Meta(ge=0x03, le=0x77)]
    rotation: Literal[0, 180]
    dim_minutes: Minutes
    blank_minutes: Minutes


class PointerSettings(Struct, frozen=True):
    layout: Literal["dial", "table"]
    travel: Annotated[float, Meta(ge=60, le=1080)]  # degrees from start_pulse to end_pulse
    start_pulse: Pulse
    end_pulse: Pulse
    speed: Annotated[float, Meta(ge=60, le=720)]  # degrees a second, at most
    seat_angles: tuple[Degrees, ...]  # empty spaces the seats evenly


class WebSettings(Struct, frozen=True):
    host: str
    port: Annotated[int, Meta(ge=0, le=65535)]


class Settings(Struct, frozen=True):
    players: tuple[str, ...]
    family: bool
    spot: SpotSettings
    oddshot: OddShotSettings
    dice: DiceSettings
    pins: PinSettings
    oled: OledSettings
    pointer: PointerSettings
    web: WebSettings
