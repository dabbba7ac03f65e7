"""OddShot, the adults' party game."""
