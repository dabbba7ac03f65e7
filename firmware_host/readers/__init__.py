"""Real dice, reported by a serial device or seen by a camera."""
