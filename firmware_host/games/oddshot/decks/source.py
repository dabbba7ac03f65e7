"""What every format's reader is given, and what it gives back."""

from msgspec import Struct

from firmware_host.language import ENGLISH


class Source(Struct, frozen=True):
    """A list of cards, and the deck that it is being read for."""

    name: str  # of its file
    lead_in: str = ""  # in English
    language: str = ENGLISH  # the box's


class Candidate(Struct, frozen=True):
    """A card as it was typed."""

    where: str  # such as "line 3"
    text: str
    language: str = ""  # if the file says
    is_exact: bool = False  # so nothing is added or dropped
