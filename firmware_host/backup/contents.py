"""What a backup holds, and its limits."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from firmware_host.journal.state_files import Calibration, ChangedSettings, KnownPlayers
from firmware_host.settings.reading.shipped import is_shipped
from firmware_host.settings.reading.toml_file import read_toml
from firmware_host.settings.reading.values import match, read_path
from firmware_host.settings.schema import CoreSettings

MANIFEST = "tablebox-backup.json"
SETTINGS = "box.toml"
MOST_FILES = 1000
MOST_BYTES = 2**30  # unpacked, which is about 100,000 games

CHECKED = (KnownPlayers, ChangedSettings, Calibration)
OWN_FILE = re.compile(r"files/\w[\w.]*/[\w -]+\.\w+")  # a board or deck from the page


class Manifest(Struct, frozen=True):
    """Only what it lists is ever unpacked."""

    format: int
    made: str  # UTC
    state: list[str]  # each under state/
    has_settings: bool
    named: dict[str, str]  # members of the zip, by how the settings file names them


def named_files(config: Path) -> dict[str, Path]:
    """Found without the games' code, which a restore must not run."""
    typed = read_toml(config, what="settings file")
    core = set(CoreSettings.__struct_fields__) - {"games"}
    values = [value for key, value in typed.items() if not match(key, core)]
    broker = (it for key, table in typed.items() if match(key, ["mqtt"]) for it in table.items())
    values += [value for key, value in broker if match(key, ["certificate"])]
    paths = {text: read_path(text, config.parent) for text in _strings(values)}
    return {text: path for text, path in paths.items() if _is_ones_own(path)}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)


def _is_ones_own(path: Path) -> bool:
    try:
        return path.is_file() and not is_shipped(path)
    except OSError:  # too long to be a file's name
        return False
