"""Boards and decks that arrive from the page. They are read just as a settings file's would be."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.settings.changes.on_box import adjustables, shelf_files, shelf_folder
from firmware_host.settings.fields import Shelf
from firmware_host.settings.schema import Settings

LONGEST_NAME = 30
MOST_FILES = 20  # for each setting


def path_for(settings: Settings, state: Path | None, key: str, name: str) -> Path:
    """Where in the state folder the file of this name belongs."""
    shelf = _shelf(settings, key)
    kept = shelf_files(state, key, shelf)
    if name not in kept and len(kept) >= MOST_FILES:
        raise BadInput(
            tr("The box keeps up to {most} of these. Remove one first.", most=MOST_FILES)
        )
    return shelf_folder(key) / _file_name(name, shelf)


def read_own_file(settings: Settings, key: str, name: str, content: bytes) -> Any:
    """What the setting would come to with this file. Raises BadInput if it could not be used."""
    file = shelf_folder(key) / _file_name(name, _shelf(settings, key))
    with TemporaryDirectory() as scratch:
        Path(scratch, file).parent.mkdir(parents=True)
        Path(scratch, file).write_bytes(content)
        return adjustables(settings)[key].read(settings, str(file), Path(scratch))


def _shelf(settings: Settings, key: str) -> Shelf:
    setting = adjustables(settings).get(key)
    if setting is None or setting.how.shelf is None:
        raise BadInput(tr("That setting takes no file."))
    return setting.how.shelf


def _file_name(name: str, shelf: Shelf) -> str:
    is_plain = all(letter.isalnum() or letter in " -_" for letter in name)
    if not is_plain or name != name.strip() or not 0 < len(name) <= LONGEST_NAME:
        raise BadInput(
            tr("Name it with up to {most} letters, digits and spaces.", most=LONGEST_NAME)
        )
    return name + shelf.suffix
