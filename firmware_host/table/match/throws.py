"""What a throw of real dice says, besides its faces: "roll again", and which dice were kept."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from firmware_host.errors import BadInput
from firmware_host.language import tr
from firmware_host.rules.answers import (
    Chose,
    Kept,
    Reply,
    legal_replies,
    miscount,
    what_may_be_kept,
)
from firmware_host.rules.game import Game
from firmware_host.rules.news import TurnPassed
from firmware_host.rules.prompts import ROLL_AGAIN, Choose, Faces, Keep, Roll
from firmware_host.table.match.match import seat_asked


class Way(Struct, frozen=True):
    """From the prompt to a roll in the same turn."""

    replies: tuple[Reply, ...]
    dice: int
    kept: Faces = ()


def is_same_turn(before: Game, after: Game) -> bool:
    return seat_asked(after) == seat_asked(before) and not after.latest(TurnPassed)


def ways_to_roll(game: Game, *, may_keep: bool = True) -> Iterator[Way]:
    match prompt := game.prompt():
        case Roll(dice=dice):
            yield Way((), dice)
        case Choose(labels=labels):
            for reply in (Chose(id) for id in labels if id.split(" ")[0] == ROLL_AGAIN):
                after = game.apply(reply)
                if isinstance(roll := after.prompt(), Roll) and is_same_turn(game, after):
                    yield Way((reply,), roll.dice)
        case Keep() if may_keep:
            for kept in legal_replies(prompt):
                assert isinstance(kept, Kept)
                after = game.apply(kept)
                for way in ways_to_roll(after, may_keep=False) if is_same_turn(game, after) else ():
                    yield Way((kept, *way.replies), way.dice, prompt.faces_at(kept.dice))


def ways_for(game: Game, thrown: int, lying: Faces = ()) -> list[Way]:
    """Those that fit so many dice thrown, with these still lying. Raises BadInput if none does."""
    prompt, ways = game.prompt(), list(ways_to_roll(game))
    fitting = [way for way in ways if way.dice == thrown]
    if isinstance(prompt, Keep):
        fitting = [way for way in fitting if Counter(lying) <= Counter((*way.kept, *prompt.held))]
        if not fitting and (prompt.legal is not None or prompt.at_least):
            raise BadInput(what_may_be_kept(prompt))
        if not fitting and ways and thrown <= max(way.dice for way in ways):
            raise BadInput(tr("Those are not the dice that were thrown."))
    if not fitting:
        raise BadInput(miscount(thrown, max((way.dice for way in ways), default=0)))
    return fitting


def dice_in_play(game: Game) -> tuple[int | None, bool]:
    """The most dice that a throw could have now, and whether it may have fewer."""
    prompt, counts = game.prompt(), {way.dice for way in ways_to_roll(game)}
    if counts and isinstance(prompt, Keep):
        return max(*counts, len(prompt.faces) + len(prompt.held)), True
    return max(counts, default=None), len(counts) > 1
