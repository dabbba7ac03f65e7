"""Players and Champions, with only the button."""

import json
import subprocess
import sys
from subprocess import PIPE

import pytest

from firmware_host.errors import BadInput
from firmware_host.language import languages, tr
from firmware_host.table.effects import KeepPlayers
from firmware_host.table.inputs import NewGame, Resume
from firmware_host.table.roster import Person, Roster
from tests.rig import Hands

THREE = 'players = ["Ann", "Ben", "Cat"]\n'
ONE_ROUND = "[spot]\nrounds = 1\n"


class Process(Hands):
    """A real tablebox process, worked by tap and hold lines alone."""

    def __init__(self, state, seed):
        command = f"-m firmware_host sim --script - --json --seed {seed} --state".split()
        self._process = subprocess.Popen([sys.executable, *command, state], stdin=PIPE, stdout=PIPE)
        self.status = json.loads(self._process.stdout.readline())

    def tap(self):
        self._send(b"tap\n")

    def hold(self):
        self._send(b"hold\n")

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def _send(self, line):
        self._process.stdin.write(line)
        self._process.stdin.flush()
        self.status = json.loads(self._process.stdout.readline())


def test_a_family_sets_the_box_up_plays_twice_and_finds_its_champion(tmp_path):
    def after_a_kill():
        box.kill()
        return Process(tmp_path, seed=next(seeds))

    seeds = iter(range(1, 9))
    box = Process(tmp_path, seed=0)
    for name in ("Lily", "Max", "Mum"):
        box.choose("Players", "Add a name")
        box.spell(name)
        box = after_a_kill()
    box.choose("Set up the box", "Settings", "Rounds", "1")
    wins = dict.fromkeys(["Lily", "Max", "Mum"], 0)
    for _game in range(2):
        box = after_a_kill()
        box.choose("Around the Spot")
        assert box.status["selected"] == "3 players"
        box.hold()
        for _ in range(5):
            box.tap()
        box = after_a_kill()
        box.choose("Resume")
        assert list(box.column("name")) == list(wins)
        box.play_to_the_end(most_presses=16)
        for name in box.status["winners"]:
            wins[name] += 1
    box = after_a_kill()
    assert box.status["selected"] == "See the last result"
    box.choose("Champions")
    for title in ("Tonight", "Wins"):
        assert box.screen.startswith(title)
        assert all(f"{name} {count}" in box.screen for name, count in wins.items())
        assert wins[box.status["screen"][1].split()[0]] == max(wins.values())
        box.tap()
    assert "Highest total" in box.screen
    box.kill()


@pytest.mark.parametrize("name", ["Zzzzz", "Emily"])
def test_a_five_letter_name_takes_under_a_minute(rig, name):
    box = rig()
    box.choose("Players", "Add a name")
    presses = {"tap": 0, "hold": 0}
    for gesture in presses:
        real = getattr(box, gesture)
        setattr(
            box, gesture, lambda g=gesture, real=real: (presses.update({g: presses[g] + 1}), real())
        )
    box.spell(name)
    assert name in box.status["choices"]
    assert 0.6 * presses["tap"] + 1.5 * presses["hold"] < 60  # seconds, for an unhurried hand


def test_those_ticked_are_those_who_play(rig):
    box = rig(config=THREE)
    box.choose("Players", "Ann")
    assert (box.status["selected"], "[ ] Ann" in box.screen) == ("Ann", True)
    box.choose("Done", "Around the Spot")
    box.hold()
    assert list(box.column("name")) == ["Ben", "Cat"]


def test_names_are_renamed_moved_and_removed(rig):
    box = rig(config=THREE)
    box.choose("Players", "Change a name", "Ben", "Rename", "Delete")
    box.spell("a")
    box.choose("Change a name", "Cat", "Move", "1")
    box.choose("Change a name", "Ann", "Remove")
    assert box.status["choices"] == ["Done", "Cat", "Bea", "Add a name", "Change a name"]


def test_a_name_that_is_known_is_refused_and_not_lost(rig):
    box = rig(config=THREE)
    box.choose("Players", "Add a name")
    box.spell("Ann")
    assert "already knows Ann" in box.screen
    box.tap()
    box.spell("a")
    assert "Anna" in box.status["choices"]


def test_a_thirteenth_is_known_but_cannot_be_ticked(rig):
    box = rig(config=f"players = {list('ABCDEFGHIJKL')}")
    box.choose("Players", "Add a name")
    box.spell("M")
    box.choose("M")
    assert "Up to 12 can play" in box.screen


def test_editing_the_files_players_wins_and_forgets_nobody(rig, tmp_path):
    box = rig(config=THREE, state=tmp_path / "state")
    box.choose("Players", "Add a name")
    box.spell("Di")
    roster = rig(config='players = ["Eve", "ben"]', state=tmp_path / "state").config.roster
    assert (roster.playing, roster.names[2:]) == (("Eve", "ben"), ("Ann", "Cat", "Di"))


def test_names_from_the_page_are_remembered_and_checked(rig, tmp_path):
    box = rig(state=tmp_path / "state")
    box.post(NewGame("spot", ("Zoë", "Player 2", "Max"), by_a_person=True))
    with pytest.raises(BadInput, match="Up to 12 can play"):
        box.ask(KeepPlayers(Roster(tuple(map(Person, "ABCDEFGHIJKLM")))))
    assert rig(state=tmp_path / "state").config.names == ("Zoë", "Max")


@pytest.mark.parametrize("game", ["spot", "oddshot"])
def test_join_asks_who(rig, game):
    box = rig(game, "Ann,Dan", config=THREE + ONE_ROUND)
    box.menu("Join")
    assert box.status["choices"] == ["Ben", "Cat", "Player 3", "Add a name", "Back"]
    box.choose("Cat")
    box.menu("Join", "Add a name")
    box.spell("Ed")
    asked = set()
    while box.status["turn"]:
        asked.add(box.status["turn"])
        box.play_on()
    assert (asked, box.config.roster.names[-1]) == ({"Ann", "Dan", "Cat", "Ed"}, "Ed")


@pytest.mark.parametrize("code", languages())
def test_the_winners_screen_tells_of_a_new_record_only_when_it_is_one(rig, tmp_path, code):
    told = []
    for roll in ("333", "331", "555", "555"):
        box = rig("spot", config=f'language = "{code}"\n{ONE_ROUND}', state=tmp_path / "state")
        box.dice("666", "111", *[roll] * 3, *["246"] * 3)
        told.append(tr("New record!") in box.screen)
    assert told == [False, False, True, False]


def test_champions_lists_no_sips_and_no_hidden_game(rig, tmp_path):
    rig("oddshot", state=tmp_path / "state").play_to_the_end()
    box = rig(state=tmp_path / "state")
    box.choose("Champions")
    while box.status["awaiting"] == "next":
        assert "sip" not in box.screen.lower() and "Ann" in box.screen
        box.tap()
    box = rig(config="family = true", state=tmp_path / "state")
    box.choose("Champions")
    assert "No game has been won yet" in box.screen


@pytest.mark.parametrize("by_page", [False, True])
def test_replacing_a_game_can_be_undone_even_after_a_restart(rig, tmp_path, by_page):
    box = rig("spot", state=tmp_path / "state")
    box.tap()
    game = box.game
    rig("spot", "Cat,Dan", state=tmp_path / "state")
    box = rig(state=tmp_path / "state")
    box.choose("Resume")
    box.post(Resume(box.box.snapshot.put_down)) if by_page else box.menu("Undo")
    box = rig(state=tmp_path / "state")
    box.choose("Resume")
    assert box.game == game


def test_the_round_can_be_finished_at_any_time(rig):
    box = rig("oddshot")
    box.hold()
    assert box.status["choices"][-3:] == ["Finish this round", "End game", "Off"]
    box.choose("Finish this round")
    box.play_to_the_end(most_presses=8)
    assert box.status["winners"]
