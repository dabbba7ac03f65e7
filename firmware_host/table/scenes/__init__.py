"""What the button does in a game: play, questions, real dice and reminders."""
