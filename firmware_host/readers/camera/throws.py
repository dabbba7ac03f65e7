"""Turns a stream of frames into one reading for each throw.

While anything moves in a thumbnail, the dice are looked for and followed. A throw is the dice that
were not lying there already, once they have come to rest on the table. What else moves matters
only when it may be hiding a die, or be one.
"""

import math
from collections.abc import Callable

from msgspec import Struct

from firmware_host.readers.camera.hands import HELD, TOUCHED, UsualTable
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


class _DiceInView(Struct, frozen=True):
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
        self._look = look
        self._expected: int | None = None
        self._asked_at: float | None = None  # Set while "read now" awaits its answer.
        self._tracker, self._lying, self._usual = DiceTracker(), LyingDice(), UsualTable()

        self._last_picture: Thumbnail | None = None  # Of the last look.
        self._seen_at = self._moved_at = -math.inf
        self._looks_owed = 0  # Two after any movement, as the first may be blurred.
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
            return self._answer(self._follow(frame, picture, earlier, now), now - self._asked_at)
        due = self._looks_owed > 0 or (self._new_dice and now < self._moved_at + LOOK_ON)
        reading = self._throw(self._follow(frame, picture, earlier, now)) if due else None
        return reading or self._unsettled(now)

    def _follow(
        self, frame: Pixels, picture: Thumbnail, earlier: Thumbnail, now: float
    ) -> _DiceInView:
        self._last_picture = picture
        self._looks_owed -= 1
        sighting = self._look(frame, self._expected)
        tracks = self._tracker.follow(sighting.dice, picture, now)
        roles = self._lying.roles([track.die for track in tracks], picture)
        return _DiceInView(
            picture, earlier, dict(zip(tracks, roles, strict=True)), sighting.die_left_out
        )

    def _throw(self, view: _DiceInView) -> Reading | None:
        new = [track for track, role in view.roles.items() if role in (None, Role.MISCOUNTED)]
        likely = any(track.die.presence > LIKELY for track in new)
        self._new_dice = likely and self._is_news(new, view)
        if not self._new_dice:
            return None
        shares = self._usual.hand_around(view.picture, view.places, [t.die.location for t in new])
        hand = dict(zip(new, shares, strict=True))
        thrown = [track for track in new if hand[track] < (HELD if track.die.sure else TOUCHED)]
        touched = any(hand[track] >= TOUCHED for track in new if track.die.sure)
        if not self._is_news(thrown, view) or not self._have_rested(thrown, view, touched):
            return None
        if self._lying.only_moved([track.die for track in thrown], self._expected):
            was_scored = bool(self._lying.unseen(Role.SCORED))
            self._record(view, thrown, Role.SCORED if was_scored else Role.SPARE)
            return None
        self._record(view, thrown, self._role_of(thrown))
        return view.reading(thrown)

    def _is_news(self, tracks: list[Track], view: _DiceInView) -> bool:
        """A wrong number of dice is reported only once."""
        if len(tracks) == self._expected:
            return bool(tracks)
        return any(view.roles[track] is None for track in tracks)

    def _have_rested(self, tracks: list[Track], view: _DiceInView, touched: bool = False) -> bool:
        rested = min(track.still_for for track in tracks)
        if rested < (REST if view.reading(tracks).sure else REST_IF_UNSURE):
            return False
        # Of too many dice, one that is only covered has not been taken away.
        one_hidden = self._lying.unseen(Role.MISCOUNTED) and all(
            view.roles[track] is Role.MISCOUNTED for track in tracks
        )
        if len(tracks) == self._expected and not one_hidden:
            return True
        if touched or self._more_may_come(len(tracks), view):
            return rested >= REST_IF_MORE_MAY_COME
        return self._expected in (None, len(tracks)) or rested >= REST_IF_MISCOUNTED

    def _more_may_come(self, dice: int, view: _DiceInView) -> bool:
        anything_moves, die_moves = moving_things(view.earlier, view.picture, view.places)
        may_be_hidden = self._expected is not None or len(self._lying.unseen(*Role)) > dice
        missed = self._tracker.most_seen_lately > len(view.roles)
        return die_moves or missed or (anything_moves and may_be_hidden)

    def _answer(self, view: _DiceInView, waited: float) -> Reading | None:
        tracks = list(view.roles)
        picture_is_still = self._looks_owed < -1
        rested = self._have_rested(tracks, view) if tracks else picture_is_still
        if not rested and waited < PATIENCE:
            return None
        self._asked_at = None
        self._record(view, tracks, self._role_of(tracks))
        self._usual.start_afresh(view.picture)  # The player says that this is the table.
        # A stray tap must not quietly give one player's dice to the next.
        again = Role.SCORED in view.roles.values()
        reading = view.reading(tracks)
        return Reading(reading.faces, reading.sure and rested and not again)

    def _role_of(self, thrown: list[Track]) -> Role:
        if self._expected is None:
            return Role.SPARE
        return Role.SCORED if len(thrown) == self._expected else Role.MISCOUNTED

    def _record(self, view: _DiceInView, thrown: list[Track], role: Role) -> None:
        roles = view.roles | dict.fromkeys(thrown, role)
        unseen = self._lying.unseen(*Role)
        hand = self._usual.hand_around(view.picture, view.places, [die.location for die in unseen])
        self._lying.record(
            [(track.die, role) for track, role in roles.items() if role],
            [die for die, share in zip(unseen, hand, strict=True) if share >= HELD],
            view.picture,
        )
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
