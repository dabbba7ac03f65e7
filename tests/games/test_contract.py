"""What every game gets from the box, whether it ships with it or is one file."""

import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.web.big_screen import game_parts
from tests.rig import HOARD, PIG

PLAYERS = ["Ann", "Ben", "Cat"]
GAMES = {
    "spot": ("spot", "[spot]\nrounds = 1"),
    "oddshot": ("oddshot", ""),
    "own board": ("oddshot", "[oddshot]\nown_board = true"),
    "pig": ("pig", f"{PIG}[pig]\ngoal = 15"),
    "hoard": ("hoard", HOARD),
}


class Table:
    def __init__(self, rig, folder, name, config):
        self.name, self.folder, self._rig = name, folder, rig
        self._how = {"config": config, "state": folder / "state"}
        self.box = rig(name, PLAYERS, **self._how)

    def restart(self):
        self.box = self._rig(**self._how)
        self.box.choose("Resume")

    def move(self):
        """One move, however many presses it takes."""
        box, before = self.box, self.box.game
        if "Done" in box.status["choices"]:
            box.choose(box.status["choices"][1], "Done")
        elif "Bank" in box.status["choices"] and before.at_stake > 6:
            box.choose("Bank")
        while box.game is before:
            box.play_on()

    def finish(self):
        if "winner" in self.box.game.extras():
            self.box.menu("We have a winner", "Ben")
        while self.box.status["awaiting"] != "over":
            self.move()

    def run(self, *arguments):
        result = CliRunner().invoke(main, [*arguments, "--config", str(self.folder / "box.toml")])
        assert result.exit_code == 0, result.output
        return result.stdout


@pytest.fixture(params=GAMES)
def table(request, rig, tmp_path):
    return Table(rig, tmp_path, *GAMES[request.param])


def test_it_is_played_to_a_winner_who_is_in_the_history(table):
    table.finish()
    winners = table.box.status["winners"]
    assert winners and all(name in table.box.screen for name in winners)
    past = json.loads(table.run("history", "--json", "--state", str(table.folder / "state")))
    assert [(game["game"], game["winners"]) for game in past["games"]] == [(table.name, winners)]
    assert [row["name"] for row in past["wins"] if row["wins"]] == winners


def test_every_move_can_be_undone(table):
    games = []
    for _ in range(8):
        games.append(table.box.game)
        table.move()
    for game in reversed(games):
        table.box.menu("Undo")
        assert table.box.game == game


def test_a_restart_returns_to_the_same_prompt(table):
    for _ in range(8):
        table.move()
        before = table.box.status
        table.restart()
        for key in ("game", "awaiting", "turn", "players", "choices", "last_roll"):
            assert table.box.status[key] == before[key]


def test_whoever_sits_out_is_never_asked_until_they_are_back(table):
    def asked(moves):
        turns = set()
        while moves and table.box.status["turn"]:
            turns.add(table.box.status["turn"])
            table.move()
            moves -= 1
        return turns

    away = table.box.status["turn"]
    table.box.menu("Sit out", away)
    assert away not in asked(4)
    table.box.menu("Come back", away)
    assert away in asked(40)


def test_the_page_tells_of_every_state(table):
    def watch(snapshot):
        parts = game_parts(snapshot)
        assert [row["name"] for row in parts["scores"]["rows"]] == PLAYERS
        assert any(name in parts["turn"]["words"] for name in PLAYERS)
        assert parts["news"]
        seen.append(json.dumps(parts))

    seen = []
    table.box.box.watchers.append(watch)
    for _ in range(12):
        if table.box.status["turn"]:
            table.move()
    assert len(set(seen)) > 6


def test_it_has_a_rules_card(table):
    table.run("print", "--out", str(table.folder / "kit"))
    card = ElementTree.parse(table.folder / f"kit/rules-{table.name}.svg").getroot()
    words, game = " ".join(card.itertext()), table.box.game
    assert game.title in words
    assert game.how_to_play()[0] in words
    assert f"For {game.min_players} to {game.max_players}" in words


def test_it_has_odds(table):
    options = [] if table.name == "spot" else ["--games", "5", "--seed", "1"]
    options += ["--board", "classic"] * (table.box.game.kind == "own_board")
    odds = json.loads(table.run("odds", "--game", table.name, "--json", *options))
    assert odds["game"] == table.name
    assert odds["mean"] > 0 if table.name == "spot" else odds["turns"]["median"] > 0
    assert "edian" in table.run("odds", "--game", table.name, *options)
