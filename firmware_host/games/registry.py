"""The games that come with the box, and those that the settings add."""

from collections.abc import Sequence
from pathlib import Path

from firmware_host.errors import BadInput
from firmware_host.games import oddshot, spot
from firmware_host.games.entry import Entry
from firmware_host.settings.load import Sections, read_settings
from firmware_host.settings.reading.values import match, shown, suggest
from firmware_host.settings.schema import CoreSettings, Settings

GAMES: list[Entry] = [spot.ENTRY, *oddshot.ENTRIES]

_from_files: dict[str, Entry] = {}


def load_settings(path: Path | None) -> Settings:
    """Read a settings file, and load the games that it names. None gives the defaults."""
    return read_settings(path, _load_games)


def all_games(settings: Settings) -> list[Entry]:
    return [*GAMES, *(_from_files[file] for file in settings.games)]


def allowed_games(settings: Settings, *, unlocked: bool = False) -> list[Entry]:
    hides_adult_games = settings.family and not unlocked
    return [e for e in all_games(settings) if not (hides_adult_games and e.rules.for_adults)]


def offered_games(settings: Settings, *, unlocked: bool = False) -> list[Entry]:
    return [e for e in allowed_games(settings, unlocked=unlocked) if e.is_offered(settings)]


def game_named(settings: Settings, name: str, *, unlocked: bool = False) -> Entry:
    """What --game comes to."""
    known = {e.rules.name: e for e in offered_games(settings, unlocked=True)}
    if (found := match(name, known)) is None:
        raise BadInput(f"--game: there is no game {shown(name)}. {suggest(name, known)}")
    if known[found] not in allowed_games(settings, unlocked=unlocked):
        raise BadInput(f"{found} is not on offer while family = true. Choose another --game.")
    return known[found]


def game_for_odds(settings: Settings) -> Entry:
    """With no --game: OddShot, whose length is what a host most needs to know, unless hidden."""
    return game_named(settings, "spot" if settings.family else "oddshot")


def _load_games(files: Sequence[str]) -> Sections:
    entries = list(GAMES)
    for file in files:
        from firmware_host.games.game_file import load_game

        taken = {*CoreSettings.__struct_fields__, *(entry.rules.kind for entry in entries)}
        entries.append(load_game(Path(file), taken))
        _from_files[file] = entries[-1]
    return {entry.rules.name: entry.section for entry in entries if entry.section}
