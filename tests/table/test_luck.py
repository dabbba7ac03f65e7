from collections import Counter

import pytest
from msgspec import to_builtins

from firmware_host.games.registry import OUR_TWO, load_settings
from firmware_host.journal.history import chance_if_fair
from firmware_host.rules.prompts import Coin, Roll, Spin
from firmware_host.table.dial import Dial
from firmware_host.table.match.luck import lucky_reply
from firmware_host.table.match.match import Match
from firmware_host.table.match.record import Setup


def test_box_dice_are_uniform_through_a_long_game():
    options = to_builtins(OUR_TWO[0].options(load_settings(None))) | {"rounds": 5000}
    match, faces = (
        Match(OUR_TWO[0].rules, Setup("spot", ("Ann", "Ben"), options, "seed")),
        Counter(),
    )
    for _ in range(6000):
        match.play(roll := match.luck())
        faces.update(roll.faces)
    assert chance_if_fair([faces[face] for face in range(1, 7)]) > 0.01


@pytest.mark.parametrize(
    ("prompt", "outcomes"), [(Roll(0, 1), 6), (Coin(0), 2), (Spin(0, (0, 2, 5)), 3)]
)
def test_every_outcome_gets_an_equal_share_of_luck(prompt, outcomes):
    class Fixed(float):
        def random(self):
            return self

    counts = Counter(lucky_reply(prompt, Fixed((step + 0.5) / 600)) for step in range(600))
    assert list(counts.values()) == [600 // outcomes] * outcomes


def test_a_seed_repeats_a_game_and_no_seed_does_not(rig):
    def rolls(seed):
        box = rig("spot", list("ABCDEFGH"), seed=seed)
        return [box.tap() or box.status["last_roll"] for _ in range(8)]

    assert rolls(7) == rolls(7)
    assert rolls(None) != rolls(None)


@pytest.mark.parametrize("speed", [60, 360, 720])
@pytest.mark.parametrize(
    ("layout", "travel"), [("dial", 60), ("dial", 180), ("table", 330), ("table", 720)]
)
def test_every_sweep_stays_in_range_and_under_speed_and_ends_on_its_seat(layout, travel, speed):
    dial = Dial(layout, travel, 2400, 600, speed)
    for spinner in range(12):
        for chosen in range(12):
            sweep = dial.sweep(spinner, chosen, 12)
            angles = [sweep.angle(sweep.seconds * step / 20) for step in range(21)]
            assert (angles[0], angles[-1]) == pytest.approx(
                (dial.angle(spinner), dial.angle(chosen)), abs=1e-6
            )
            assert 0 <= min(angles) <= max(angles) <= travel
            assert abs(angles[1] - angles[0]) <= speed * sweep.seconds / 20
