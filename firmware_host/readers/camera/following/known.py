"""A die that has been seen at rest, and what has become of it since."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.readers.camera.following.hands import Hands
from firmware_host.readers.camera.following.motion import Thumbnail
from firmware_host.readers.camera.following.tracking import DieInPicture, Track
from firmware_host.readers.camera.networks import Location
from firmware_host.readers.camera.recogniser import SeenDie

UNMOVED, JOGGED = 0.25, 0.7  # In edges.
STILL_UNUSUAL = 3  # Seconds. A hand that lies on a die for longer may become part of the table.


class Role(Enum):
    SPARE = auto()
    SCORED = auto()
    MISCOUNTED = auto()  # Reported, but more may join them or one be taken away.


class Arrival(Enum):
    """How a die came to lie where it does."""

    THROWN = auto()
    MOVED = auto()  # Slid, nudged or knocked.
    EITHER = auto()
    PUT_BACK = auto()  # Or thrown under a cup, and the same face as before.
    TURNED = auto()  # It shows a new face, but may only have been tipped over.


class Whereabouts(Enum):
    LYING = auto()
    HIDDEN = auto()  # Its place is covered, so it may still lie there.
    SHIFTED = auto()  # Its place is bare. It may be under a hand, or on its way somewhere.
    AWAY = auto()  # It has been off the table.


class KnownDie(Struct, eq=False):
    last: DieInPicture
    table: Thumbnail  # As it usually looked when the die was last seen.
    seen_at: float
    still_since: float
    role: Role = Role.SPARE
    arrival: Arrival | None = None  # Until the next reading.
    legible: bool = False
    fleeting: bool = False  # It was covered before it had lain for long enough.
    where: Whereabouts = Whereabouts.LYING
    struck: bool = False  # It went from its place with no hand near.
    shifted_at: float = 0

    @property
    def die(self) -> SeenDie:
        return self.last.die

    @property
    def is_lying(self) -> bool:
        return self.where is Whereabouts.LYING

    @property
    def has_left_its_place(self) -> bool:
        return self.where in (Whereabouts.SHIFTED, Whereabouts.AWAY)

    @property
    def is_missing(self) -> bool:
        """Whether it may turn up elsewhere without having been thrown."""
        return self.where in (Whereabouts.HIDDEN, Whereabouts.SHIFTED)

    def is_still(self, die: SeenDie, picture: Thumbnail) -> bool:
        alike = die.face == self.die.face or not (die.sure and self.die.sure)
        return alike and not self.has_left_its_place and self.last.is_near(die, picture, UNMOVED)

    def see(self, track: Track, hands: Hands, now: float) -> None:
        """Once sure, it stays so through a shadow or a passing finger."""
        die = track.die
        if not self.die.sure:
            self.still_since, self.fleeting = now - track.still_for, not track.has_rested
            self.legible = track.is_legible
            die = replace(die, sure=die.sure and track.has_rested)
        half_covered = hands.reach(die.location, 0.8) and self.last.is_near(die, hands.picture, 0.1)
        if not self.die.sure or (die.sure and not half_covered):
            self.last = DieInPicture(die, hands.picture)
        self.where, self.seen_at, self.table = Whereabouts.LYING, now, hands.usual

    def snatched(self) -> "KnownDie":
        """As it is if a hand has covered it too soon to be sure."""
        last = replace(self.last, die=replace(self.die, sure=False))
        return replace(self, last=last, fleeting=True, where=Whereabouts.HIDDEN)

    def miss(self, hands: Hands, dice: list[Location], now: float) -> None:
        """It was not found in this look, in which other dice lie at these places."""
        picture, place = hands.picture, self.last.location_in(hands.picture)
        if self.has_left_its_place:
            return
        ousted = any(place.distance(other) < JOGGED for other in dice)
        if not ousted and picture.looks_as_in(self.last.picture, place):
            self.where, self.seen_at = Whereabouts.LYING, now
            return
        if self.is_lying:
            self.where, self.struck = Whereabouts.HIDDEN, not hands.reach(place, 1)
        table = self.table if now - self.seen_at > STILL_UNUSUAL else hands.usual
        places = {place, self.die.location}  # The camera's shift is only a guess.
        faded = ousted or all(self._has_faded(picture, place) for place in places)
        if faded and not any(hands.screen(place, table) for place in places):
            self.where, self.shifted_at = Whereabouts.SHIFTED, now

    def _has_faded(self, picture: Thumbnail, place: Location) -> bool:
        """A patterned table keeps much of the contrast, but none of the likeness."""
        left = picture.contrast(place) / max(self.last.picture.contrast(self.die.location), 1)
        return left < 0.6 or (left < 0.9 and not picture.looks_as_in(self.last.picture, place, 0.5))
