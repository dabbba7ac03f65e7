"""People's text, made harmless to a terminal."""

# Invisible, but part of sound writing: the joiners of Persian, Indic scripts and emoji, and the
# wide and unbreakable spaces of Chinese and French.
SOUND = "\u200c\u200d\u3000\u00a0\u202f"


def is_harmless(letter: str) -> bool:
    return letter.isprintable() or letter in SOUND


def printable(text: str) -> str:
    """Spell out whatever could steer a terminal or reorder its lines, such as ESC and U+202E."""
    return "".join(c if is_harmless(c) or c == "\n" else ascii(c)[1:-1] for c in text)
