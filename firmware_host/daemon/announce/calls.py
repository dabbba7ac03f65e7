"""What a voice should be saying at one instant, on the box or in a browser."""

import re
from collections.abc import Iterator

from msgspec import Struct

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.games.door.announcements import GameAnnouncements, asks_anew, seats_up, task
from firmware_host.language import language
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Card, Choose, Keep, Pick, Roll
from firmware_host.table.match.happenings import Step

# To one synthesiser or another, these open SSML, phoneme codes or embedded commands.
MARKUP = re.compile(r"[<>\[\]\x00-\x1f\x7f-\x9f]")


class Call(Struct, frozen=True):
    """It is said once, and dropped as soon as another call, or none, takes its place."""

    moment: str  # tells apart two calls in the same words
    words: str
    language: str


def call_for(snapshot: Snapshot) -> Call | None:
    game, entry, showing = snapshot.game, snapshot.entry, snapshot.showing
    if game is None or entry is None or showing is None or snapshot.unfolding:
        return None
    news = game.news if showing.is_news else ()
    step = snapshot.recent[-1] if showing.is_news and snapshot.recent else None
    sentences = [entry.part(GameAnnouncements).called(happened, game) for happened in news]
    if step is None or _needs_asking(step):
        sentences += _asking(game)
    words = " ".join(_finished(sentence) for sentence in sentences if sentence)
    return Call(str(showing.steps_taken), words, language())


def _needs_asking(step: Step) -> bool:
    """Within a turn, a player needs no telling to go on with their dice."""
    if seats_up(step.before) != seats_up(step.after):
        return True
    return asks_anew(step) and not isinstance(step.after.prompt(), Roll | Choose | Keep)


def _asking(game: Game) -> Iterator[str]:
    prompt = game.prompt()
    yield prompt.text if isinstance(prompt, Card) else task(game)
    if isinstance(prompt, Pick):
        yield prompt.question


def _finished(sentence: str) -> str:
    """A full stop makes a voice pause."""
    plain = " ".join(MARKUP.sub(" ", sentence).split())
    return plain if plain.endswith((".", "!", "?", "…")) else f"{plain}."
