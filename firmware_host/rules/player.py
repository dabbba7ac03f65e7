"""How the box plays a game, in a seat of its own or for a hint."""

from typing import Any

from firmware_host.rules.answers import Reply, legal_replies


class Player:
    """It is asked only for choices, and sees only the game: never what will be rolled.

    This one is enough for a game of pure luck.
    """

    def best(self, game: Any) -> Reply:
        return legal_replies(game.prompt())[0]

    def easy(self, game: Any) -> Reply:
        """A reply that lets a child win."""
        return self.best(game)
