"""Cards that were written without their opening words, such as "...missed the last bus"."""

import re
import unicodedata

DOTS = r"^(?:\.{2,}|…)\s*"
# A card that opens with its subject, a "never" or a question word is whole, even in lower case.
WHOLE_CARD = r"""(?x) (?:
      i | ive | you | we | never | who | whos | which | what | whose | if | most\ likely
    | everyone | everybody | anyone | (?:have|has|did|do|would)\ (?:you|anyone) | (?:drink|sip)\ if
    | ich | wer | wem | wen | hast | noch\ nie | yo | nunca | jamás | qui[eé]n | alguna\ vez
    | je | j | qui | io | non\ ho | chi | eu | quem | ik | wie | jag | jeg | vem | hvem
    | ja | nigdy | kto | nikdy | kdo
) \b"""
GERMAN_PRONOUNS = ("mich", "mir", "sich", "es")
LIST_MARKER = r"""(?x)
      (?: [•·\-–*\uf0b7] | \(?\d+\) | \d+[.:] ) (?: \s+ | $ )   # U+F0B7 is Word's own bullet
    | \d+ (?: [.):] | \s+[-–—]\s+ | \t\s* ) (?= [^\W\d] | \.\. | […¿] )   # but not 1.5 or 3:00
    """
# Unlike a title such as "Never Have I Ever Questions", or "Never have I ever is a party game".
CARD_OPENING = r"""(?x) [\W\d]{0,8}+ (?i:
      never\ have\ i\ ever | i(?:\ have|['’]ve)\ never | have\ you\ ever
    | (?: who(?:\ is|['’]s)\ (?:the\ )? )? most\ likely\ to
    | ich\ habe?\ (?:mich\ |mir\ |es\ )?noch\ nie | wer\ würde\ (?:sich\ |es\ )?am\ ehesten
    | yo\ nunca | quién\ es\ más\ probable\ que
    ) (?! (?<=Ever|.\ To) \ [A-Z] ) [ .…]++
    (?! (?i: is | are | was | ist | es | questions | cards | prompts | game | list | deck ) \b ) \w
    | (?: \.\.\. | … ) \ ? \w"""


def opens_as_a_card(text: str) -> bool:
    """Proof that it is one, wherever it stands. Many a card opens otherwise."""
    return bool(re.match(CARD_OPENING, text))


def made_whole(card: str, lead_in: str) -> str:
    """A fragment starts with dots or a small letter, in the alphabet of its `lead_in`."""
    words = re.sub(DOTS, "", card)
    if not lead_in or not words or _alphabet(words) not in ("", _alphabet(lead_in)):
        return card
    opening = words.split()[0]
    is_marked = words != card or (words[0].islower() and opening.islower())  # unlike "iPhone"
    plain = words.casefold()
    if not is_marked or lead_in.casefold() in plain or re.match(WHOLE_CARD, plain):
        return card
    if opening in GERMAN_PRONOUNS and lead_in.endswith(("noch nie", "am ehesten")):
        subject, *adverb = lead_in.rsplit(" ", 2)  # "Ich hab mich noch nie"
        return " ".join([subject, opening, *adverb, *words.split()[1:]])
    return f"{lead_in} {words.removeprefix(lead_in.split()[-1] + ' ')}"


def _alphabet(text: str) -> str:
    letter = next(filter(str.isalpha, text), None)
    return unicodedata.name(letter, "").partition(" ")[0] if letter else ""
