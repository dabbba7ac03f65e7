"""Every setting, with its type and range. config/box.toml holds and explains the defaults.

A game brings a section of its own. Most values are read by their type; `ReadBy` names a reader.
Those marked `OnBox` are in the box's Settings menu and on the page.
"""

from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct

from firmware_host.language import language_name, languages, tr, translatable
from firmware_host.settings import fields
from firmware_host.settings.fields import Degrees, OnBox, ReadBy
from firmware_host.table.dial import HIGHEST_PULSE, LOWEST_PULSE

Pin = Annotated[int, Meta(ge=0, le=27)]  # BCM numbers
OptionalPin = Annotated[Pin | None, ReadBy(fields.optional_pin)]
Pulse = Annotated[int, Meta(ge=LOWEST_PULSE, le=HIGHEST_PULSE)]  # microseconds
Percentage = Annotated[int, ReadBy(fields.percentage)]
Minutes = Annotated[float, Meta(ge=0, le=1440), ReadBy(fields.limit)]  # 0 switches the timer off


def timer(label: str, *minutes: int) -> OnBox:
    def unit(minutes: float) -> str:
        return tr("{minutes} min", minutes=minutes)

    return OnBox(label, {0: translatable("Never")}, (0, *minutes), unit)


def percent(label: str, *values: int) -> OnBox:
    return OnBox(label, values=values, unit="{} %".format)


DICE_SOURCES = {
    "box": translatable("On the screen"),
    "serial": translatable("Serial reader"),
    "camera": translatable("Camera"),
}


TLS_PORT = 8883
STRENGTHS = {"easy": translatable("Easy"), "best": translatable("Best")}


class DiceSettings(Struct, frozen=True):
    source: Annotated[Literal["box", "serial", "camera"], OnBox(translatable("Dice"), DICE_SOURCES)]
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
    title: ClassVar[str] = translatable("Screen")

    driver: Literal["ssd1306", "ssd1309", "sh1106"]
    bus: Annotated[int, Meta(ge=0, le=99)]
    address: Annotated[int, Meta(ge=0x03, le=0x77), ReadBy(fields.address)]
    rotation: Annotated[Literal[0, 180], OnBox(translatable("Rotation"), unit="{}°".format)]
    dim_minutes: Annotated[Minutes, timer(translatable("Dim after"), 1, 3, 5, 10, 30)]
    blank_minutes: Annotated[Minutes, timer(translatable("Dark after"), 5, 15, 30, 60)]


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


class VoiceSettings(Struct, frozen=True):
    title: ClassVar[str] = translatable("Voice")

    enabled: Annotated[bool, OnBox(translatable("Voice"))]
    speed: Annotated[
        Percentage, Meta(ge=50, le=200), percent(translatable("Speed"), 70, 85, 100, 120, 140)
    ]
    volume: Annotated[
        Percentage, Meta(ge=5, le=100), percent(translatable("Volume"), 10, 25, 50, 75, 100)
    ]
    card: Annotated[str, ReadBy(fields.plain_name)]


class MqttSettings(Struct, frozen=True):
    host: Annotated[str, ReadBy(fields.optional_host)]  # empty is off
    port: Annotated[int, Meta(ge=1, le=65535)]
    username: Annotated[str, ReadBy(fields.any_text)]
    password: Annotated[str, ReadBy(fields.any_text)]
    topic: Annotated[str, ReadBy(fields.plain_name)]
    tls: bool | Literal["auto"] = "auto"
    certificate: Annotated[str, ReadBy(fields.certificate)] = (
        ""  # empty trusts what the system does
    )

    @property
    def uses_tls(self) -> bool:
        return self.port == TLS_PORT or bool(self.certificate) if self.tls == "auto" else self.tls

    def public(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.__struct_fields__ if key != "password"}

    def __repr__(self) -> str:
        return f"MqttSettings({self.public()})"


class SettingsFile(Struct, frozen=True):
    """What a file says, before its values are read. Keys are spelled as the schema spells them."""

    path: Path
    given: dict[str, Any]
    defaults: dict[str, Any]
    named: list[Path] = []  # the files that reading it has opened

    def typed(self, section: str, key: str) -> Any:
        if section:
            return self.given[section].get(key, self.defaults[section][key])
        return self.given.get(key, self.defaults[key])

    def names(self, key: str) -> bool:
        """Whether the file itself sets this key, such as "oled.rotation"."""
        section, _, name = key.rpartition(".")
        return name in (self.given[section] if section else self.given)

    def __repr__(self) -> str:  # it may hold a password
        return f"SettingsFile({self.path})"


class CoreSettings(Struct, frozen=True):
    # First, since decks depend on it.
    language: Annotated[
        str,
        ReadBy(fields.language),
        OnBox(translatable("Language"), values=languages, unit=language_name),
    ]
    players: Annotated[tuple[str, ...], ReadBy(fields.players)]
    family: Annotated[bool, OnBox(translatable("Family mode"))]
    box_strength: Annotated[
        Literal["easy", "best"], OnBox(translatable("The box plays"), STRENGTHS)
    ]
    games: Annotated[tuple[str, ...], ReadBy(fields.game_files)]
    dice: DiceSettings
    pins: PinSettings
    oled: OledSettings
    pointer: PointerSettings
    web: WebSettings
    voice: VoiceSettings
    mqtt: MqttSettings


class Settings(CoreSettings, frozen=True):
    of_game: dict[str, Any]  # each game's section, by the game's name
    file: SettingsFile
    guests: tuple[Any, ...] = ()  # the files of `games`, as the registry has loaded them

    def by_key(self) -> dict[str, Any]:
        """Laid out as in the file, less the password."""
        core = {key: getattr(self, key) for key in CoreSettings.__struct_fields__}
        return core | {"mqtt": self.mqtt.public()} | self.of_game

    def by_section(self, name: str) -> Any:
        return self.of_game.get(name) or getattr(self, name) if name else self
