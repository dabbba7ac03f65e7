"""The settings, boards and decks that come with tablebox."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path

from firmware_host.errors import BadInput
from firmware_host.language import ENGLISH
from firmware_host.settings.reading.values import (
    WINDOWS_SEPARATORS,
    match,
    read_path,
    shown,
    suggest,
)

# Found by import because importlib.resources would slow every start.
SHIPPED = Path(import_module("firmware_host.defaults").__path__[0])
NAMES = ("box", "short", "classic", "long", "never_have_i_ever", "most_likely")


def is_shipped(path: Path) -> bool:
    """The folder is not enough, since people keep their own files in a clone's."""
    return path.is_relative_to(SHIPPED) and path.stem in NAMES


def locate(name_or_path: str, shelf: str, folder: Path, language: str = ENGLISH) -> Path:
    """The shipped file of that name on a shelf ("boards" or "decks"), or else the user's own."""
    if name_or_path[1:3].translate(WINDOWS_SEPARATORS).startswith(":/"):
        raise BadInput(
            f"{shown(name_or_path)} is on a Windows drive. Copy it here and give just its name."
        )
    path = read_path(name_or_path, folder)
    name_or_path = name_or_path.translate(WINDOWS_SEPARATORS)
    if "." in name_or_path or "/" in name_or_path:
        return path
    shipped = {file.stem: file for file in sorted((SHIPPED / shelf).glob("*.*"))}
    if name := match(name_or_path, shipped):
        translated = SHIPPED / shelf / language / shipped[name].name
        return translated if translated.exists() else shipped[name]
    with suppress(OSError):
        if path.is_file():
            return path
    own = "a file's full name"
    raise BadInput(
        f"{shown(name_or_path)} is none of the {shelf}. {suggest(name_or_path, [*shipped, own])}"
    )
