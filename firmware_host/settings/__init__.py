"""Settings, boards and decks, as people write them."""
