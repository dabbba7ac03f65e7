"""Turns a stream of frames into one reading for each throw.

While anything moves in a thumbnail, the dice are looked for and followed. A throw is the dice that
were not lying there already, once they have come to rest on the table. What else moves matters
only when it may be hiding a die, or be one.
"""

import math
from collections.abc import Callable
from itertools import compress
from operator import not_

from msgspec import Struct

from firmware_host.readers.camera.hands import UsualTable
from firmware_host.readers.camera.lying import LyingDice, Role
from firmware_host.readers.camera.motion import Thumbnail, moving_things
from firmware_host.readers.camera.networks import Location, Pixels
from firmware_host.readers.camera.recogniser import LIKELY, Sighting, faces_of
from firmware_host.readers.camera.tracking import REST, DiceTracker, Track
from firmware_host.table.inputs import Reading, Unsettled

# All in seconds.
BETWEEN_LOOKS = 0.06
# Dice must rest for longer while there is a doubt that may clear.
REST_IF_UNSURE, REST_IF_MISCOUNTED, REST_IF_MORE_MAY_COME = 0.45, 0.6, 2
LOOK_ON = 1  # After the last movement, if there are new dice.
PATIENCE = 1.5  # How long "read now" waits for the dice to rest.
UNSETTLED_AFTER, DICE_GONE_AFTER = 4, 1


class _Look(Struct, frozen=True):
    """A sighting whose dice have been followed."""

    picture: Thumbnail
    earlier: Thumbnail  # Of the look before.
    roles: dict[Track, Role | None]  # Of each die in it. A new one has none.
    die_left_out: bool

    @property
    def places(self) -> list[Location]:
        return [track.die.location for track in self.roles]

    def reading(self, tracks: list[Track]) -> Reading:
        dice = [track.die for track in tracks]
        return Reading(faces_of(dice), all(die.sure for die in dice) and not self.die_left_out)


class ThrowWatcher:
    def __init__(self, look: Callable[[Pixels, int | None], Sighting]) -> None:
        self._recognise = look
        self._expected: int | None = None
        self._asked_at: float | None = None  # Set while "read now" awaits its answer.
        self._tracker, self._lying, self._usual = DiceTracker(), LyingDice(), UsualTable()

        self._last_picture: Thumbnail | None = None  # Of the last look.
        self._seen_at = self._moved_at = -math.inf
        self._looks_owed = 0
        self._new_dice = False  # Whether the last look had any that are yet to be reported.
        self._new_dice_at = -math.inf
        self._unsettled_at: float | None = None  # Infinite once that has been said.

    def expect(self, dice: int | None) -> None:
        self._expected, self._unsettled_at = dice, None
        self._lying.give_up_miscounted()

    def read_now(self) -> None:
        if self._asked_at is None:
            self._asked_at, self._tracker = math.inf, DiceTracker()

    def see(self, frame: Pixels, now: float) -> Reading | Unsettled | None:
        if now - self._seen_at < BETWEEN_LOOKS:
            return None
        picture, self._seen_at = Thumbnail.of(frame), now
        earlier = self._last_picture or picture
        if picture is earlier or picture.differs_from(earlier):
            self._moved_at, self._looks_owed = now, 2
        if not self._new_dice:
            self._usual.learn(picture, now)
        if self._asked_at is not None:
            self._asked_at = min(self._asked_at, now)
            return self._answer(self._look(frame, picture, earlier, now), now - self._asked_at)
        due = self._looks_owed > 0 or (self._new_dice and now < self._moved_at + LOOK_ON)
        reading = self._throw(self._look(frame, picture, earlier, now)) if due else None
        return reading or self._unsettled(now)

    def _look(self, frame: Pixels, picture: Thumbnail, earlier: Thumbnail, now: float) -> _Look:
        self._last_picture = picture
        self._looks_owed -= 1
        sighting = self._recognise(frame, self._expected)
        tracks = self._tracker.follow(sighting.dice, picture, now)
        roles = self._lying.roles([track.die for track in tracks], picture)
        return _Look(picture, earlier, dict(zip(tracks, roles, strict=True)), sighting.die_left_out)

    def _throw(self, look: _Look) -> Reading | None:
        new = [track for track, role in look.roles.items() if role in (None, Role.MISCOUNTED)]
        self._new_dice = any(track.die.presence > LIKELY for track in new) and self._is_news(
            new, look
        )
        if not self._new_dice:
            return None
        held = self._usual.in_hand(look.picture, look.places, [t.die.location for t in new])
        thrown = list(compress(new, map(not_, held)))
        if not self._is_news(thrown, look) or not self._have_rested(thrown, look):
            return None
        if self._lying.only_moved([track.die for track in thrown], self._expected):
            self._record(
                look, thrown, Role.SCORED if self._lying.unseen(Role.SCORED) else Role.SPARE
            )
            return None
        self._record(look, thrown)
        return look.reading(thrown)

    def _is_news(self, tracks: list[Track], look: _Look) -> bool:
        """A wrong number of dice is reported only once."""
        if len(tracks) == self._expected:
            return bool(tracks)
        return any(look.roles[track] is None for track in tracks)

    def _have_rested(self, tracks: list[Track], look: _Look) -> bool:
        rested = min(track.still_for for track in tracks)
        if rested < (REST if look.reading(tracks).sure else REST_IF_UNSURE):
            return False
        if len(tracks) == self._expected and not self._lying.unseen(Role.MISCOUNTED):
            return True
        anything_moves, die_moves = moving_things(look.earlier, look.picture, look.places)
        may_be_hidden = self._expected is not None or len(self._lying.unseen(*Role)) > len(tracks)
        missed = any(track.die.sure for track in self._tracker.missing)
        if die_moves or missed or (anything_moves and may_be_hidden):
            return rested >= REST_IF_MORE_MAY_COME
        return self._expected in (None, len(tracks)) or rested >= REST_IF_MISCOUNTED

    def _answer(self, look: _Look, waited: float) -> Reading | None:
        tracks = list(look.roles)
        rested = self._have_rested(tracks, look) if tracks else self._looks_owed < -1
        if not rested and waited < PATIENCE:
            return None
        self._asked_at = None
        self._record(look, tracks)
        self._usual.start_afresh(look.picture)  # The player says that this is the table.
        # A stray tap must not quietly give one player's dice to the next.
        again = Role.SCORED in look.roles.values()
        reading = look.reading(tracks)
        return Reading(reading.faces, reading.sure and rested and not again)

    def _record(self, look: _Look, thrown: list[Track], role: Role | None = None) -> None:
        counted = Role.SCORED if len(thrown) == self._expected else Role.MISCOUNTED
        role = role or (Role.SPARE if self._expected is None else counted)
        dice = [(track.die, role) for track in thrown]
        dice += [
            (track.die, old) for track, old in look.roles.items() if old and track not in thrown
        ]
        unseen = self._lying.unseen(*Role)
        hidden = self._usual.in_hand(look.picture, look.places, [die.location for die in unseen])
        self._lying.record(dice, list(compress(unseen, hidden)), look.picture)
        self._new_dice, self._unsettled_at = False, None

    def _unsettled(self, now: float) -> Unsettled | None:
        if not self._new_dice:
            if now - self._new_dice_at > DICE_GONE_AFTER:
                self._unsettled_at = None
            return None
        self._new_dice_at = now
        self._unsettled_at = self._unsettled_at or now + UNSETTLED_AFTER
        if now < self._unsettled_at:
            return None
        self._unsettled_at = math.inf
        return Unsettled()
