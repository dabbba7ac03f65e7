"""Keeps account of every die on the table: which lie still, which went, and which came."""

from msgspec.structs import replace

from firmware_host.readers.camera.following.arrivals import judge
from firmware_host.readers.camera.following.hands import Hands
from firmware_host.readers.camera.following.known import (
    JOGGED,
    Arrival,
    KnownDie,
    Role,
    Whereabouts,
)
from firmware_host.readers.camera.following.landings import JUST_NOW, Landing, Landings
from firmware_host.readers.camera.following.motion import Thumbnail
from firmware_host.readers.camera.following.tracking import Track
from firmware_host.readers.camera.networks import Location

# In seconds.
HAND_LEAVES = 1  # After it has moved a die.
CARRIED_OFF = 2  # No slide keeps a die out of sight for so long.
MEMORY = 120  # Of a die that has left its place.


class LyingDice:
    def __init__(self) -> None:
        self.known: list[KnownDie] = []
        self.loose: list[Track] = []  # In view, but neither known nor at rest.
        self.landings = Landings()
        self._table: Thumbnail | None = None  # At the last reading, or when there first was light.

    def places(self, picture: Thumbnail) -> list[Location]:
        return [k.last.location_in(picture) for k in self.known if k.where is not Whereabouts.AWAY]

    def look(self, tracks: list[Track], hands: Hands, now: float) -> None:
        if hands.picture.is_dark:
            return
        if self._table is None:
            self.start_afresh(tracks, hands, now)
        self.loose = self._recognise(tracks, hands, now)
        found = [track.die.location for track in tracks]
        self.landings.watch(hands, found + self.places(hands.picture), now)
        self.landings.note(self.loose, strangers=self._follow_missing(hands, now))
        self._note_departures(hands, now)
        self._admit(hands, now)

    def start_afresh(self, tracks: list[Track], hands: Hands, now: float) -> list[KnownDie]:
        """These are all the dice there are. Those that were known keep their roles."""
        roles = [self._known_as(track, hands.picture) for track in tracks]
        self.known = [
            _newly_known(track, hands, now, known.role if known else Role.SPARE)
            for track, known in zip(tracks, roles, strict=True)
        ]
        self._table, self.landings.of, self.loose = hands.picture, {}, []
        return self.known

    def record(self, thrown: list[KnownDie], role: Role, hands: Hands, *, may_keep: bool) -> None:
        """These have been reported. Dice that are kept out of view may yet be put back."""
        for known in thrown:
            known.role = role
        gone = [
            known
            for known in self.known
            if not (known.is_lying or known in thrown)
            if known.has_left_its_place or not hands.screen(known.die.location, known.table)
        ]
        self.known = [known for known in self.known if known not in gone]
        in_play = [known for known in gone if known.role is Role.SCORED]
        if may_keep and len(in_play) > len(thrown):
            self.known += [replace(known, where=Whereabouts.AWAY) for known in in_play]
        for known in self.known:
            known.arrival = None
        self._table = hands.picture

    def give_up_doubts(self) -> None:
        """Dice that made no whole throw will be no part of the next roll."""
        for known in self.known:
            if known.role is Role.MISCOUNTED:
                known.role = Role.SPARE
            if known.arrival is not Arrival.THROWN:
                known.arrival = None

    def _known_as(self, track: Track, picture: Thumbnail) -> KnownDie | None:
        return next((known for known in self.known if known.is_still(track.die, picture)), None)

    def _recognise(self, tracks: list[Track], hands: Hands, now: float) -> list[Track]:
        """Bring the known dice up to date, and give the others."""
        loose, unseen = [], list(self.known)
        for track in tracks:
            if known := self._known_as(track, hands.picture):
                known.see(track, hands, now)
                unseen = [other for other in unseen if other is not known]
            elif not self._was_overlooked(track, hands.picture):
                loose.append(track)
            elif track.die.sure:
                self.known.append(_newly_known(track, hands, now))
        plain = [track.die.location for track in tracks if track.die.sure]
        for known in unseen:
            known.miss(hands, plain, now)
        return loose

    def _was_overlooked(self, track: Track, picture: Thumbnail) -> bool:
        assert self._table
        die = track.die
        if track in self.landings.of or any(
            known.die.location.distance(die.location) < JOGGED
            or (known.is_missing and known.die.face == die.face)
            for known in self.known
        ):
            return False
        return picture.looks_as_in(self._table, die.location)

    def _follow_missing(self, hands: Hands, now: float) -> list[Track]:
        """Keep up with old dice that slide in full view. Gives the loose dice that are not."""
        missing, strangers = [known for known in self.known if known.is_missing], []
        for track in self.loose:
            same = [known for known in missing if known.die.face == track.die.face]
            if not same:
                strangers.append(track)
                continue
            known = max(same, key=lambda known: known.seen_at)
            missing.remove(known)
            if now - known.seen_at < JUST_NOW and not hands.hold(track.die):
                known.seen_at = known.shifted_at = now
        return strangers

    def _note_departures(self, hands: Hands, now: float) -> None:
        self.known = [k for k in self.known if not k.has_left_its_place or now - k.seen_at < MEMORY]
        for known in self.known:
            if known.where is Whereabouts.SHIFTED:
                # It is not written off while a die in view may be it.
                in_view = any(track.die.face == known.die.face for track in self.loose)
                long_gone = now - known.shifted_at > CARRIED_OFF
                unsettled = self.loose or self.landings.die_moves
                nowhere = not (unsettled or hands.may_hide_a_die or hands.unread_die)
                if nowhere or (long_gone and not in_view):
                    known.where = Whereabouts.AWAY

    def _admit(self, hands: Hands, now: float) -> None:
        """Dice that have come to rest, or were about to when a hand came, become known."""
        for track, landing in list(self.landings.of.items()):
            new = _newly_known(track, hands, now)
            if track not in self.loose:
                if self._was_snatched(track, landing, hands):
                    self._welcome(new.snatched(), *self._judge(track, landing))
                del self.landings.of[track]
            elif track.has_rested and not hands.hold(track.die):
                arrival, was = self._judge(track, landing)
                # The die that it seems to be may still lie under the hand.
                is_covered = was and not (was.has_left_its_place or was.struck)
                hasty = is_covered and arrival is not Arrival.EITHER
                if not hasty or track.still_for > HAND_LEAVES:
                    self._welcome(new, arrival, was)
                    self.loose.remove(track)
                    del self.landings.of[track]

    def _was_snatched(self, track: Track, landing: Landing, hands: Hands) -> bool:
        one_of_a_throw = any(known.arrival is Arrival.THROWN for known in self.known)
        landed = track.die.sure and (one_of_a_throw or track.still_for > 0)
        was_free = not (landing.uncovered or self.landings.hands_before.hold(track.die))
        return landed and was_free and hands.are_in_view and hands.are_over(track.die.location)

    def _judge(self, track: Track, landing: Landing) -> tuple[Arrival, KnownDie | None]:
        others = {other.die.face for other in self.loose} - {track.die.face}
        old = [k for k in self.known if not k.is_lying and k.die.face not in others]
        return judge(track.die, landing, old)

    def _welcome(self, new: KnownDie, arrival: Arrival, was: KnownDie | None) -> None:
        new.arrival = arrival
        self.known.append(new)
        if was is None:
            return
        new.role = was.role
        if was.arrival not in (None, Arrival.MOVED):  # Its throw is yet to be reported.
            turned_by_hand = new.arrival is Arrival.TURNED and not was.struck
            new.arrival = new.arrival if turned_by_hand else was.arrival
            self.known.remove(was)
        elif new.arrival is Arrival.MOVED or was.has_left_its_place:
            # It is remembered, in case the verdict was wrong and it turns up where it lay.
            was.where, was.role, was.arrival, was.struck = Whereabouts.AWAY, Role.SPARE, None, False


def _newly_known(track: Track, hands: Hands, now: float, role: Role = Role.SPARE) -> KnownDie:
    return KnownDie(
        track.as_voted, hands.usual, now, now - track.still_for, role, legible=track.is_legible
    )
