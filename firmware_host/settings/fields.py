"""Read one setting. Most follow from their type; the rest have a reader here."""

import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct

from firmware_host.errors import BadInput
from firmware_host.language import ENGLISH, languages, tr
from firmware_host.rules.seats import MAX_PLAYERS, clean_names, split_names
from firmware_host.settings.reading.shipped import locate
from firmware_host.settings.reading.values import (
    fold,
    is_off,
    read_number,
    read_path,
    read_string,
    read_value,
    shown,
)

MOST_GAME_FILES = 20

Degrees = Annotated[float, Meta(ge=0, le=1080)]
Marker = TypeVar("Marker")


class Field(Struct, frozen=True):
    """A setting as it was typed."""

    value: Any
    kind: Any
    place: str
    folder: Path
    language: str = ENGLISH
    files: list[Path] = []  # a reader adds those that it opens


class ReadBy(Struct, frozen=True):
    """In a setting's `Annotated` type: its value is read by this function."""

    read: Callable[[Field], Any]


class Value(Struct, frozen=True):
    typed: Any  # as in the file
    label: str


class Shelf(Struct, frozen=True):
    """For a setting that names a file: ours, and any that were made on the page."""

    suffix: str
    shipped: dict[str, str]  # labels by name
    mixes: bool = False  # the setting may be a list, of ours and one's own

    def values(self, own: Mapping[str, str]) -> list[Value]:
        values = [Value(name, tr(label)) for name, label in self.shipped.items()]
        for name, file in own.items():
            values.append(Value(file, name))
            if self.mixes:
                values.append(Value([*self.shipped, file], tr("Built in and {name}", name=name)))
        return values


class OnBox(Struct, frozen=True, eq=False):
    """In a setting's `Annotated` type: it can be changed on the box, under this label."""

    label: str
    words: Mapping[Any, str] = {}  # for values that are not their own label
    values: Collection[Any] | Callable[[], Collection[Any]] = ()  # if not all that the type allows
    unit: Callable[[Any], str] = str  # for values with no words
    shelf: Shelf | None = None
    detail: Callable[[Any, int], str] | None = None  # of a value as read, for so many players

    def label_of(self, value: Any) -> str:
        if value in self.words:
            return tr(self.words[value])
        if isinstance(value, bool):
            return tr("On") if value else tr("Off")
        return self.unit(int(value) if isinstance(value, float) and value.is_integer() else value)


def marker(kind: Any, marker_type: type[Marker]) -> Marker | None:
    found = (part for part in getattr(kind, "__metadata__", ()) if isinstance(part, marker_type))
    return next(found, None)


def read_field(field: Field) -> Any:
    if reader := marker(field.kind, ReadBy):
        return reader.read(field)
    return read_value(field.value, field.kind, field.place)


def language(field: Field) -> str:
    return str(read_value(field.value, Literal[tuple(languages())], field.place))


def game_files(field: Field) -> tuple[str, ...]:
    names = [field.value] if isinstance(field.value, str) else field.value
    if not isinstance(names, list) or len(names) > MOST_GAME_FILES:
        raise BadInput(f'{field.place} takes up to {MOST_GAME_FILES} files, like ["pig.py"].')
    paths = (read_path(read_string(name, field.place), field.folder) for name in names)
    return tuple(dict.fromkeys(map(str, paths)))


def players(field: Field) -> tuple[str, ...]:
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


def shelved_file(field: Field, shelf: str) -> Path:
    name = read_string(field.value, field.place)
    try:
        path = locate(name, shelf, field.folder, field.language)
    except BadInput as error:
        raise BadInput(f"{field.place}: {error}") from None
    field.files.append(path)
    return path


def any_text(field: Field) -> str:
    """It may be empty. An error does not quote it, since it may be a password."""
    if isinstance(field.value, int) and not isinstance(field.value, bool):
        return str(field.value)
    if not isinstance(field.value, str) or not field.value.isprintable():
        raise BadInput(f'{field.place} takes one line of text in "quotes".')
    return field.value


def certificate(field: Field) -> str:
    if field.value == "":
        return ""
    import ssl

    path = read_path(read_string(field.value, field.place), field.folder)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT).load_verify_locations(path)
    except (OSError, ValueError) as error:
        why = "is no certificate in PEM format" if type(error) is ssl.SSLError else "cannot be read"
        cure = "Name the file of whoever signed the broker's, such as ca.crt."
        raise BadInput(f"{field.place}: {shown(field.value)} {why}. {cure}") from error
    return str(path)


def optional_host(field: Field) -> str:
    return "" if field.value == "" or is_off(field.value) else host(field)


def plain_name(field: Field) -> str:
    name = read_string(field.value, field.place)
    if not re.fullmatch(r"(?a)\w[\w-]{0,63}(/[\w-]{1,64}){0,4}", name):
        raise BadInput(f"{field.place} cannot be {shown(name)}. Use letters, digits, _ and -.")
    return name


def limit(field: Field) -> Any:
    value = 0 if is_off(field.value) else field.value
    return read_value(value, field.kind, field.place, also="off")


def percentage(field: Field) -> Any:
    value = field.value.strip().removesuffix("%") if isinstance(field.value, str) else field.value
    return read_value(value, field.kind, field.place)


def pin(field: Field, also: str = "") -> Any:
    value = field.value
    if isinstance(value, str) and fold(value).startswith(("gpio", "bcm")):
        number = fold(value).removeprefix("bcm").removeprefix("gpio")
        value = number if number.isdigit() else value
    return read_value(value, field.kind, field.place, also=also)


def optional_pin(field: Field) -> Any:
    return None if is_off(field.value) else pin(field, also="none")


def address(field: Field) -> Any:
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


def port(field: Field) -> str:
    typed = fold(field.value) if isinstance(field.value, str) else "0"
    if typed.removeprefix("com").isdigit():
        raise BadInput(f'{field.place} cannot be {shown(field.value)}. Use "auto" or a /dev path.')
    return _device(field, "auto", ("ttyACM", "ttyUSB", "ttyAMA", "ttyS"))


def camera(field: Field) -> Any:
    value = read_number(field.value) if isinstance(field.value, str) else field.value
    if isinstance(value, str):
        return _device(field, "ribbon", ("video",))
    return read_value(value, field.kind, field.place)


def host(field: Field) -> str:
    host = read_string(field.value, field.place)
    if host.count(":") == 1 or not all(mark.isalnum() or mark in ".:-_%" for mark in host):
        raise BadInput(f'{field.place} takes a name or address alone, like "127.0.0.1".')
    return host


def seat_angles(field: Field) -> tuple[float, ...]:
    if not isinstance(field.value, list) or len(field.value) > MAX_PLAYERS:
        raise BadInput(f"{field.place} takes up to {MAX_PLAYERS} angles, like [0, 90, 180].")
    return tuple(
        read_value(angle, Degrees, f"{field.place}: seat {seat}")
        for seat, angle in enumerate(field.value, 1)
    )
