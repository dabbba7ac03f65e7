"""Judges whether a die that has come to rest was thrown, or is an old one that was moved.

A die that is moved keeps its face, goes missing from where it lay, and soon turns up again, often
from under a hand. A die that is thrown has been off the table, or is seen to tumble.
"""

from firmware_host.readers.camera.following.known import (
    JOGGED,
    UNMOVED,
    Arrival,
    KnownDie,
    Whereabouts,
)
from firmware_host.readers.camera.following.landings import JUST_NOW, Landing
from firmware_host.readers.camera.recogniser import SeenDie

TOO_QUICK = 0.7  # Seconds in which nobody picks a die up, throws it, and has it land.
TIPPED = 1.6  # How many edges a die goes in falling over.


def judge(die: SeenDie, landing: Landing, old: list[KnownDie]) -> tuple[Arrival, KnownDie | None]:
    """How it came, and which of the old dice that are not in their places it may be."""
    old = sorted(old, key=lambda known: known.die.location.distance(die.location))
    missing = [known for known in old if known.is_missing]
    missing.sort(key=lambda known: known.where is Whereabouts.HIDDEN)  # It may not have moved.
    verdicts = [(_same_face(die, landing, k), k) for k in missing if k.die.face == die.face]
    for wanted in (Arrival.MOVED, Arrival.EITHER):
        for verdict, known in verdicts:
            if verdict is wanted:
                return verdict, known
    if verdicts:
        return Arrival.THROWN, None
    alike = [known for known in old if known.die.face == die.face]
    for known in alike:
        in_place = known.die.location.distance(die.location) < UNMOVED
        if in_place and known.struck and not _tumbled(landing, known):
            return Arrival.MOVED, known  # Nothing was seen to take it, or to bring it back.
    set_down = landing.uncovered and landing.at - landing.tumbled_at > TOO_QUICK
    if set_down and alike:
        return Arrival.PUT_BACK, None
    for known in missing:
        tipped = _is_quick(landing, known) and known.die.location.distance(die.location) < TIPPED
        if (tipped and known.struck) or ((tipped or set_down) and not _tumbled(landing, known)):
            return Arrival.TURNED if die.sure and known.die.sure else Arrival.EITHER, known
    return Arrival.THROWN, None


def _same_face(die: SeenDie, landing: Landing, known: KnownDie) -> Arrival:
    jogged = known.die.location.distance(die.location) < JOGGED
    quick, tumbled = _is_quick(landing, known), _tumbled(landing, known)
    if (quick and known.struck) or (jogged and (quick or known.where is Whereabouts.HIDDEN)):
        return Arrival.MOVED  # What tumbled was the die that knocked it.
    if (quick or jogged or landing.hand_near) == tumbled:
        return Arrival.EITHER
    return Arrival.THROWN if tumbled else Arrival.MOVED


def _is_quick(landing: Landing, known: KnownDie) -> bool:
    return landing.at - known.seen_at < TOO_QUICK


def _tumbled(landing: Landing, known: KnownDie) -> bool:
    """Whether any die did, just before this one landed and since that one was seen."""
    since = min(known.seen_at, landing.at - JUST_NOW)
    return landing.tumbled_at > max(since, landing.at - TOO_QUICK)
