"""What all the scenes of a game share: showing the last answer, and guarding against slips.

A press belongs to the player it was meant for. So when play passes on, the button must first
rest, and a press that was meant to stop the clock does nothing but say that it came too late.
"""

from math import inf

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.rules.answers import Timed
from firmware_host.table.inputs import DiceNews, Garbled, Reading
from firmware_host.table.match.match import seat_asked
from firmware_host.table.match.referee import Referee
from firmware_host.table.match.reveal import seat_up
from firmware_host.table.match.throws import ways_to_roll
from firmware_host.table.scene import HOLD_FOR_MENU, Action, Scene
from firmware_host.table.scenes import real_dice
from firmware_host.table.stage import Stage
from firmware_host.table.view import Captions, Needle, Page, Picture, Play

LOCK_OUT = 0.3  # after a result
QUIET = 0.15  # between one player's own taps, so that chatter counts once
REST = 1.0
LATE_PRESSES = 3.0  # after a clock has stopped
AFTER_A_THROW = 1.0  # in which a reader's chatter is not worth covering the result for


class InPlay(Scene):
    shows_play = True
    hold_seconds = HOLD_FOR_MENU
    always_heeds_hold = True  # just after a slip is when people reach for Undo
    quiet_needed = QUIET
    hint_time = inf  # at most

    def __init__(self, stage: Stage, referee: Referee, open_menu: Action) -> None:
        assert referee.match is not None and referee.reveal is not None
        self.stage, self.referee, self.open_menu = stage, referee, open_menu
        self.match, self.reveal = referee.match, referee.reveal
        step = self.reveal.step
        # A tap that was meant to hurry the box must not play the next person's move.
        was_the_boxs = step is not None and seat_asked(step.before) in step.before.seats.boxes
        self.deaf_until = self.reveal.ends + (REST if was_the_boxs else LOCK_OUT)
        self._hint: Picture | None = None
        self._hint_until = -inf
        before = stage.scene  # whose guard already knows whether play has passed, and would tell
        self._captions_before = (
            before.own_captions() if isinstance(before, InPlay) else before.captions(stage.now)
        )
        was_timed = isinstance(self.reveal.answer, Timed)
        self._late_until = self.reveal.began + LATE_PRESSES if was_timed else -inf
        self._too_late_until = self._refused_at = -inf

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        return self._hint if self._hint and now < self._hint_until else self.play(now)

    def play(self, now: float) -> Play:
        reveal, age = self.reveal, now - self.reveal.began
        return Play(
            reveal.game,
            reveal.step.before if reveal.step else reveal.game,
            reveal.answer,
            age,
            reveal.lands,
            reveal.seconds,
            needle=self._needle(age),
            choices=self.choices(),
        )

    def captions(self, now: float) -> Captions:
        if now < self._too_late_until:
            return Captions(tr("too late"), tr("menu"), refusing=True)
        if now < self.reveal.ends:  # the new captions would give the result away
            return self._captions_before
        is_down = self._refused_at >= (self.stage.gestures.pressed_at or inf)
        if now < self._guarded_until() or (is_down and self.referee.play_has_passed):
            return Captions(tr("wait…"), tr("menu"), refusing=self._refused_at > -inf)
        return self.own_captions()

    def own_captions(self) -> Captions:
        raise NotImplementedError

    def listens_at(self) -> float:
        quiet_at = self.stage.gestures.released_at + self.quiet_needed
        return max(self.deaf_until, quiet_at, self._guarded_until())

    def changes_at(self, now: float) -> float:
        times = (self._guarded_until(), self._too_late_until, self._hint_until)
        return min((at for at in times if at > now), default=inf)

    def drop_guard(self) -> bool:
        was_guarded = self.stage.now < self._guarded_until()
        self.referee.play_has_passed, self._late_until = False, -inf
        return was_guarded

    def press(self, now: float) -> None:
        self.drop_guard()
        self._too_late_until = -inf
        if self.choices():
            self._hint_until = -inf

    def hear(self, news: DiceNews) -> bool:
        game, now = self.match.game, self.stage.now
        if not (ways := list(ways_to_roll(game))):
            return False
        name, dice = game.seats.names[seat_up(game)], max(way.dice for way in ways)
        if isinstance(news, Reading):
            try:
                real_dice.take(self.stage, self.referee, news, self.ticked_faces())
            except BadInput as refusal:
                self._hint = Page(name, "\n".join([str(refusal), tr("Throw again")]))
                self._hint_until = now + self.hint_time
        elif not isinstance(news, Garbled) or now >= self.reveal.ends + AFTER_A_THROW:
            self._hint, lasts = real_dice.hint(news, name, dice)
            self._hint_until = now + min(lasts, self.hint_time)
        return not isinstance(news, Garbled)

    def ticked_faces(self) -> tuple[int, ...] | None:
        """Of the dice that have been ticked to keep."""
        return None

    def refuse(self, now: float) -> None:
        self._refused_at = now
        if now < self._late_until:
            self._too_late_until = max(self._late_until, now + REST)
            self.referee.play_has_passed = True

    def hold(self, now: float) -> None:
        self.open_menu()

    def _guarded_until(self) -> float:
        rested_at = self.stage.gestures.released_at + REST
        return max(self._late_until, rested_at if self.referee.play_has_passed else -inf)

    def _needle(self, age: float) -> Needle | None:
        if self.reveal.sweep is None:
            return None
        angle, seats, dial = self.reveal.angle(age), self.reveal.game.seats, self.stage.dial
        nearest = min(seats.playing, key=lambda seat: abs(dial.angle(seat, len(seats)) - angle))
        return Needle(angle / self.reveal.sweep.high, nearest)
