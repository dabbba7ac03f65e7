"""The menus on a bare table: no devices, no screen and no disk."""

from random import Random

import pytest

from firmware_host.errors import BadInput
from firmware_host.journal.journal import Journal
from firmware_host.rules.around_the_spot import AroundTheSpot, SpotOptions
from firmware_host.table.config import TableConfig
from firmware_host.table.dial import Dial
from firmware_host.table.effects import ChangeSetting, KeepPlayers, LoadGames, Save, Then
from firmware_host.table.inputs import NewGame, Reading, Touched, Typed
from firmware_host.table.match.offer import Offer
from firmware_host.table.roster import Roster
from firmware_host.table.table import Table


class Bare:
    def __init__(self, *names):
        config = TableConfig(
            offers=(Offer(AroundTheSpot, SpotOptions, has_player=True),),
            more_games={"pig": "Pig"},
            kinds=frozenset(["spot"]),
            roster=Roster().seating(names),
            settings=tuple,
        )
        self.past = Journal(None)
        self.table = Table(config, Dial("dial", 180, 2400, 600, 360), [], self.past, Random(1), 0)

    @property
    def ids(self):
        return [option.id for option in self.table.view().choices.options]

    @property
    def selected(self):
        return self.ids[self.table.view().choices.selected]

    def do(self, happening):
        """Gives the effects that it asked for, other than saving."""
        self.table.handle(happening, self.table.stage.now + 10)
        effects, self.table.stage.effects[:] = list(self.table.stage.effects), []
        for effect in effects:
            if isinstance(effect, Save):
                self.past.save(effect.match)
        return [effect for effect in effects if not isinstance(effect, Save)]

    def pick(self, *ids):
        return [it for id in ids for it in self.do(Touched(id, self.table.stage.scene_number))]

    def type(self, name):
        return self.do(Typed(name, self.table.stage.scene_number))

    def open_menu(self):
        self.table.stage.scene.hold(0)


@pytest.mark.parametrize(("names", "selected"), [("", "players 2"), ("ABCD", "players 4")])
def test_how_many_opens_on_those_who_are_ticked(names, selected):
    bare = Bare(*names)
    bare.pick("game spot")
    assert (bare.ids[:3], bare.selected) == (["players 2", "box", "players 3"], selected)


def test_the_box_is_asked_for_with_its_strength():
    bare = Bare("Ann")
    asked = bare.pick("game spot", "box", "best")
    assert asked == [ChangeSetting("box_strength", "best"), Then(NewGame("spot", None, 1, True))]
    bare.do(asked[1].happening)
    bare.pick("players 1")
    assert bare.table.referee.match.game.seats.names == ("Ann", "Box")


def test_one_of_the_more_games_is_loaded_before_it_is_started():
    asked = Bare().pick("more_games", "game pig")
    assert asked == [LoadGames(("pig",)), Then(NewGame("pig", by_a_person=True))]


def test_a_games_menu_lists_only_what_is_possible():
    bare = Bare()
    bare.do(NewGame("spot", 2))
    bare.open_menu()
    assert bare.ids == ["resume", "scores", "how_to_play", "join", "rename", "end_game", "off"]
    bare.pick("join", "name 1")
    bare.do(Reading((1, 2, 3)))
    bare.open_menu()
    assert bare.ids[:6] == ["resume", "undo", "fix", "scores", "how_to_play", "sit_out"]


def test_players_asks_to_keep_each_change():
    bare = Bare("Ann", "Ben")
    bare.pick("players", "add")
    (added,) = bare.type("Cy")
    assert (added, bare.selected) == (KeepPlayers(Roster().seating(["Ann", "Ben", "Cy"])), "add")
    (moved,) = bare.pick("change", "person 3", "move", "place 1")
    assert moved.roster.names == ("Cy", "Ann", "Ben")


@pytest.mark.parametrize("name", ["ann", "Player 4", "Ann, Cy", " "])
def test_a_refused_name_asks_for_nothing_and_leaves_the_speller_open(name):
    bare = Bare("Ann")
    bare.pick("players", "add")
    with pytest.raises(BadInput):
        bare.type(name)
    assert (bare.table.stage.effects, "cancel" in bare.ids) == ([], True)


def test_a_touch_for_an_earlier_scene_does_nothing():
    bare = Bare()
    stale = Touched(0, bare.table.stage.scene_number)
    bare.pick("players")
    with pytest.raises(BadInput, match="had moved on"):
        bare.do(stale)
    assert bare.ids[0] == "done"
