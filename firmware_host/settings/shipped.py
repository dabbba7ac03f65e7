"""The settings, boards and decks that come with tablebox."""

from importlib import import_module
from pathlib import Path

from firmware_host.errors import BadInput
from firmware_host.settings.values import match, read_path, shown, suggest

# Found by import because importlib.resources would slow every start.
SHIPPED = Path(import_module("firmware_host.defaults").__path__[0])


def locate(name_or_path: str, shelf: str, folder: Path) -> Path:
    """The shipped file of that name on a shelf ("boards" or "decks"), or else the user's own."""
    path = read_path(name_or_path, folder)
    if any(mark in name_or_path for mark in "./\\"):
        return path
    shipped = {file.stem: file for file in sorted((SHIPPED / shelf).iterdir())}
    if name := match(name_or_path, shipped):
        return shipped[name]
    if len(name_or_path) < 60 and path.is_file():
        return path
    own = "a file's full name"
    raise BadInput(
        f"{shown(name_or_path)} is none of the {shelf}. {suggest(name_or_path, [*shipped, own])}"
    )
