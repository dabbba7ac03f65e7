"""Journals to test with, played without a box."""

import sqlite3
from contextlib import closing, contextmanager

from firmware_host.journal.history import read_history
from firmware_host.journal.journal import Journal
from firmware_host.rules.answers import Rolled
from firmware_host.rules.around_the_spot import AroundTheSpot
from firmware_host.table.champions import champions_of
from firmware_host.table.match.match import Match
from firmware_host.table.match.record import Setup
from firmware_host.table.roster import Roster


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
        resumed = {match.setup.kind: match for match in journal.open(rules)}
        journal.catch_up()
        yield journal, resumed


def begin(journal, players="Ann,Ben", kind=SPOT, rounds=1):
    setup = Setup(kind, tuple(players.split(",")), {"rounds": rounds}, "seed")
    match = Match(RULES[kind], setup, id=journal.new_id())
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
    summaries = (game.summary for game in read_history(state).standings)
    return ["".join(it.seats[seat].name for seat in it.winners) for it in summaries]


def champions(journal, kinds=RULES):
    return champions_of(journal.played(kinds), Roster())


def sql(state, statement):
    with closing(sqlite3.connect(state / "journal.db")) as database, database:
        return database.execute(statement).fetchall()
