"""Who is at the table. Seats count from 0 in code and from 1 on screen, and never renumber."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import count

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.language import listed, tr

MIN_PLAYERS = 2
MAX_PLAYERS = 12
MAX_NAME_LENGTH = 60
JOINERS = "\u200c\u200d"  # invisible, but part of some scripts and emoji


class Seats(Struct, frozen=True):
    names: tuple[str, ...]
    sitting_out: frozenset[int] = frozenset()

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
        if name.casefold() in names:
            raise BadInput(
                tr("Two players are called {name}. Give each a different name.", name=name)
            )
        names[name.casefold()] = name
    return tuple(names.values())


def split_names(typed: str) -> tuple[str, ...]:
    """A list of players as people type it: "Ann, Ben", perhaps with a comma left at the end."""
    names = re.sub("[;，、]", ",", typed).strip().strip(", ")
    return tuple(name.strip() for name in names.split(",")) if names else ()


def seat_players(typed: Sequence[str]) -> Seats:
    check_player_count(len(typed))
    return Seats(clean_names(typed))


def check_player_count(players: int, least: int = MIN_PLAYERS, most: int = MAX_PLAYERS) -> None:
    if not least <= players <= most:
        takes = tr("A game takes {least} to {most} players, not {players}.")
        raise BadInput(takes.format(least=least, most=most, players=players))


def stand_in_name(number: int) -> str:
    return tr("Player {number}", number=number)


def fill_names(seated: Sequence[str], players: int, known: Sequence[str] = ()) -> tuple[str, ...]:
    """Add names until there are `players`: the known ones first, then "Player 3" and so on."""
    names = list(seated)
    while len(names) < players:
        taken = {name.casefold() for name in names}
        spare = [name for name in known if name.casefold() not in taken]
        numbered = map(stand_in_name, count(len(names) + 1))
        names.append(spare[0] if spare else next(n for n in numbered if n.casefold() not in taken))
    return tuple(names)
