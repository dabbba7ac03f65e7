"""A game being played: its log, undo and luck, and the referee who has the games in hand."""
