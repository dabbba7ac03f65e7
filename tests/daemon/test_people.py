"""Wins, records and games belong to a person, whatever they are called."""

import json
import shutil
from collections import Counter
from pathlib import Path
from tempfile import mkdtemp

import pytest
from click.testing import CliRunner
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from firmware_host.cli import main
from firmware_host.errors import BadInput
from firmware_host.rules.names import name_key
from firmware_host.rules.seats import split_names
from firmware_host.table.effects import KeepPlayers
from firmware_host.table.inputs import NewGame
from firmware_host.table.roster import MOST_KNOWN, Person, Roster
from tests.rig import Rig, launch_for

ONE_ROUND = "[spot]\nrounds = 1\n"
FIRST_SEAT_WINS = ("665", "112", "135", *["246"] * 5)


def history(state):
    return json.loads(CliRunner().invoke(main, ["history", "--state", state, "--json"]).stdout)


def wins(state):
    return {row["name"]: (row["wins"], row["played"]) for row in history(state)["wins"]}


def win(box, *names):
    box.ask(NewGame("spot", names, by_a_person=True))
    box.dice(*FIRST_SEAT_WINS)
    box.menu("New game")


def rename(box, old, new):
    box.choose("Players", "Change a name", old, "Rename")
    box.type(new)


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def box(rig, state):
    return rig(config=ONE_ROUND, state=state)


def test_a_rename_reaches_wins_records_history_and_the_game_in_hand(rig, box, state):
    win(box, "Marai", "Ben")
    box.ask(NewGame("oddshot", ("Ben", "Marai")))
    box.tap()
    box.menu("End game")
    rename(box, "Marai", "Maria")
    box.choose("Done", "Undo")
    assert list(box.column("name")) == ["Ben", "Maria"]
    box = rig(config=ONE_ROUND, state=state)
    win(box, "Maria", "Ben")
    assert wins(state) == {"Maria": (2, 2), "Ben": (0, 2)}
    assert "Marai" not in json.dumps(history(state))
    box.choose("Champions")
    assert "Maria 2" in box.screen


def test_a_name_that_was_given_up_is_someone_new(box, state):
    win(box, "Sam", "Ben")
    rename(box, "Sam", "Samuel")
    box.choose("Done")
    win(box, "Ben", "Sam")
    assert wins(state) == {"Samuel": (1, 1), "Ben": (1, 2), "Sam": (0, 1)}


@pytest.mark.parametrize("is_listed", [True, False])
def test_a_known_name_asks_whether_they_are_one_person(box, state, is_listed):
    win(box, "Bob", "Ann")
    win(box, "Robert", "Ann")
    if not is_listed:
        box.choose("Players", "Change a name", "Bob", "Remove", "Done")
    rename(box, "Robert", "bob")
    assert box.status["choice_ids"] == ["no", "yes"]
    box.pick("no")
    assert wins(state)["Robert"] == (1, 1)
    box.type("Bob")
    box.pick("yes")
    assert (wins(state)["Bob"], box.config.roster.names) == ((2, 2), ("Bob", "Ann"))


def test_two_seats_that_turn_out_to_be_one_person_play_on_and_count_once(rig, state):
    box = rig("spot", "Ann,Anne", config=ONE_ROUND, state=state)
    box.dice(*FIRST_SEAT_WINS[:3])
    box.menu("Rename", "Anne")
    box.type("Ann")
    box.pick("yes")
    assert list(box.column("name")) == ["Ann", "Ann 2"]
    box.dice(*FIRST_SEAT_WINS[3:])
    assert wins(state) == {"Ann": (1, 1)}


def test_a_latecomer_can_be_renamed_and_their_old_name_can_join(rig, state):
    box = rig("spot", config=ONE_ROUND, state=state)
    for _ in range(2):
        box.menu("Join", "Add a name")
        box.type("Cy")
        if len(box.status["players"]) == 3:
            box.menu("Rename", "Cy")
            box.type("Cyril")
    box = rig(state=state)
    box.pick("resume")
    assert list(box.column("name")) == ["Ann", "Ben", "Cyril", "Cy"]


@pytest.mark.parametrize(
    "spellings",
    [
        ["O'Hara", "O’hara", "oʼHARA", "O´Hara", "O`Hara", "O' Hara"],
        ["Mary Zoë", "mary  Zoe\u0308", " MARY\u00a0ZOË ", "Ｍary\u3000Zoë"],
        ["Anne-Sophie Weiß", "Anne – Sophie WEISS"],
    ],
)
def test_spellings_that_are_one_person(box, state, spellings):
    for spelling in spellings:
        win(box, spelling, "Ben")
    assert [*wins(state).values()] == [(len(spellings),) * 2, (0, len(spellings))]
    with pytest.raises(BadInput, match="Two players are called"):
        box.ask(NewGame("spot", tuple(spellings[:2])))


@pytest.mark.parametrize("pair", [("Dan A", "Dana"), ("Zoe", "Zoë"), ("Ann", "Anne")])
def test_spellings_that_are_two_people(pair):
    assert name_key(pair[0]) != name_key(pair[1])


@pytest.mark.parametrize("name", ["O'Day", "McKay", "Ann-Lee", "Ja'far"])
def test_the_button_finds_the_capitals(box, name):
    box.choose("Players", "Add a name")
    box.spell(name)
    assert box.config.names == (name,)


def test_the_button_can_change_the_case_of_any_letter(box):
    box.choose("Players", "Add a name")
    box.pick("ABCDE", "D", "ABCDE", "E", "UVWXYZ", "V", "case", "FGHIJ", "I", "done")
    assert box.config.names == ("DeVi",)


@pytest.mark.parametrize("nobody", ["Player 1", "player 7", "Spieler 1", "Jugador 2"])
def test_a_seat_with_no_name_has_no_wins_and_no_record(box, state, nobody):
    box.ask(NewGame("spot", (nobody, "Ben")))
    box.dice("665", "112", "555", "555", "555", "124", "246", "246")
    past = history(state)
    assert (past["games"][0]["winners"], wins(state)) == ([nobody], {"Ben": (0, 1)})
    assert {(record["holder"], record["value"]) for record in past["records"]} == {("Ben", 1)}


def test_a_seat_with_no_name_can_be_given_one_for_this_game_alone(rig, box, state):
    win(box, "Player 1", "Ben")
    box.ask(NewGame("spot", ("Player 1", "Ben")))
    box.dice(*FIRST_SEAT_WINS[:3])
    box.menu("Rename", "Player 1", "Add a name")
    with pytest.raises(BadInput, match="Two players"):
        box.type("ben")
    box.type("Ann")
    box = rig(state=state)
    box.pick("resume")
    box.dice(*FIRST_SEAT_WINS[3:])
    assert wins(state) == {"Ann": (1, 1), "Ben": (0, 2)}


def test_past_the_limit_a_start_is_refused_and_nobody_is_forgotten(box):
    known = Roster(tuple(Person(f"Guest {n}", False) for n in range(MOST_KNOWN - 1)))
    box.ask(KeepPlayers(known))
    box.ask(NewGame("spot", ("Ann", "Ben"), by_a_person=True))
    assert (box.game, box.config.roster) == (None, known)
    assert f"up to {MOST_KNOWN} names" in box.screen
    box.ask(NewGame("spot", ("Ann", "Guest 3"), by_a_person=True))
    assert len(box.config.roster.people) == MOST_KNOWN


def test_a_comma_never_makes_two_players_unasked():
    with pytest.raises(BadInput, match="comma"):
        Roster().adding("Smith, Jo")
    with pytest.raises(BadInput, match="comma"):
        split_names('"Smith, Jo", Ben')
    assert split_names("Ben, smith,Jo, Cy", known=["Smith, Jo"]) == ("Ben", "Smith, Jo", "Cy")


def test_a_rename_outlives_an_edit_of_the_files_other_names(rig, state):
    rename(rig(config='players = ["Marai", "Ben"]', state=state), "Marai", "Maria")
    box = rig(config='players = ["Marai", "Ben", "Cy"]', state=state)
    assert box.config.roster.names == ("Maria", "Ben", "Cy")


NAMES = st.sampled_from(["Ann", "ann", "Ben", "O'Day", "o’day", "Cy", "Di"])


class Model:
    """A game, with each seat's person as an object that a rename changes."""

    def __init__(self, people):
        self.people, self.rolls = people, 0

    @property
    def is_won(self):
        return self.rolls == len(FIRST_SEAT_WINS)


class Household(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.box = Path(mkdtemp()), None
        self.people = []  # each a list of one name
        self.games = []  # the one at the table last
        self.restart()

    def person(self, name):
        if name.startswith("Player"):
            return None
        if not (known := [it for it in self.people if name_key(it[0]) == name_key(name)]):
            self.people.append(known := [name])
            return known
        return known[0]

    def to_the_table(self, game):
        self.games.remove(game)
        self.games.append(game)

    def to_the_first_menu(self):
        self.restart(resume=False)

    @rule()
    def restart(self, resume=True):
        if self.box:
            self.box.close()
        self.box = Rig(launch_for(self.folder, config=ONE_ROUND, state=self.folder))
        if resume and self.games:
            self.box.hold()

    @rule(first=NAMES | st.just("Player 1"), second=NAMES)
    def start(self, first, second):
        if name_key(first) == name_key(second):
            return
        self.box.ask(NewGame("spot", (first, second), by_a_person=True))
        if self.games and self.games[-1].rolls and not self.games[-1].is_won:
            self.box.pick("new_game")
        self.games.append(Model([self.person(first), self.person(second)]))

    @precondition(lambda self: self.games)
    @rule(rolls=st.sampled_from([1, 2, 8, 8]))
    def play(self, rolls):
        for faces in FIRST_SEAT_WINS[self.games[-1].rolls :][:rolls]:
            self.box.dice(faces)
            self.games[-1].rolls += 1

    @precondition(lambda self: self.games)
    @rule()
    def undo(self):
        last = next((game for game in reversed(self.games) if game.rolls), None)
        self.box.hold()
        if last is None or (last.is_won and last is not self.games[-1]):
            assert "undo" not in self.box.status["choice_ids"]
            self.box.pick("resume")
            return
        self.box.pick("undo")
        last.rolls -= last is self.games[-1]
        self.to_the_table(last)

    @rule(place=st.integers(0, 9))
    def take_up(self, place):
        unfinished = [game for game in reversed(self.games) if game.rolls and not game.is_won]
        if unfinished and unfinished != self.games[-1:]:
            self.to_the_first_menu()
            self.box.pick("unfinished")
            assert len(self.box.status["choices"]) == len(unfinished[:10]) + 1
            self.box.pick(f"unfinished {place % len(unfinished) + 1}")
            self.to_the_table(unfinished[place % len(unfinished)])

    @precondition(lambda self: self.box.config.roster.people)
    @rule(place=st.integers(0, 9), new=NAMES | st.none(), agrees=st.booleans())
    def rename_or_remove(self, place, new, agrees):
        names = self.box.config.roster.names
        old = names[place % len(names)]
        self.to_the_first_menu()
        self.box.pick("players", "change", f"person {place % len(names) + 1}")
        self.box.pick("rename" if new else "remove")
        if new:
            self.box.type(new)
            others = [it for it in self.people if name_key(it[0]) == name_key(new) != name_key(old)]
            assert ("yes" in self.box.status["choice_ids"]) == bool(others)
            if others and agrees:
                self.box.pick("yes")
            for person in self.people if agrees or not others else ():
                if name_key(person[0]) in (name_key(old), name_key(new)):
                    person[0] = new
        self.restart()

    @invariant()
    def agrees_with_the_model(self):
        won, played = Counter(), Counter()
        for game in (game for game in self.games if game.is_won):
            played.update({name_key(person[0]) for person in game.people if person})
            won.update(name_key(person[0]) for person in game.people[:1] if person)
        past = history(self.folder)
        counted = {name_key(row["name"]): (row["wins"], row["played"]) for row in past["wins"]}
        assert counted == {key: (won[key], played[key]) for key in played}
        seated = [
            [name_key(it[0]) if it else "player 1" for it in game.people] for game in self.games
        ]
        assert [list(map(name_key, game["players"])) for game in past["games"]] == seated
        if self.games:
            match = self.box.box.table.referee.match
            assert (match.steps_taken, match.id) == (self.games[-1].rolls, past["games"][-1]["id"])
            assert name_key(match.game.seats.names[0]) == seated[-1][0]

    def teardown(self):
        self.box.close()
        shutil.rmtree(self.folder)


TestHousehold = Household.TestCase
TestHousehold.settings = settings(max_examples=15, stateful_step_count=30)
