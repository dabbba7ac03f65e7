"""A language that is English in Cyrillic letters. Any Latin left on show is in no catalogue."""

import re
import shutil
from string import ascii_letters

from babel.messages.pofile import write_po

from firmware_host.settings.reading.shipped import SHIPPED
from tools import catalogues

PSEUDO = "ru"  # for its three plural forms
CYRILLIC = "абцдефгхийклмнопярстувшжыз"
DISGUISE = str.maketrans(ascii_letters, CYRILLIC + CYRILLIC.upper())
# Not a lone letter or a run of one, as in spelling a name, nor a slot that the page will fill.
ENGLISH_WORD = r"(?<![{A-Za-z])(?!Ww|ww)[A-Za-z]{2,}"
NAMES = ["Ζωή", "Νίκος", "Σοφία", "Άρης", "Ήρα"]
IN_EVERY_LANGUAGE = ["Around the Spot", "OddShot", "tablebox", "START", "END", "µs", "English"]


def disguised(text):
    pieces = re.split(r"(\{\w+\})", text)
    return "".join(piece if piece[:1] == "{" else piece.translate(DISGUISE) for piece in pieces)


def write_catalogue(folder, messages):
    """As docs/languages.md says: start it, translate it, and compile it."""
    file = folder / f"{PSEUDO}.po"
    catalogues.refresh(file, messages)
    catalogue = catalogues.read(file)
    for message in filter(lambda message: message.id, catalogue):
        one, *many = map(disguised, catalogues.forms(message.id))
        message.string = (one, *many, *many) if many else one
    with file.open("wb") as text:
        write_po(text, catalogue)
    assert catalogues.refresh(file, messages) == []


def write_decks(folder):
    """Into a copy of what is shipped."""
    shutil.copytree(SHIPPED, folder, dirs_exist_ok=True)
    (folder / "decks" / PSEUDO).mkdir(exist_ok=True)
    for deck in (folder / "decks").glob("*.txt"):
        cards = disguised(deck.read_text("utf-8"))
        (folder / "decks" / PSEUDO / deck.name).write_text(cards, "utf-8")


def leaks(texts, own=()):
    """The texts with English in them, other than the `own` words of players and makers."""
    allowed = set(re.findall(r"[^\W\d]+", " ".join([*IN_EVERY_LANGUAGE, *own])))
    assert any(re.search(f"[{CYRILLIC}]", text) for text in texts), "nothing was translated"
    return {text for text in texts if set(re.findall(ENGLISH_WORD, text)) - allowed}
