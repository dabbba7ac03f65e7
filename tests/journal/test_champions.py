"""Wins, tonight's tally, the records to beat, and taking the previous game back."""

import time

import pytest

from firmware_host.journal import rescue
from firmware_host.table.champions import Wins, new_records
from tests.journal.games import (
    RULES,
    SPOT,
    Twin,
    begin,
    champions,
    finish,
    opened,
    roll,
    sql,
    told,
    win,
    winners,
)
from tests.journal.test_faults import full

HOUR = 3600


@pytest.fixture(params=["with a folder", "with none"])
def state(request, tmp_path):
    return tmp_path if request.param == "with a folder" else None


def tonight(journal):
    return {row.name: row.wins for row in champions(journal).tonight if row.wins}


def test_wins_count_finished_games_and_ignore_case(state):
    with opened(state) as (journal, _):
        win(journal, "ANN,Ben")
        win(journal, "Ben,ann")
        begin(journal, "Ann,Cat")
        win(journal, "Ann,Cat")
        win(journal, "Dan,Ann", Twin.kind)
        assert champions(journal, [SPOT]).wins == (
            Wins("Ann", "spot", 2, 3),
            Wins("Ben", "spot", 1, 2),
            Wins("Cat", "spot", 0, 1),
        )
        assert tonight(journal) == {"Ann": 2, "Ben": 1, "Dan": 1}


def test_games_that_the_disk_has_refused_count_once(tmp_path):
    with opened(tmp_path) as (journal, _):
        win(journal)
        match = begin(journal)
        with full(tmp_path):
            finish(journal, match)
            win(journal)
            win(journal)
            while_full = journal.is_saving, tonight(journal)
        assert while_full == (False, {"Ann": 4})
        assert (tonight(journal), journal.is_saving) == ({"Ann": 4}, True)


def test_a_record_must_be_beaten_and_an_undone_one_does_not_stand(state):
    with opened(state) as (journal, _):
        broken = []
        for first_roll in ("324", "324", "124", "524"):
            match = win(journal, first_roll=first_roll)
            broken.append(len(new_records(match, journal.records_to_beat(match))))
        assert broken == [0, 0, 0, 2]
        match.undo()
        journal.save(match)
        assert journal.records_to_beat(win(journal)) == {"total": 2, "best_turn": 2}
        assert {best.value for best in champions(journal).records} == {2}


def test_neither_starting_nor_the_records_to_beat_read_past_games(tmp_path, monkeypatch):
    with opened(tmp_path) as (journal, _):
        journal.records_to_beat(win(journal, first_roll="524"))
        win(journal)
    monkeypatch.delattr(rescue, "survey")
    with opened(tmp_path) as (journal, _):
        assert journal.records_to_beat(win(journal))["total"] == 4


@pytest.mark.parametrize(("hours", "tally"), [(0, 2), (5, 2), (-500_000, 2), (7, 1)])
def test_a_restart_keeps_the_tally_unless_it_took_hours(tmp_path, monkeypatch, hours, tally):
    with opened(tmp_path) as (journal, _):
        win(journal)
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + hours * HOUR)
    with opened(tmp_path) as (journal, resumed):
        journal.save(resumed[SPOT])  # looking at the old win again does not make it tonight's
        win(journal)
        assert tonight(journal) == {"Ann": tally}


def test_while_the_box_runs_only_the_steady_clock_ends_an_evening(state, monkeypatch):
    now = 0
    with opened(state, clock=lambda: now) as (journal, _):
        win(journal)
        monkeypatch.setattr(time, "time", lambda: 4e9)
        win(journal)
        assert tonight(journal) == {"Ann": 2}
        now += 7 * HOUR
        assert tonight(journal) == {}
        win(journal, "Ben,Ann")
        assert tonight(journal) == {"Ben": 1}


def test_off_ends_the_evening_whatever_the_clock_says(tmp_path):
    with opened(tmp_path) as (journal, _):
        win(journal)
        journal.end_evening()
    with opened(tmp_path) as (journal, _):
        assert (tonight(journal), champions(journal).wins[0].wins) == ({}, 1)


def test_the_previous_game_can_be_taken_back_and_counts_once(state):
    with opened(state) as (journal, _):
        first = roll(journal, begin(journal), "665")
        begin(journal, "Cat,Dan")
        assert [game.id for game in journal.lately(RULES)] == [first.id]
        roll(journal, journal.take_up(first.id, RULES), "112", "124", *["246"] * 5)
        win(journal, "Eve,Fay")
        assert tonight(journal) == {"Ann": 1, "Eve": 1}


def test_a_game_taken_back_after_a_restart_is_the_one_in_hand_from_then_on(tmp_path):
    with opened(tmp_path) as (journal, _):
        first = roll(journal, begin(journal), "665", "112", "124")
        begin(journal, "Cat,Dan")
        begin(journal, kind=Twin.kind)
    with opened(tmp_path) as (journal, resumed):
        journal.save(journal.take_up(first.id, RULES))
    with opened(tmp_path) as (journal, resumed):
        assert (list(resumed), told(journal)) == ([Twin.kind, SPOT], [])
        assert resumed[SPOT].game == first.game
        assert resumed[SPOT].id == first.id
        roll(journal, resumed[SPOT], *["246"] * 5)
    assert winners(tmp_path) == ["", "", "Ann"]


def test_a_damaged_game_is_not_taken_back(tmp_path):
    with opened(tmp_path) as (journal, _):
        first = roll(journal, begin(journal), "124")
        begin(journal)
    sql(tmp_path, "DELETE FROM moves")
    with opened(tmp_path) as (journal, _):
        assert (journal.take_up(first.id, RULES), told(journal)) == (None, ["game_lost"])
