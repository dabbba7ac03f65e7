"""A random evening of presses, changes from a page and restarts never crashes the box."""

from contextlib import suppress
from random import Random

import pytest

from firmware_host.daemon.announce.feed import EventFeed
from firmware_host.errors import BadInput
from firmware_host.games.registry import MORE_GAMES
from firmware_host.table.effects import ChangeSetting, ResetSettings
from firmware_host.table.inputs import NewGame, ReaderLink, Reading
from firmware_host.table.match.fingerprint import fingerprint
from tests.rig import HOARD

GAMES = ["spot", "oddshot", "hoard", *MORE_GAMES]
NAMES = ["Ann", "ann", "Ben", "Box", "Player 2", "O’Day", "Cy"]
CHANGES = [("language", code) for code in ("de", "es", "en")] + [("oddshot.own_board", "True")]
CHANGES += [("box_strength", "best"), ("spot.rounds", "1"), ("ten_thousand.goal", "2000")]


def act(box, luck):
    ids, chance = [id for id in box.status["choice_ids"] if id != "set_up"], luck.random()
    faces = tuple(luck.choices(range(1, 7), k=box.status["dice"] or luck.randint(1, 6)))
    if chance < 0.02:
        players = tuple(luck.sample(NAMES, luck.randint(1, 3)))
        box.ask(NewGame(luck.choice(GAMES), players, luck.choice([0, 0, 1, 2]), by_a_person=True))
    elif chance < 0.04:
        box.ask(luck.choice([*(ChangeSetting(*change) for change in CHANGES), ResetSettings()]))
    elif chance < 0.05:
        box.post(ReaderLink(luck.choice([True, None])))
    elif chance < 0.07:
        box.wait(luck.choice([1, 5, 4000]))
    elif chance < 0.17:
        box.post(Reading(faces, luck.random() < 0.8))
    elif "cancel" in ids:
        box.type(luck.choice(NAMES))
    elif ids and chance < 0.9:
        box.pick(luck.choice(ids[: luck.choice([2, 99])]))
    else:
        box.hold() if chance < 0.3 else box.tap()


def play_at_random(rig, state, seed, steps):
    luck, box = Random(seed), None
    for step in range(steps):
        if step % 60 == 0:
            before = (
                [fingerprint(match.game) for match in box.box.table.referee.in_hand] if box else []
            )
            box = rig(config=HOARD, state=state, seed=step, button_held=True)
            EventFeed(box.box)
            assert [fingerprint(match.game) for match in box.box.table.referee.in_hand] == before
            assert box.status["awaiting"] == "menu"
        with suppress(BadInput):
            act(box, luck)
        assert not box.box.faults


@pytest.mark.parametrize("seed", range(3))
def test_a_random_evening(rig, tmp_path, seed):
    play_at_random(rig, tmp_path / "state", seed, 400)
