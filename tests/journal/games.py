"""Journals to test with, played without a box."""

import sqlite3
from contextlib import closing, contextmanager

from firmware_host.journal.history import read_history
from firmware_host.journal.journal import Journal
from firmware_host.rules.answers import Rolled
from firmware_host.rules.around_the_spot import AroundTheSpot
from firmware_host.table.match import Match
from firmware_host.table.record import Setup


class Twin(AroundTheSpot, frozen=True, kw_only=True):
    """A second kind of game."""

    kind = name = "twin"
    title = "Twin"


SPOT = AroundTheSpot.kind
RULES = {SPOT: AroundTheSpot, Twin.kind: Twin}


@contextmanager
def opened(state, rules=RULES, **kwargs):
    """The journal, and the games that it resumes by kind."""
    with closing(Journal(state, **kwargs)) as journal:
        yield journal, {match.setup.kind: match for match in journal.open(rules)}


def begin(journal, players="Ann,Ben", kind=SPOT, rounds=1):
    match = Match(RULES[kind], Setup(kind, tuple(players.split(",")), {"rounds": rounds}, "seed"))
    journal.save(match)
    return match


def roll(journal, match, *rolls):
    for faces in rolls:
        match.play(Rolled(tuple(map(int, faces)), real=True))
        journal.save(match)
    return match


def finish(journal, match, first_roll="124"):
    """The first of two players wins the roll-off, and only their first roll scores."""
    return roll(journal, match, "665", "112", first_roll, *["246"] * 5)


def win(journal, players="Ann,Ben", kind=SPOT, first_roll="124"):
    return finish(journal, begin(journal, players, kind), first_roll)


def told(journal):
    return [notice.id for notice in journal.take_notices()]


def winners(state):
    return ["".join(game.summary.winners) for game in read_history(state).standings]


def sql(state, statement):
    with closing(sqlite3.connect(state / "journal.db")) as database, database:
        return database.execute(statement).fetchall()
