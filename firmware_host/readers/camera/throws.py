"""Turns a stream of frames into one reading for each throw.

While anything moves in a thumbnail, the dice are looked for and followed. A throw is reported once
its dice have come to rest on the table. What else moves matters only when it may be hiding a die,
or be one.
"""

import math
from collections.abc import Callable

from firmware_host.readers.camera.following.hands import Hands, UsualTable
from firmware_host.readers.camera.following.known import KnownDie, Role
from firmware_host.readers.camera.following.lying import LyingDice
from firmware_host.readers.camera.following.motion import Thumbnail
from firmware_host.readers.camera.following.tally import Throw, kept, tally
from firmware_host.readers.camera.following.tracking import REST, DiceTracker, Track
from firmware_host.readers.camera.messages import Expect
from firmware_host.readers.camera.networks import Pixels
from firmware_host.readers.camera.recogniser import LIKELY, Sighting, faces_of
from firmware_host.table.inputs import Reading, Unsettled

# All in seconds.
BETWEEN_LOOKS = 0.06
# Dice must rest for longer while there is a doubt that may clear.
REST_IF_UNSURE, REST_IF_BLURRED = 0.45, 3
REST_IF_SHORT, REST_IF_MORE_MAY_COME, REST_IF_ONE_MAY_SPIN = 0.6, 2, 4
LOOK_ON = 1  # After the last movement, if there are dice that have not come to rest.
PATIENCE = 1.5  # How long "read now" waits for the dice to rest.
UNSETTLED_AFTER, DICE_GONE_AFTER = 4, 1


class ThrowWatcher:
    def __init__(self, look: Callable[[Pixels, int | None], Sighting]) -> None:
        self._look = look
        self._awaited = Expect(None)
        self._asked_at: float | None = None  # Set while "read now" awaits its answer.
        self._tracker, self._lying, self._usual = DiceTracker(), LyingDice(), UsualTable()

        self._last_picture: Thumbnail | None = None  # Of the last look.
        self._seen_at = self._moved_at = self._loose_at = -math.inf
        self._looks_owed = 0  # Two after any movement, as the first may be blurred.
        self._throw: Throw | None = None  # While it is yet to be reported.
        self._die_left_out = False
        self._unsettled_at: float | None = None  # Infinite once that has been said.

    def expect(self, dice: int | None, *, may_keep: bool = False) -> None:
        self._awaited, self._unsettled_at = Expect(dice, may_keep), None
        self._lying.give_up_doubts()

    def read_now(self) -> None:
        if self._asked_at is None:
            self._asked_at, self._tracker = math.inf, DiceTracker()

    def see(self, frame: Pixels, now: float) -> Reading | Unsettled | None:
        if now - self._seen_at < BETWEEN_LOOKS:
            return None
        picture, self._seen_at = Thumbnail.of(frame), now
        if self._last_picture is None or picture.differs_from(self._last_picture):
            self._moved_at, self._looks_owed = now, 2
        if not (self._throw or self._loose):
            self._usual.learn(picture, now)
        if self._asked_at is not None:
            self._asked_at = min(self._asked_at, now)
            return self._answer(*self._follow(frame, picture, now), now, now - self._asked_at)
        settling = self._lying.loose and now < self._moved_at + LOOK_ON
        if self._looks_owed > 0 or self._throw or settling:
            _, hands = self._follow(frame, picture, now)
            self._throw = tally(self._lying.known, self._awaited)
            if self._throw and self._is_over(self._throw, hands, now):
                return self._report(self._throw, hands)
        return self._unsettled(now)

    @property
    def _loose(self) -> list[Track]:
        return [track for track in self._lying.loose if track.die.presence > LIKELY]

    def _follow(self, frame: Pixels, picture: Thumbnail, now: float) -> tuple[list[Track], Hands]:
        self._last_picture = picture
        self._looks_owed -= 1
        sighting = self._look(frame, self._dice_in_view())
        tracks = self._tracker.follow(sighting.dice, frame, picture, now)
        places = [track.die.location for track in tracks] + self._lying.places(picture)
        hands = Hands(picture, self._usual.like(picture), places)
        self._lying.look(tracks, hands, now)
        if not (self._lying.loose or self._lying.landings.die_moves) and hands.have_left:
            self._usual.start_afresh(picture)
        self._die_left_out = sighting.die_left_out
        return tracks, hands

    def _dice_in_view(self) -> int | None:
        """How many there should be, once the throw has landed."""
        if self._awaited.dice is None or self._awaited.may_keep:
            return self._awaited.dice
        thrown = self._throw.dice if self._throw else []
        old = [k for k in self._lying.known if k.role is not Role.MISCOUNTED and k not in thrown]
        return self._awaited.dice + sum(known.is_lying for known in old)

    def _is_over(self, throw: Throw, hands: Hands, now: float) -> bool:
        rolling = any(not hands.hold(track.die) for track in self._loose)
        if rolling and now - self._moved_at < REST_IF_ONE_MAY_SPIN:
            return False
        if any(now - known.still_since < _rest_needed(known) for known in throw.dice):
            return False
        if throw.whole and throw.certain:
            return True
        rested = now - max(known.still_since for known in throw.dice)
        if now - self._lying.landings.stirred_at < min(REST, rested - REST / 2):
            return rested >= REST_IF_ONE_MAY_SPIN
        if throw.whole or any(known.has_left_its_place for known in throw.dice):
            return True
        if self._more_may_come(throw, hands):
            return rested >= REST_IF_MORE_MAY_COME
        return self._awaited.dice is None or rested >= REST_IF_SHORT

    def _more_may_come(self, throw: Throw, hands: Hands) -> bool:
        gone = sum(not known.is_lying for known in self._lying.known)
        may_be_hidden = self._awaited.dice is not None or gone > len(throw.dice)
        one_rolls_on = self._tracker.just_lost > sum(k.is_missing for k in self._lying.known)
        busy = self._lying.landings.anything_moves or bool(hands.covers.any())
        return one_rolls_on or (busy and may_be_hidden)

    def _answer(
        self, tracks: list[Track], hands: Hands, now: float, waited: float
    ) -> Reading | None:
        picture_is_still = self._looks_owed < -1
        rested = all(track.has_rested for track in tracks) and not self._lying.landings.die_moves
        expected = tracks and self._awaited.dice in (None, len(tracks))
        sure = all(track.die.sure for track in tracks)
        settled = rested and (picture_is_still or bool(expected and sure))
        if not settled and waited < PATIENCE:
            return None
        self._asked_at = None
        self._usual.start_afresh(hands.picture)  # The player says that this is the table.
        dice = self._lying.start_afresh(tracks, hands, now)
        unscored = [known for known in dice if known.role is not Role.SCORED]
        dice = unscored if self._fits(unscored) else dice
        # A stray tap must not quietly give one player's dice to the next.
        return self._report(Throw(dice, certain=settled and dice == unscored), hands)

    def _fits(self, dice: list[KnownDie]) -> bool:
        most = self._awaited.dice or 0
        return (1 if self._awaited.may_keep else max(most, 1)) <= len(dice) <= most

    def _report(self, throw: Throw, hands: Hands) -> Reading:
        role = Role.SCORED if self._fits(throw.dice) else Role.MISCOUNTED
        role = Role.SPARE if self._awaited.dice is None else role
        self._lying.record(throw.dice, role, hands, may_keep=self._awaited.may_keep)
        self._throw = self._unsettled_at = None
        dice = [known.die for known in throw.dice]
        # Where any number of dice will do, only an empty view shows that there are no more.
        hidden = self._awaited.may_keep and not throw.whole and hands.are_in_view
        certain = throw.certain and not (hidden or self._die_left_out)
        return Reading(
            faces_of(dice),
            certain and all(die.sure for die in dice),
            kept=faces_of(k.die for k in kept(self._lying.known, throw.dice, self._awaited)),
        )

    def _unsettled(self, now: float) -> Unsettled | None:
        if not self._loose:
            if now - self._loose_at > DICE_GONE_AFTER:
                self._unsettled_at = None
            return None
        self._loose_at = now
        self._unsettled_at = self._unsettled_at or now + UNSETTLED_AFTER
        if now < self._unsettled_at:
            return None
        self._unsettled_at = math.inf
        return Unsettled()


def _rest_needed(known: KnownDie) -> float:
    """A die that spins fast can seem to lie still, but it cannot be read."""
    if known.die.sure or known.has_left_its_place:
        return 0
    return REST_IF_UNSURE if known.legible and not known.fleeting else REST_IF_BLURRED
