"""Every game that the box plays. All that is particular to one is in its own room here."""

from firmware_host.games.entry import Entry
from firmware_host.games.registry import GAMES, load_settings

__all__ = ["GAMES", "Entry", "load_settings"]
