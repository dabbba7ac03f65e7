"""A game from a file is a guest: whatever its code does wrong costs that game, never the box."""
