"""Whoever listens to the box. None of them can hold up a game, or end it."""
