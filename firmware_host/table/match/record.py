"""A game as the journal keeps it: how it began, and every move since. These fields never change."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct

from firmware_host.rules.answers import Answer, Stored
from firmware_host.rules.game import Record
from firmware_host.table.roster import Seat

Reminder = Literal["break", "finish"]


class ReminderTimes(Struct, frozen=True):
    """Seconds of play until each reminder; 0 is never."""

    first_break: float = 0
    between_breaks: float = 0
    finish_offer: float = 0


class Setup(Struct, frozen=True):
    kind: str
    players: tuple[str, ...]
    options: dict[str, Any]  # with the board and decks in full, so that edits cannot reach them
    seed: str
    care: ReminderTimes = ReminderTimes()
    people: tuple[str, ...] = ()  # the players' ids; with none, each is the first of their name
    boxes: int = 0  # how many of the last players are the box
    boxes_play_best: bool = False


class Undone(Stored, frozen=True, tag="undone"):
    spin: str = ""  # if a spin was taken back, which of the game's lots it was


class Ended(Stored, frozen=True, tag="ended"):
    pass


class Reminded(Stored, frozen=True, tag="reminded"):
    of: Reminder


class Named(Stored, frozen=True, tag="named"):
    """A seat that had no name has got one."""

    seat: int
    now: Seat


class Hinted(Stored, frozen=True, tag="hinted"):
    pass


Act = Answer | Undone | Ended | Reminded | Named | Hinted


class Move(Struct, frozen=True, omit_defaults=True):
    at: float  # seconds of play
    act: Act
    along: bool = False  # with the answer before, which one undo takes back as well


class Feat(Struct, frozen=True, array_like=True, gc=False):
    """The best figure that a named player reached in one game, for one of its records."""

    record: str  # its id
    holder: int | str  # a seat, unless the game's own words for it are no player's name
    value: int
    lowest: bool = False  # is the best

    def beats(self, value: int) -> bool:
        return self.value < value if self.lowest else self.value > value


class Summary(Struct, frozen=True, gc=False):
    """Where a game stands, so that history need not replay it."""

    seats: tuple[Seat, ...]
    has_moves: bool  # that an undo could take back
    is_over: bool
    winners: tuple[int, ...]
    feats: tuple[Feat, ...]
    real_faces: tuple[int, ...]  # how often real dice showed 1, 2, ... 6


def best_feats(
    records: Iterable[Record], names: Sequence[str], seats: Sequence[Seat]
) -> tuple[Feat, ...]:
    """`names` are those of the `seats`, as the records give them."""
    best: dict[str, Feat] = {}
    for record in records:
        id = record.id or record.title
        holder = names.index(record.holder) if record.holder in names else record.holder
        is_nobodys = isinstance(holder, int) and not seats[holder].person
        feat = Feat(id, holder, record.value, record.lowest)
        if not is_nobodys and (id not in best or feat.beats(best[id].value)):
            best[id] = feat
    return tuple(best.values())
