"""Real dice at the table: sure and unsure readings, hints, and entering faces by hand."""

from collections.abc import Callable
from functools import partial
from math import inf

from firmware_host.language import tr
from firmware_host.rules.answers import FACES, Rolled, miscount, spaced
from firmware_host.rules.game import with_item
from firmware_host.table.effects import ReadDice
from firmware_host.table.inputs import Collected, DiceNews, Garbled, Reading, Unsettled
from firmware_host.table.match.referee import Referee
from firmware_host.table.match.throws import ways_for
from firmware_host.table.scene import Action, Choice, Menu, Scene, back
from firmware_host.table.stage import Stage
from firmware_host.table.view import Awaiting, Captions, DiceCheck, Page, Picture

LOOKING_TIME = 2.5
GLANCE = 0.3  # nobody has checked the dice sooner than this
HINT_TIME = 10.0
LONGEST_QUOTE = 20
EXAMPLE = "253614"

Faces = tuple[int, ...]


def take(stage: Stage, referee: Referee, reading: Reading, ticked: Faces | None = None) -> None:
    """Score a reading, or ask about it. Raises BadInput if no throw could now be so."""
    assert referee.match is not None
    ways = ways_for(referee.match.game, len(reading.faces), reading.kept)
    ways = [way for way in ways if way.kept == ticked] or ways

    def score(faces: Faces) -> None:
        throws = [partial(referee.answer, *way.replies, Rolled(faces, real=True)) for way in ways]
        if not throws[1:]:
            throws[0]()
            return
        entries = [
            Choice(f"keep {spaced(way.kept)}", spaced(way.kept), throw)
            for way, throw in zip(ways, throws, strict=True)
        ]
        stage.open(Menu(tr("Which dice were kept?"), [*entries, back(stage.carry_on)]))

    score(reading.faces) if reading.sure else stage.open(Unsure(stage, reading.faces, score))


def hint(
    news: Collected | Garbled | Unsettled, thrower: str, dice: int
) -> tuple[Picture | None, float]:
    """What to show in place of the game when a reader has no throw to give, and for how long."""
    match news:
        case Collected(faces):
            title = tr("{have} of {dice} dice", have=len(faces), dice=dice)
            return DiceCheck(title, (*faces, *[0] * dice)[:dice]) if faces else None, inf
        case Unsettled():
            return Page(thrower, tr("Let the dice lie still and in view, or tap.")), HINT_TIME
        case Garbled(line):
            shown = "".join(filter(str.isprintable, line))[:LONGEST_QUOTE]
            words = tr('The reader sent "{line}", not a throw like "{example}".')
            example = " ".join(EXAMPLE[:dice])
            return Page(thrower, words.format(line=shown, example=example)), HINT_TIME


def read_now(stage: Stage, referee: Referee, dice: int) -> None:
    stage.request(ReadDice())
    stage.open(Looking(stage, referee, dice))


class AwaitingThrow(Scene):
    """A scene in which the roll is still open, so a fresh throw is taken."""

    awaiting: Awaiting = "roll"

    def __init__(self, stage: Stage, referee: Referee, dice: int) -> None:
        self.stage, self.referee, self.dice = stage, referee, dice

    def hear(self, news: DiceNews) -> bool:
        if not isinstance(news, Reading):
            return False
        if len(news.faces) == self.dice:
            take(self.stage, self.referee, news)
        else:
            self.offer_other_ways(miscount(len(news.faces), self.dice))
        return True

    def offer_other_ways(self, trouble: str) -> None:
        self.stage.open(OtherWays(self.stage, self.referee, self.dice, trouble))

    def score(self, faces: Faces) -> None:
        self.referee.answer(Rolled(faces, real=True))


class Looking(AwaitingThrow):
    def picture(self, now: float, pressed_at: float | None) -> Picture:
        return DiceCheck(tr("Looking for dice…"), (0,) * self.dice)

    def captions(self, now: float) -> Captions:
        return Captions(tr("skip"), tr("back"))

    def tap(self, now: float) -> None:
        self.expire(now)

    def hold(self, now: float) -> None:
        self.stage.carry_on()

    def deadline(self, pressed: bool) -> float:
        return inf if pressed else self.stage.shown_at + LOOKING_TIME

    def expire(self, now: float) -> None:
        self.offer_other_ways(tr("No dice seen"))


class OtherWays(Menu, AwaitingThrow):
    def __init__(self, stage: Stage, referee: Referee, dice: int, title: str) -> None:
        AwaitingThrow.__init__(self, stage, referee, dice)
        entries = [
            Choice("again", tr("Throw again"), stage.carry_on),
            Choice("by_hand", tr("Enter by hand"), partial(enter, stage, (0,) * dice, self.score)),
            Choice("box_dice", tr("Box dice"), referee.answer_by_luck),
        ]
        Menu.__init__(self, title, entries)


class Unsure(Scene):
    awaiting: Awaiting = "roll"

    def __init__(self, stage: Stage, faces: Faces, score: Callable[[Faces], None]) -> None:
        self.stage, self._faces, self.score = stage, faces, score
        self.deaf_until = stage.now + GLANCE

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        return DiceCheck(tr("Is this right?"), self._faces)

    def captions(self, now: float) -> Captions:
        return Captions(tr("yes"), tr("fix"))

    def hear(self, news: DiceNews) -> bool:
        if isinstance(news, Garbled | Unsettled):
            return False
        self.stage.carry_on()
        return self.stage.scene.hear(news)

    def tap(self, now: float) -> None:
        self.score(self._faces)

    def hold(self, now: float) -> None:
        enter(self.stage, self._faces, self.score)


class DieEntry(Menu):
    """A list of one die's faces, drawn as the die itself."""

    def __init__(
        self, faces: Faces, die: int, entries: list[Choice], done: Callable[[Faces], None]
    ) -> None:
        title = tr("Die {number} of {dice}", number=die + 1, dice=len(faces))
        super().__init__(title, entries, max(faces[die] - 1, 0))
        self._faces, self._die, self._done = faces, die, done

    def picture(self, now: float, pressed_at: float | None) -> Picture:
        if self.selected >= len(FACES):
            return self.choices()
        faces = with_item(self._faces, self._die, FACES[self.selected])
        return DiceCheck(self.title, faces, editing=self._die)

    def hear(self, news: DiceNews) -> bool:
        """A hand reaching into the tray must not upset the entry, but typed dice finish it."""
        if isinstance(news, Reading) and news.typed and len(news.faces) == len(self._faces):
            self._done(news.faces)
            return True
        return False


def enter(stage: Stage, faces: Faces, done: Callable[[Faces], None], die: int = 0) -> None:
    """Ask for each die in turn, starting from the faces believed so far."""

    def go_to(next_die: int, faces: Faces) -> Action:
        if next_die < 0:
            return stage.carry_on
        if next_die == len(faces):
            return lambda: done(faces)
        return lambda: enter(stage, faces, done, next_die)

    entries = [
        Choice(f"face {face}", str(face), go_to(die + 1, with_item(faces, die, face)))
        for face in FACES
    ]
    stage.open(DieEntry(faces, die, [*entries, back(go_to(die - 1, faces))], done))
