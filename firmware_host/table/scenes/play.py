"""The scenes of a game in play, one for each kind of prompt."""

from functools import cached_property
from math import inf

from msgspec.structs import replace

from firmware_host.language import tr
from firmware_host.rules.answers import Read, Timed
from firmware_host.rules.game import Record
from firmware_host.rules.prompts import Card, Choose, Coin, Keep, Over, Pick, Roll, Spin, Timer
from firmware_host.table.champions import new_records
from firmware_host.table.match.record import Reminder
from firmware_host.table.match.referee import Referee
from firmware_host.table.match.reveal import Outputs
from firmware_host.table.scene import Action, Scene
from firmware_host.table.scenes import real_dice, reminders
from firmware_host.table.scenes.box_turn import BoxTurn
from firmware_host.table.scenes.in_play import LOCK_OUT, InPlay
from firmware_host.table.scenes.keeping import Keeping
from firmware_host.table.scenes.questions import Choosing
from firmware_host.table.stage import Stage
from firmware_host.table.view import Awaiting, Captions, Clock, Picture

READING_TIME = 3.0  # for a result, before a reminder covers it


class Rolling(InPlay):
    awaiting: Awaiting = "roll"

    def __init__(self, stage: Stage, referee: Referee, open_menu: Action, roll: Roll) -> None:
        super().__init__(stage, referee, open_menu)
        self._roll = roll
        self._reminder: Reminder = min(reminders.KINDS, key=self.match.due)
        due = referee.when(self.match.due(self._reminder))
        self._remind_at = max(due, self.reveal.ends + READING_TIME, stage.now)
        if due <= stage.now:
            # A quick table would otherwise roll past the reminder for ever.
            self.deaf_until = self._remind_at

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        if pressed_at is not None and not self.stage.reader_working:
            return replace(self.play(now), tumbling=now - pressed_at)
        return super().picture(now, pressed_at)

    def own_captions(self) -> Captions:
        return Captions(tr("read") if self.stage.reader_working else tr("roll"), tr("menu"))

    def tap(self, now: float) -> None:
        if self.stage.reader_working:
            real_dice.read_now(self.stage, self.referee, self._roll.dice)
        else:
            self.referee.answer_by_luck()

    def deadline(self, pressed: bool) -> float:
        return inf if pressed else self._remind_at

    def expire(self, now: float) -> None:
        self.stage.open(reminders.scene_for(self.stage, self.referee, self.match, self._reminder))


class Flipping(InPlay):
    awaiting: Awaiting = "coin"

    def own_captions(self) -> Captions:
        return Captions(tr("flip"), tr("menu"))

    def tap(self, now: float) -> None:
        self.referee.answer_by_luck()


class Spinning(Flipping):
    awaiting: Awaiting = "spin"

    def own_captions(self) -> Captions:
        return Captions(tr("spin"), tr("menu"))


class ReadingCard(InPlay):
    def own_captions(self) -> Captions:
        return Captions(tr("go on"), tr("menu"))

    def tap(self, now: float) -> None:
        self.referee.answer(Read())


class Timing(InPlay):
    """Only the clock's end is saved, so after a restart or the menu it starts again."""

    awaiting: Awaiting = "timer"

    def __init__(self, stage: Stage, referee: Referee, open_menu: Action, timer: Timer) -> None:
        super().__init__(stage, referee, open_menu)
        self._timer = timer
        self._started: float | None = None
        self._pressed_at: float | None = None
        self._pressed_before: float | None = None

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        if self._started is None:
            return self.play(now)
        clock = Clock(now - self._started, self._pressed_at is not None)
        return replace(self.play(now), clock=clock)

    def outputs(self, now: float) -> Outputs:
        # The buzzer is optional, so the LED says when to begin and when to stop.
        return replace(self.reveal.outputs(now), led=self._started is not None, blinking=False)

    def own_captions(self) -> Captions:
        if self._started is None:
            return Captions(tr("start"), tr("menu"))
        may_stop = self._timer.may_stop and not self._pressed_at
        return Captions(tr("stop") if may_stop else tr("wait"), tr("menu"))

    def press(self, now: float) -> None:
        super().press(now)
        self._pressed_before = self._pressed_at
        # The lock-out keeps a double tap on "start" from using up the one try.
        if self._started is None or now < self._started + LOCK_OUT:
            return
        if self._timer.may_stop and self._pressed_at is None:
            self._pressed_at = round(now - self._started, 3)
            if self._timer.is_hit(self._pressed_at):
                self.expire(now)

    def cancel(self) -> None:
        self._pressed_at = self._pressed_before

    def tap(self, now: float) -> None:
        if self._started is None:
            self._started, self.quiet_needed = now, 0.0

    def deadline(self, pressed: bool) -> float:
        return inf if self._started is None else self._started + self._timer.ends

    def expire(self, now: float) -> None:
        self.referee.answer(Timed(self._pressed_at))


class Won(InPlay):
    """A tap only opens the offer, so that one press too many cannot sweep the winner away."""

    awaiting: Awaiting = "over"

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        return replace(self.play(now), new_records=self._new_records)

    @cached_property
    def _new_records(self) -> tuple[Record, ...]:
        """Not known until the win has been saved, which is before the first picture."""
        return new_records(self.match, self.referee.past.records_to_beat(self.match))

    def own_captions(self) -> Captions:
        return Captions(tr("again?"), tr("menu"))

    def tap(self, now: float) -> None:
        self.open_menu()


def scene_for(stage: Stage, referee: Referee, open_menu: Action) -> Scene:
    assert referee.match is not None
    if referee.match.is_the_boxs_turn:
        return BoxTurn(stage, referee, open_menu)
    match prompt := referee.match.game.prompt():
        case Roll():
            return Rolling(stage, referee, open_menu, prompt)
        case Pick() | Choose():
            return Choosing(stage, referee, open_menu, prompt)
        case Keep():
            return Keeping(stage, referee, open_menu, prompt)
        case Timer():
            return Timing(stage, referee, open_menu, prompt)
    simple = {Coin: Flipping, Spin: Spinning, Card: ReadingCard, Over: Won}
    return simple[type(prompt)](stage, referee, open_menu)
