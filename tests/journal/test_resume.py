"""After a restart, the box is back at the exact prompt."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from msgspec import convert, json

from firmware_host.games.registry import OUR_TWO
from firmware_host.rules.answers import Drawn
from firmware_host.rules.seats import Seats
from firmware_host.table.match.record import Ended, Move, Reminded, Setup, Undone
from tests.rig import Rig, launch_for, write_board


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


def restarted(rig, state, **kwargs):
    box = rig(state=state, **kwargs)
    assert box.status["selected"] == "Resume"
    box.hold()
    return box


@pytest.mark.parametrize(
    "square", ["drink", "best_friends", "heads_or_tails", "spin", "most_likely", "chug"]
)
def test_resume_shows_the_same_prompt_pixel_for_pixel(rig, tmp_path, state, square):
    box = rig("oddshot", "Ann,Ben,Cat", state=state, config=write_board(tmp_path, "life", square))
    box.dice(2)
    status, pixels = box.status, box.pixels().tobytes()
    box = restarted(rig, state)
    assert (box.status, box.pixels().tobytes()) == (status, pixels)


def test_a_running_chug_starts_again(rig, tmp_path, state):
    box = rig("oddshot", state=state, config=write_board(tmp_path, "life", "chug"))
    box.dice(2)
    box.tap()
    box.wait(4)
    box = restarted(rig, state)
    assert (box.status["awaiting"], box.status["timer"], box.column("sips")["Ann"]) == (
        "timer",
        None,
        0,
    )


def test_a_win_is_resumed_and_an_ended_game_is_not(rig, state):
    rig("spot", state=state).play_to_the_end()
    box = rig(state=state)
    box.choose("See the last result")
    assert box.status["awaiting"] == "over"
    box.menu("Same again")
    box.menu("End game")
    assert "Resume" not in rig(state=state).status["choices"]


def test_resume_is_the_game_last_played_not_last_begun(rig, state):
    rig("spot", state=state).tap()
    rig("oddshot", state=state)
    rig(state=state).choose("Around the Spot", "Carry on")
    assert restarted(rig, state).status["game"] == "spot"


def test_editing_the_settings_or_board_cannot_change_a_game_under_way(rig, tmp_path, state):
    rig("oddshot", state=state, config=write_board(tmp_path, "life", "god"))
    box = restarted(rig, state, config=write_board(tmp_path, "life", "life") + 'forfeit = "points"')
    box.dice(2)
    assert "GOD Ann sips 2" in box.screen


def test_time_played_survives_a_restart(rig, tmp_path, state):
    box = rig("oddshot", state=state, config=write_board(tmp_path))
    box.wait(14 * 60)
    box.dice(2)
    box = restarted(rig, state)
    box.wait(6.1 * 60)
    assert "Water break" in box.screen


def test_format_1_opens_whole(rig, state):
    shutil.copytree(Path(__file__).parent / "format-1", state)
    box = restarted(rig, state)
    expected = json.decode((state / "expected.json").read_bytes())
    wanted = ("game", "awaiting", "turn", "last_roll", "players", "sitting_out")
    assert {key: box.status[key] for key in wanted} == expected["oddshot"]
    assert (box.box.snapshot.dial.start_pulse, box.box.snapshot.dial.end_pulse) == (2420, 600)
    box.play_to_the_end()
    box.menu("New game", "Around the Spot", "Carry on")
    assert {key: box.status[key] for key in wanted} == expected["spot"]
    box.tap()
    assert box.status["last_roll"] == expected["next_spot_roll"]
    assert not list(state.glob("*damaged*"))


def replay_journal(state):
    """The last game, by the plainest reading of its rows: a stack of states."""
    with closing(sqlite3.connect(f"file:{state}/journal.db?mode=ro", uri=True)) as database:
        row, setup = database.execute("SELECT id, setup FROM games ORDER BY id DESC").fetchone()
        query = "SELECT move FROM moves WHERE game = ? ORDER BY number"
        moves = [json.decode(move, type=Move) for (move,) in database.execute(query, (row,))]
    setup = json.decode(setup, type=Setup)
    rules = next(entry.rules for entry in OUR_TWO if entry.rules.kind == setup.kind)
    games = [rules.start(Seats(setup.players), convert(setup.options, rules.options_type))]
    for act in (move.act for move in moves):
        if isinstance(act, Undone):
            games.pop()
        elif isinstance(act, Drawn):
            games[-1] = games[-1].apply(act)
        elif not isinstance(act, Reminded | Ended):
            games.append(games[-1].apply(act))
    return games[-1]


class GameNight(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(["spot", "oddshot"]), seed=st.integers(0, 99))
    def begin(self, game, seed):
        self.folder = Path(mkdtemp())
        self.box = Rig(
            launch_for(self.folder, game, "Ann,Ben,Cat,Dan", seed=seed, state=self.folder)
        )

    @rule(presses=st.integers(1, 6))
    def play(self, presses):
        for _ in range(presses):
            self.box.play_on()

    @precondition(lambda self: self.box.status["awaiting"] == "roll")
    @rule(face=st.integers(1, 6))
    def throw(self, face):
        self.box.throw((face,) * self.box.status["dice"])

    @rule(
        entry=st.sampled_from(["Undo", "Undo", "Sit out", "Come back", "Join", "Fix last roll"]),
        taps=st.integers(0, 3),
    )
    def use_the_menu(self, entry, taps):
        box = self.box
        if box.status["awaiting"] != "menu":
            box.menu()
        box.choose(entry if entry in box.status["choices"] else box.status["selected"])
        for _ in range(taps if box.status["awaiting"] == "menu" else 0):
            box.tap()
        while box.status["awaiting"] == "menu":
            box.hold()

    @rule()
    def restart(self):
        before = self.box.game
        self.box.close()
        self.box = Rig(launch_for(self.folder, state=self.folder))
        self.box.choose("Resume")
        assert self.box.game == before

    @invariant()
    def equals_a_replay_of_the_journal(self):
        assert self.box.game == replay_journal(self.folder)

    def teardown(self):
        self.box.close()
        shutil.rmtree(self.folder)


TestGameNight = GameNight.TestCase
TestGameNight.settings = settings(max_examples=20, stateful_step_count=25)
