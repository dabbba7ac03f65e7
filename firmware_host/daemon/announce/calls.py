"""What a voice should be saying at one instant, on the box or in a browser."""

import re
import unicodedata
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from firmware_host.daemon.snapshot import Snapshot
from firmware_host.games.door.announcements import GameAnnouncements, asks_anew, seats_up, task
from firmware_host.language import language, tr
from firmware_host.rules.game import Game
from firmware_host.rules.prompts import Card, Choose, Keep, Pick, Roll
from firmware_host.table.match.happenings import Step

# To one synthesiser or another, these open SSML, phoneme codes or embedded commands.
MARKUP = re.compile(r"[<>\[\]\x00-\x1f\x7f-\x9f]")
SPOKEN_SCRIPTS = {"LATIN", "MODIFIER", "HANGUL", "GEORGIAN", "DEVANAGARI"}
TOO_MANY_MARKS = "[\u1e00-\u1effơư]"  # as in Nguyễn, which it can say without them


class Call(Struct, frozen=True):
    """It is said once, and dropped as soon as another call, or none, takes its place."""

    moment: str  # tells apart two calls in the same words
    words: str
    language: str
    speed: int  # percent, as is the volume
    volume: int


def call(moment: str, words: str, snapshot: Snapshot) -> Call:
    voice = snapshot.settings.voice
    return Call(moment, words, language(), voice.speed, voice.volume)


def call_for(snapshot: Snapshot) -> Call | None:
    game, entry, showing = snapshot.game, snapshot.entry, snapshot.showing
    if game is None or entry is None or showing is None or snapshot.unfolding:
        return None
    names = (_spoken(name, seat) for seat, name in enumerate(game.seats.names))
    game = replace(game, seats=replace(game.seats, names=tuple(names)))
    news = game.news if showing.is_news else ()
    step = snapshot.recent[-1] if showing.is_news and snapshot.recent else None
    sentences = [entry.part(GameAnnouncements).called(happened, game) for happened in news]
    if step is None or _needs_asking(step):
        sentences += _asking(game)
    words = " ".join(_finished(sentence) for sentence in sentences if sentence)
    return call(str(showing.steps_taken), words, snapshot)


def _spoken(name: str, seat: int) -> str:
    """Or their seat, if espeak-ng would only describe the name letter by letter."""
    scripts = {
        unicodedata.name(letter, "").partition(" ")[0] for letter in name if letter.isalpha()
    }
    if not scripts <= SPOKEN_SCRIPTS:
        return tr("Seat {number}", number=seat + 1)
    return re.sub(TOO_MANY_MARKS, lambda it: unicodedata.normalize("NFD", it[0])[0], name)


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
