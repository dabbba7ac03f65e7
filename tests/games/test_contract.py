"""What every game gets from the box: our two, the more games, a file, and a room from outside."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.daemon.announce.calls import call_for
from firmware_host.daemon.announce.feed import EventFeed
from firmware_host.games import spot
from firmware_host.rules.prompts import Decision
from firmware_host.web.big_screen import game_parts
from tests.rig import HOARD, PIG, Rig, launch_for

PLAYERS = ["Ann", "Ben", "Cat"]
GAMES = {
    "spot": ("spot", "[spot]\nrounds = 1"),
    "oddshot": ("oddshot", ""),
    "own board": ("oddshot", "[oddshot]\nown_board = true"),
    "pig": ("pig", f"{PIG}[pig]\ngoal = 15"),
    "hoard": ("hoard", HOARD),
    "our pig": ("pig", "[pig]\ngoal = 30"),
    "yacht": ("yacht", ""),
    "ten thousand": ("ten_thousand", "[ten_thousand]\ngoal = 3000"),
    "shut the box": ("shut_the_box", ""),
    "a copy of spot": ("dots", 'games = ["dots"]\n[dots]\nrounds = 1'),
}


def copy_spots_room(folder):
    room = shutil.copytree(Path(spot.__file__).parent, folder / "dots")
    renamed = 'class Dots(AroundTheSpot, frozen=True):\n    name, title = "dots", "Dots"\n\n\n'
    text = (room / "__init__.py").read_text()
    text = text.replace(
        "GAME = Description(\n    AroundTheSpot", f"{renamed}GAME = Description(\n    Dots"
    )
    (room / "__init__.py").write_text(text)


class Table:
    def __init__(self, rig, folder, name, config):
        self.name, self.folder, self._rig = name, folder, rig
        self._how = {"config": config, "state": folder / "state"}
        copy_spots_room(folder)
        self.box = rig(name, PLAYERS, seed=2, **self._how)

    def restart(self):
        self.box = self._rig(**self._how)
        self.box.choose("Resume")

    def move(self):
        """One move, however many presses it takes."""
        box, before = self.box, self.box.game
        if "die 1" in box.status["choice_ids"]:
            box.pick("die 1", "done")
        elif "bank" in box.status["choice_ids"] and self.name != "pig":
            box.pick("bank")
        elif "stop" in box.status["choice_ids"]:
            box.pick("stop")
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


def test_every_choice_on_offer_can_be_picked(table):
    for _ in range(6):
        game = table.box.game
        for id in table.box.status["choice_ids"] if isinstance(game.prompt(), Decision) else ():
            table.box.script(f"choose {id}")
            if table.box.game != game:
                table.box.menu("Undo")
            table.box.box.table.stage.carry_on()
            table.box.wait(1)
            assert table.box.game == game
        table.move()
    assert not table.box.box.faults


def test_it_is_told_in_events_and_aloud(table):
    events, calls, box = [], set(), table.box.box
    EventFeed(box).listeners.append(events.append)
    box.watchers.append(lambda now: calls.add(call.words if (call := call_for(now)) else ""))
    table.finish()
    assert (events[0].event_type, events[-1].event_type) == ("start", "win")
    for name, score in (
        table.box.column("score").items() if "score" in table.box.game.standing(0) else ()
    ):
        told = [
            it.details["amount"] for it in events if it.event_type == "score" and name in it.players
        ]
        assert sum(told) == score
    assert any(table.box.game.verdict(table.box.game.prompt().winners) in words for words in calls)


def test_check_finds_no_slip(table):
    assert "is fine" in table.run("check")


def test_a_copy_of_spots_room_has_all_that_spot_has(rig, tmp_path):
    def everything(name):
        (folder := tmp_path / name).mkdir()
        copy_spots_room(folder)
        config = f'games = ["dots"]\n[{name}]\nrounds = 2\nscoring = "face"'
        box, seen = Rig(launch_for(folder, name, "Ann", boxes=1, config=config)), []
        EventFeed(box.box).listeners.append(lambda event: seen.append(event.as_json()))
        box.box.watchers.append(
            lambda now: seen.append([now.frame.words, game_parts(now), call_for(now)])
        )
        box.play_to_the_end()
        box.close()
        options = ["--config", str(folder / "box.toml")]
        seen.append(CliRunner().invoke(main, ["odds", "--game", name, *options]).stdout)
        CliRunner().invoke(main, ["print", "--out", str(folder), *options])
        seen += [(folder / f"{sheet}-{name}.svg").read_text()[50:] for sheet in ("rules", "scores")]
        seen.append(
            [
                (s.label, s.shown)
                for g in box.config.settings()
                for s in g.settings
                if s.key.startswith(name)
            ]
        )
        return repr(seen).replace("Around the Spot", "Dots").replace('"spot"', '"dots"')

    assert everything("dots") == everything("spot")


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
    is_exact = table.name in ("spot", "dots")
    options = [] if is_exact else ["--games", "5", "--seed", "1"]
    options += ["--board", "classic"] * (table.box.game.kind == "own_board")
    odds = json.loads(table.run("odds", "--game", table.name, "--json", *options))
    assert odds["game"] == table.name
    assert (odds if is_exact else odds["turns"])["mean"] > 0
    assert "edian" in table.run("odds", "--game", table.name, *options)
