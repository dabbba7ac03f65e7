"""Works out which of the known dice make the throw that is awaited, and which were kept."""

from msgspec import Struct

from firmware_host.readers.camera.following.known import Arrival, KnownDie, Role, Whereabouts
from firmware_host.readers.camera.messages import Expect

TOGETHER = 1  # Seconds between dice of one throw coming to rest, unless one spins.
DOUBTFUL = (Arrival.EITHER, Arrival.PUT_BACK, Arrival.TURNED)


class Throw(Struct, frozen=True):
    dice: list[KnownDie]
    certain: bool  # That just these were thrown, whatever their faces.
    whole: bool = False  # No further die is needed.


def tally(known: list[KnownDie], awaited: Expect) -> Throw | None:
    """The throw so far, if there is anything to report."""
    # One that was struck while the others rolled has turned up again as another.
    known = [k for k in known if not (k.arrival and k.struck and k.has_left_its_place)]
    thrown = [k for k in known if k.arrival is Arrival.THROWN]
    doubtful = [k for k in known if k.arrival in DOUBTFUL and not k.has_left_its_place]
    short = [k for k in known if k.role is Role.MISCOUNTED and k not in doubtful]
    if awaited.dice is not None and (not awaited.may_keep or any(k.is_lying for k in short)):
        return _so_many(awaited.dice, thrown, doubtful, short, known)
    dice = thrown + doubtful
    if all(k.fleeting for k in dice):
        return None
    certain = bool(thrown) and all(k.arrival is Arrival.PUT_BACK for k in doubtful)
    if not awaited.may_keep:
        return Throw(dice, certain)
    knocked_off = [
        k for k in known if k.struck and k.has_left_its_place and _along(k.seen_at, dice)
    ]
    in_view = len(dice) + sum(k.is_lying for k in kept(known, dice, awaited))
    return Throw(dice, certain and not knocked_off, in_view == awaited.dice)


def kept(known: list[KnownDie], thrown: list[KnownDie], awaited: Expect) -> list[KnownDie]:
    """Of more dice than are in play, the hidden ones have gone, and the spare ones do not count."""
    lying = [k for k in known if k not in thrown and not k.has_left_its_place]
    lying = [k for k in lying if k.role is Role.SCORED or (k.role is Role.SPARE and k.die.sure)]
    if awaited.may_keep and awaited.dice:
        room = awaited.dice - len(thrown)
        if len(lying) != room:
            lying = [k for k in lying if k.role is Role.SCORED]
        if len(lying) > room:
            lying = [k for k in lying if k.is_lying]
    return lying


def _so_many(
    count: int,
    thrown: list[KnownDie],
    doubtful: list[KnownDie],
    miscounted: list[KnownDie],
    known: list[KnownDie],
) -> Throw | None:
    """The count settles doubts, if the dice in doubt came with ones that were plainly thrown."""
    turned = [k for k in doubtful if k.arrival is Arrival.TURNED]
    new = thrown + turned
    # Of too many dice, one that is only covered has not been taken away.
    one_hidden = not new and any(
        k.where is not Whereabouts.AWAY and not k.is_lying for k in miscounted
    )
    earlier = [] if one_hidden else [k for k in miscounted if k.is_lying]
    along = [k for k in doubtful if _along(k.still_since, new)]
    moved = [k for k in known if k.arrival is Arrival.MOVED and _along(k.still_since, new)]
    for dice, certain in (
        ([k for k in thrown if not k.fleeting], not turned),
        (thrown + earlier, not turned),
        (thrown + along, not turned),
        (thrown + earlier + along, not turned),
        (thrown + doubtful, False),
        (thrown + earlier + doubtful, False),
        (thrown + along + [k for k in moved if k not in earlier], False),
    ):
        if dice and len(dice) == count:
            return Throw(dice, certain, whole=True)
    return None if all(k.fleeting for k in new) else Throw(thrown + earlier + along, not turned)


def _along(at: float, dice: list[KnownDie]) -> bool:
    return any(abs(at - known.still_since) < TOGETHER for known in dice)
