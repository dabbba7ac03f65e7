"""The more games: presses a turn over the best play, and how long the box takes to decide."""

import subprocess
import sys
import time
from contextlib import closing
from random import Random

from firmware_host.games.door.odds import idle_reply
from firmware_host.games.registry import MORE_GAMES, game_named, load_settings
from firmware_host.rules.answers import Chose
from firmware_host.rules.news import TurnPassed
from firmware_host.rules.prompts import Choose, Decision, Over
from firmware_host.table.match.throws import is_same_turn
from tests.benchmarks.figures import Figure
from tests.rig import Rig, launch_for

MOST_PRESSES = {"yacht": 12, "ten_thousand": 8}
SLOWEST_DECISION = 50  # ms


class Thumb:
    """Plays the box's own best moves through the button's lists, and counts taps and holds."""

    def __init__(self, box):
        self.box, self.presses = box, 0
        self.table = box.box.table
        self.player = box.box.snapshot.entry.player()

    @property
    def game(self):
        return self.table.referee.match.game

    @property
    def ids(self):
        return [option.id for option in self.table.stage.scene.choices().options]

    def pick(self, id):
        scene, ids = self.table.stage.scene, self.ids
        self.presses += (ids.index(id) - scene.choices().selected) % len(ids) + 1
        scene.list.choose(id)

    def move(self):
        game, prompt = self.game, self.game.prompt()
        if not isinstance(prompt, Decision):
            self.presses += 1
            self.table.referee.answer_by_luck()
        elif isinstance(reply := self.player.best(game), Chose):
            self.pick(reply.choice)
        else:
            self.keep(game, prompt, reply)

    def keep(self, game, prompt, kept):
        after, faces = game.apply(kept), prompt.faces_at(kept.dice)
        is_asked = isinstance(after.prompt(), Choose) and is_same_turn(game, after)
        then = self.player.best(after).choice.removeprefix("roll") if is_asked else ""
        whole = [(tuple(sorted(move.keep)), move.then) for move in prompt.moves]
        if (faces, then) in whole:
            self.pick(self.ids[whole.index((faces, then))])
        elif faces == prompt.faces and "stop" in self.ids:
            self.pick("stop")
        else:
            for id in ("other", *(f"die {place + 1}" for place in kept.dice), "done"):
                self.pick(id)


def presses_a_turn(folder, name, games):
    presses = turns = 0
    for seed in range(games):
        with closing(Rig(launch_for(folder, name, "Ann", seed=seed))) as box:
            thumb = Thumb(box)
            while not isinstance(thumb.game.prompt(), Over):
                thumb.move()
                turns += bool(thumb.game.latest(TurnPassed))
            presses += thumb.presses
    return presses / turns


def slowest_decision(name):
    """In milliseconds, the very first of a fresh process among them."""
    settings = load_settings(None, [name])
    entry, luck, slowest = game_named(settings, name), Random(1), 0
    player = entry.player()
    for _ in range(10):
        game = entry.rules.start(entry.rules.seating(["Ann", "Ben"]), entry.options(settings))
        while not isinstance(prompt := game.prompt(), Over):
            began = time.perf_counter()
            reply = player.best(game) if isinstance(prompt, Decision) else idle_reply(prompt, luck)
            slowest = max(slowest, time.perf_counter() - began)
            game = game.apply(reply)
    return 1000 * slowest


def figures(folder):
    for name, most in MOST_PRESSES.items():
        presses = presses_a_turn(folder, name, 200)
        yield Figure(f"presses a turn, {MORE_GAMES[name]}", presses, "", most, f"at most {most}")
    for name, title in MORE_GAMES.items():
        program = f"from {__name__} import *; print(slowest_decision({name!r}))"
        slowest = float(subprocess.check_output([sys.executable, "-c", program]))
        yield Figure(
            f"slowest decision, {title}",
            slowest,
            "ms",
            SLOWEST_DECISION,
            f"under {SLOWEST_DECISION}",
        )
