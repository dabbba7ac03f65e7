"""What `tablebox check` says about a game. These are the defaults."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from firmware_host.games.door.entry import GamePart
from firmware_host.rules.game import Game
from firmware_host.settings.schema import Settings


class CheckedFile(Struct, frozen=True):
    """One of a game's own files, such as a board."""

    summary: str
    content: dict[str, Any]  # for --json
    texts: tuple[str, ...]  # that the OLED will have to draw
    warnings: tuple[str, ...] = ()


class GameChecks(GamePart):
    field = "checks"

    def summaries(self, rules: type[Game], settings: Settings) -> dict[str, str]:
        """The game's settings in a line or a few, by topic."""
        section = settings.of_game.get(rules.name)
        values = structs.asdict(section).items() if section else ()
        listed = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in values)
        return {rules.name.replace("_", " ").capitalize(): listed or "no settings"}

    def warnings(self, settings: Settings) -> Iterable[str]:
        return ()

    def texts(self, settings: Settings) -> Iterable[str]:
        """People's own words that the OLED will have to draw."""
        return ()

    def file(self, path: Path, language: str) -> CheckedFile | None:
        """None if the file is not one of this game's."""
        return None
