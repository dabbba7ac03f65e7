"""The one door for every game: its description, and the default of each part of it."""

from firmware_host.games.door.description import Description
from firmware_host.rules.player import Player

__all__ = ["Description", "Player"]
