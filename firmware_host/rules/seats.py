"""Who is at the table. Seats count from 0 in code and from 1 on screen, and never renumber."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import count, islice

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.language import listed, tr
from firmware_host.rules.names import name_key, stand_in_name

MIN_PLAYERS = 2
MAX_PLAYERS = 12
MAX_NAME_LENGTH = 60
JOINERS = "\u200c\u200d"  # invisible, but part of some scripts and emoji
BETWEEN_NAMES = re.compile("[,;，；、]")


class Seats(Struct, frozen=True):
    names: tuple[str, ...]
    sitting_out: frozenset[int] = frozenset()
    boxes: frozenset[int] = frozenset()  # the seats that the box plays itself

    def __len__(self) -> int:
        return len(self.names)

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self)) if seat not in self.sitting_out)

    def others(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in self.playing if other != seat)

    def after(self, seat: int) -> int:
        """The next seat that is playing."""
        return min(self.playing, key=lambda other: (other - seat - 1) % len(self))

    def ends_round(self, seat: int, first: int) -> bool:
        """Whether play passing on from `seat` completes a round that began at `first`."""
        return (self.after(seat) - first) % len(self) <= (seat - first) % len(self)

    def listed(self, seats: Sequence[int]) -> str:
        return listed([self.names[seat] for seat in seats])


def clean_names(typed: Sequence[str]) -> tuple[str, ...]:
    """Tidy the names' spacing and accents, and refuse any that could not be told apart."""
    if len(typed) > MAX_PLAYERS:
        raise BadInput(
            tr(
                "{count} players are too many. There are {seats} seats.",
                count=len(typed),
                seats=MAX_PLAYERS,
            )
        )
    names: dict[str, str] = {}
    for seat, raw in enumerate(typed, 1):
        # Cut first, since composing a long run of accents takes quadratic time.
        name = unicodedata.normalize("NFC", " ".join(raw.split())[: 4 * MAX_NAME_LENGTH + 1])
        if not name:
            raise BadInput(tr("Player {seat} has no name. Give one, or remove the gap.", seat=seat))
        if len(name) > MAX_NAME_LENGTH:
            raise BadInput(
                tr(
                    "Player {seat}'s name is over {most} letters. Shorten it.",
                    seat=seat,
                    most=MAX_NAME_LENGTH,
                )
            )
        if not all(letter.isprintable() or letter in JOINERS for letter in name):
            raise BadInput(
                tr(
                    "Player {seat}'s name {name} has a control character. Remove it.",
                    seat=seat,
                    name=repr(name),
                )
            )
        if name_key(name) in names:
            raise BadInput(
                tr("Two players are called {name}. Give each a different name.", name=name)
            )
        names[name_key(name)] = name
    return tuple(names.values())


def new_name(typed: str) -> str:
    """A name for someone to go by from now on, which no list of names could take for two."""
    (name,) = clean_names([typed])
    if BETWEEN_NAMES.search(name):
        raise BadInput(tr("A name cannot have a comma. Give one name at a time."))
    return name


def split_names(typed: str, known: Sequence[str] = ()) -> tuple[str, ...]:
    """A list of players as people type it: "Ann, Ben", perhaps with a comma left at the end.

    One of the `known` names stays whole, though it has a comma itself.
    """
    names = _pieces(typed)
    for whole in filter(BETWEEN_NAMES.search, known):
        keys = list(map(name_key, _pieces(whole)))
        for at in range(min(len(names), MAX_PLAYERS)):
            if keys and list(map(name_key, names[at : at + len(keys)])) == keys:
                names[at : at + len(keys)] = [whole]
    if sum(len(re.findall('["“”„]', name)) % 2 for name in names) > 1:  # as in "Ann, Jr", Ben
        raise BadInput(tr("A name cannot have a comma. Give one name at a time."))
    return tuple(names)


def _pieces(typed: str) -> list[str]:
    names = BETWEEN_NAMES.sub(",", typed).strip().strip(", ")
    return [name.strip() for name in names.split(",")] if names else []


def check_player_count(players: int, least: int = MIN_PLAYERS, most: int = MAX_PLAYERS) -> None:
    if not least <= players <= most:
        takes = tr("A game takes {least} to {most} players, not {players}.")
        raise BadInput(takes.format(least=least, most=most, players=players))


def fill_names(seated: Sequence[str], players: int, known: Sequence[str] = ()) -> tuple[str, ...]:
    """Add names until there are `players`: the known ones first, then "Player 3" and so on."""
    names = list(seated)
    while len(names) < players:
        taken = set(map(name_key, names))
        spare = [name for name in known if name_key(name) not in taken]
        numbered = map(stand_in_name, count(len(names) + 1))
        names.append(spare[0] if spare else next(n for n in numbered if name_key(n) not in taken))
    return tuple(names)


def box_names(people: Sequence[str], boxes: int) -> tuple[str, ...]:
    """For the seats that the box takes beside these people."""
    taken = set(map(name_key, people))
    names = (tr("Box {number}", number=n) if n > 1 or boxes > 1 else tr("Box") for n in count(1))
    return tuple(islice((name for name in names if name_key(name) not in taken), boxes))
