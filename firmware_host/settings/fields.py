"""Read one setting. Most follow from their type; the rest have a reader here."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.rules.oddshot.board import Board
from firmware_host.rules.seats import MAX_PLAYERS, clean_names, split_names
from firmware_host.settings.boards import read_board
from firmware_host.settings.decks import read_deck
from firmware_host.settings.schema import Degrees
from firmware_host.settings.shipped import locate
from firmware_host.settings.values import (
    fold,
    is_off,
    read_number,
    read_path,
    read_string,
    read_value,
    shown,
)


class Field(Struct, frozen=True):
    """A setting as it was typed."""

    value: Any
    kind: Any
    place: str
    folder: Path


def read_field(name: str, field: Field) -> Any:
    """`name` is the setting's full name, such as "pins.led"."""
    if reader := READERS.get(name):
        return reader(field)
    return read_value(field.value, field.kind, field.place)


def _players(field: Field) -> tuple[str, ...]:
    names = field.value
    if isinstance(names, str) and isinstance(read_number(names), str):
        names = list(split_names(names))
        if len(names) == 1 and len(names[0].split()) > 1:
            raise BadInput(f'{field.place} needs commas between names, like ["Ann", "Ben"].')
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise BadInput(f'{field.place} takes names, like ["Ann", "Ben"].')
    for name in names:
        if "," in name:
            raise BadInput(f"{field.place}: {shown(name)} has a comma. Quote each name by itself.")
    try:
        return clean_names(names)
    except BadInput as error:
        raise BadInput(f"{field.place}: {error}") from None


def _file(field: Field, shelf: str) -> Path:
    name = read_string(field.value, field.place)
    try:
        return locate(name, shelf, field.folder)
    except BadInput as error:
        raise BadInput(f"{field.place}: {error}") from None


def _board(field: Field) -> Board:
    return read_board(_file(field, "boards"))


def _deck(field: Field) -> tuple[str, ...]:
    return read_deck(_file(field, "decks"))


def _limit(field: Field) -> Any:
    value = 0 if is_off(field.value) else field.value
    return read_value(value, field.kind, field.place, also="off")


def _pin(field: Field, also: str = "") -> Any:
    value = field.value
    if isinstance(value, str) and fold(value).startswith(("gpio", "bcm")):
        number = fold(value).removeprefix("bcm").removeprefix("gpio")
        value = number if number.isdigit() else value
    return read_value(value, field.kind, field.place, also=also)


def _optional_pin(field: Field) -> Any:
    return None if is_off(field.value) else _pin(field, also="none")


def _address(field: Field) -> Any:
    try:
        return read_value(field.value, field.kind, field.place)
    except BadInput:
        # Panels are often printed with the address doubled.
        cure = "Use 0x3C (printed 0x78 on some panels) or 0x3D (0x7A)."
        raise BadInput(f"{field.place} is not an I2C address. {cure}") from None


def _device(field: Field, keyword: str, device_names: tuple[str, ...]) -> str:
    text = read_string(field.value, field.place)
    if text.casefold() == keyword:
        return keyword
    in_dev = any(text.startswith(name) and text[-1].isdigit() for name in device_names)
    path = str(read_path(text, Path("/dev") if in_dev and "." not in text else field.folder))
    if not path.isprintable():
        raise BadInput(f"{field.place} has a control character. Retype it.")
    return path


def _port(field: Field) -> str:
    typed = fold(field.value) if isinstance(field.value, str) else "0"
    if typed.removeprefix("com").isdigit():
        raise BadInput(f'{field.place} cannot be {shown(field.value)}. Use "auto" or a /dev path.')
    return _device(field, "auto", ("ttyACM", "ttyUSB", "ttyAMA", "ttyS"))


def _camera(field: Field) -> Any:
    value = read_number(field.value) if isinstance(field.value, str) else field.value
    if isinstance(value, str):
        return _device(field, "ribbon", ("video",))
    return read_value(value, field.kind, field.place)


def _host(field: Field) -> str:
    host = read_string(field.value, field.place)
    if host.count(":") == 1 or not all(mark.isalnum() or mark in ".:-_%" for mark in host):
        raise BadInput(f'{field.place} takes a name or address alone, like "127.0.0.1".')
    return host


def _seat_angles(field: Field) -> tuple[float, ...]:
    if not isinstance(field.value, list) or len(field.value) > MAX_PLAYERS:
        raise BadInput(f"{field.place} takes up to {MAX_PLAYERS} angles, like [0, 90, 180].")
    return tuple(
        read_value(angle, Degrees, f"{field.place}: seat {seat}")
        for seat, angle in enumerate(field.value, 1)
    )


READERS: dict[str, Callable[[Field], Any]] = {
    "players": _players,
    "oddshot.board": _board,
    "oddshot.never_have_i_ever": _deck,
    "oddshot.most_likely": _deck,
    "oddshot.sip_limit": _limit,
    "oddshot.water_break_minutes": _limit,
    "oddshot.finish_offer_minutes": _limit,
    "dice.port": _port,
    "dice.camera": _camera,
    "pins.button": _pin,
    "pins.led": _optional_pin,
    "pins.servo": _optional_pin,
    "pins.buzzer": _optional_pin,
    "oled.address": _address,
    "oled.dim_minutes": _limit,
    "oled.blank_minutes": _limit,
    "pointer.seat_angles": _seat_angles,
    "web.host": _host,
}
