"""Plays seeded games of a guest, as `tablebox check` does, to find its first slip.

Many games go through the rules alone, with undo, sitting out and a replay. A few of them then go
through the whole box: every screen, the page, the events and the voice.
"""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from random import Random

import msgspec
from msgspec.structs import replace

from firmware_host.daemon.announce.calls import call_for
from firmware_host.daemon.announce.feed import EventFeed
from firmware_host.daemon.launch import Launch
from firmware_host.daemon.snapshot import Snapshot
from firmware_host.drawing.sheet import PAPERS
from firmware_host.errors import BadInput
from firmware_host.games.door.entry import Entry
from firmware_host.games.door.odds import GameOdds, idle_reply
from firmware_host.games.door.paper import GamePaper
from firmware_host.games.guests.expectations import Unfit
from firmware_host.games.guests.loading import Guest
from firmware_host.printing.rules_card import rules_card
from firmware_host.rules.answers import (
    Answer,
    Asked,
    CameBack,
    Drawn,
    Joined,
    SatOut,
    legal_replies,
)
from firmware_host.rules.prompts import Decision
from firmware_host.rules.seats import fill_names
from firmware_host.settings.schema import Settings
from firmware_host.simulator.bench import MockHardware
from firmware_host.simulator.virtual import VirtualBox
from firmware_host.table.gestures import SPIKE
from firmware_host.table.inputs import NewGame, Touched
from firmware_host.table.match.fingerprint import fingerprint
from firmware_host.table.match.match import Match, seat_asked
from firmware_host.table.match.record import Move, Setup
from firmware_host.table.scene import Pages
from firmware_host.web.big_screen import game_parts

MOST_GAMES, MOST_MOVES = 40, 8000  # through the rules alone
LONGEST_GAME = 3000  # moves
MOVES_SHOWN = 25  # at each end of a game that goes through the box
TWICE = (
    "the same moves gave another game. Use no randomness, clock or global variable, "
    "and change no list in place"
)


def try_out(guest: Guest, settings: Settings) -> Iterator[str]:
    """Gives any warnings, and raises the GameFault of the first slip."""
    if guest.fault:
        raise guest.fault
    for entry in (entry for entry in guest.entries if entry.is_offered(settings)):
        try:
            matches = list(_matches(entry, settings))
            ended = [match for match in matches if match.is_over]
            for match in {len(it.setup.players): it for it in reversed(ended or matches)}.values():
                _show(entry, settings, match)
            game, paper = matches[0].game, entry.part(GamePaper)
            rules_card(PAPERS["a4"], game, paper)
            paper.sheets(PAPERS["a4"], game)
            for match in ended:
                entry.part(GameOdds).tallies(match.game, 0)
        except Exception as error:
            raise guest.guard.fault(error, entry.rules.advance) from None
        if any(_asks_the_absent(match) for match in matches):
            yield f"{entry.rules.title} asks someone who sits out. Use self.seats.after(seat)."
        if not ended:
            yield f"No game of {entry.rules.title} ended within {LONGEST_GAME} moves."


def _asks_the_absent(match: Match) -> bool:
    return any(seat_asked(step.after) in step.after.seats.sitting_out for step in match.recent)


def _matches(entry: Entry, settings: Settings) -> Iterator[Match]:
    rules, moves = entry.rules, 0
    sizes = (
        min(max(rules.min_players, 3), rules.max_players),
        rules.min_players,
        rules.max_players,
    )
    for seed in range(MOST_GAMES):
        if moves < MOST_MOVES or seed < len(sizes):
            options = msgspec.to_builtins(entry.options(settings))
            names = fill_names((), sizes[seed % len(sizes)])
            match = Match(rules, Setup(rules.kind, names, options, str(seed)))
            _play(entry, match, Random(seed))
            moves += match.steps_taken
            yield match


def _play(entry: Entry, match: Match, luck: Random) -> None:
    while not match.is_over and match.steps_taken < LONGEST_GAME:
        before, marks = match.game, fingerprint(match.game)
        match.play(_answer(entry, match, luck))
        if fingerprint(before) != marks:
            raise Unfit(TWICE)
        if luck.random() < 3 / (match.steps_taken + 10):  # since an undo replays the whole game
            with _replaying():
                match.undo()
            if fingerprint(match.game) != marks:
                raise Unfit(TWICE)
    saved = msgspec.json.decode(msgspec.json.encode(match.log.shortest()), type=list[Move])
    with _replaying():
        again = Match(match.rules, match.setup, saved)
    if (fingerprint(again.game), again.summary()) != (fingerprint(match.game), match.summary()):
        raise Unfit(TWICE)


@contextmanager
def _replaying() -> Iterator[None]:
    """These moves were all legal the first time."""
    try:
        yield
    except BadInput:
        raise Unfit(TWICE) from None


def _answer(entry: Entry, match: Match, luck: Random) -> Answer:
    game, prompt, player = match.game, match.game.prompt(), entry.player()
    others: list[Answer] = [*map(SatOut, game.may_sit_out), *map(Asked, game.extras())]
    others += [CameBack(seat) for seat in sorted(game.seats.sitting_out)] * 3
    others += [Joined(fill_names(game.seats.names, len(game.seats) + 1)[-1])] * game.has_room
    if others and luck.random() < 0.03:
        return luck.choice(others)
    if not isinstance(prompt, Decision):
        return idle_reply(prompt, luck)
    if player and luck.random() < 0.3:
        return luck.choice([player.easy, player.best])(game)
    return luck.choice(legal_replies(prompt))


def _show(entry: Entry, settings: Settings, played: Match) -> None:
    """The beginning and the end of a game that has been played."""
    game, settings = (
        NewGame(entry.rules.name, played.setup.players),
        replace(settings, family=False),
    )
    alone = replace(settings, guests=tuple(it for it in settings.guests if not it.fault))
    virtual = VirtualBox(Launch(settings=alone, open_hardware=MockHardware, new_game=game, seed=1))
    with closing(virtual.box) as box:
        EventFeed(box)
        box.watchers.append(_tell)
        answers = [answer for answer in played.log.answers if not isinstance(answer, Drawn)]
        _look(virtual, is_thorough=True)
        for number, answer in enumerate(answers, 1):
            if (match := box.table.referee.match) is None or match.is_over:
                break
            if MOVES_SHOWN < number < len(answers) - MOVES_SHOWN:
                match.play(answer)
            else:
                box.table.referee.answer(answer)
                _look(virtual, is_thorough=number in (1, MOVES_SHOWN, len(answers)))


def _tell(snapshot: Snapshot) -> None:
    msgspec.json.encode([call_for(snapshot), game_parts(snapshot), snapshot.status()])


def _look(virtual: VirtualBox, *, is_thorough: bool) -> None:
    """At the move as it unfolds, at each choice, and perhaps at what the menu shows."""
    steps: list[Callable[[], None]] = [virtual.box.step, virtual.rest, lambda: virtual.wait(4)]
    for step in steps:
        step()
        _raise_any(virtual)
    view = virtual.box.snapshot.view
    if view.awaiting == "roll":  # the dice tumble while the button is down
        virtual.press()
        virtual.wait(SPIKE / 2)  # so that it is no tap
        virtual.release()
        virtual.wait(0.1)
    for _ in view.choices.options[: 20 if is_thorough else 1] if view.choices else ():
        virtual.tap()
    for page in ("scores", "how_to_play", "hint") if is_thorough else ():
        _raise_any(virtual)
        if view.choices:
            virtual.ask(Touched("menu", virtual.box.snapshot.view.scene))
        else:
            virtual.hold()
        _raise_any(virtual)
        if page in virtual.box.snapshot.status()["choice_ids"]:
            virtual.ask(Touched(page, virtual.box.snapshot.view.scene))
        while isinstance(virtual.box.table.stage.scene, Pages):
            _raise_any(virtual)
            virtual.tap()
        virtual.box.table.stage.carry_on()
        virtual.wait(1)
    _raise_any(virtual)


def _raise_any(virtual: VirtualBox) -> None:
    for fault in virtual.box.faults:
        raise fault
