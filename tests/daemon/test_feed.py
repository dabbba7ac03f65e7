"""Events: what they say, when they are sent, and that they add up to the status."""

import json
from collections import Counter
from random import Random

import pytest

from firmware_host.daemon.announce.feed import EventFeed
from firmware_host.outputs.events import EVENT_TYPES
from firmware_host.rules.answers import Rolled, SatOut
from firmware_host.table.inputs import NewGame
from firmware_host.table.match.reveal import COIN_LANDS, DICE_LAND
from tests.rig import PIG, write_board


def listen(box, events=None):
    events = [] if events is None else events
    feed = EventFeed(box.box)
    feed.listeners.append(lambda event: events.append(json.loads(event.as_json())))
    feed.watch(box.box.snapshot)
    return events


def taken(events):
    """Each as (type, players, details...), since the last look."""
    briefs = [(e["event_type"], ",".join(e["players"]), *list(e.values())[3:]) for e in events]
    events.clear()
    return briefs


def types(events):
    return [brief[0] for brief in taken(events)]


def tap_without_waiting(box):
    box.press()
    box.wait(0.08)
    box.release()
    box.wait(0.05)


@pytest.fixture
def before_square(rig, tmp_path):
    """A game of OddShot in which a 2 lands on this square, and its events from here on."""

    def before_square(square, **options):
        box = rig("oddshot", config=write_board(tmp_path, "life", square), **options)
        events = listen(box)
        assert types(events) == ["start", "turn"]
        return box, events

    return before_square


def test_a_game_of_spot_from_start_to_win(rig):
    box = rig("spot", config="[spot]\nrounds = 1")
    events = listen(box)
    assert events[0] == {"event_type": "start", "game": "spot", "players": ["Ann", "Ben"]}
    box.dice(665, 112, 555, 224, 124, 246, 246, 246)
    assert taken(events)[1:] == [
        ("turn", "Ann"),
        ("roll", "Ann", [6, 6, 5]),
        ("turn", "Ben"),
        ("roll", "Ben", [1, 1, 2]),
        ("turn", "Ann"),
        ("roll", "Ann", [5, 5, 5]),
        ("roll", "Ann", [2, 2, 4]),
        ("roll", "Ann", [1, 2, 4]),
        ("score", "Ann", 13),
        ("turn", "Ben"),
        *[("roll", "Ben", [2, 4, 6])] * 3,
        ("score", "Ben", 0),
        ("win", "Ann"),
    ]


def test_a_game_from_a_file_needs_no_code_for_its_events(rig):
    box = rig("pig", config=PIG + "[pig]\ngoal = 5")
    events = listen(box)
    box.dice(1, 6)
    box.choose("Bank")
    assert taken(events)[2:] == [
        ("roll", "Ann", [1]),
        ("turn", "Ben"),
        ("roll", "Ben", [6]),
        ("score", "Ben", 6),
        ("win", "Ben"),
    ]


def test_a_card_is_sent_once_whoever_comes_and_goes(before_square):
    box, events = before_square("never_have_i_ever", players="Ann,Ben,Cy")
    reader = box.status["turn"]
    box.dice(2)
    box.menu("Sit out", "Ann" if reader != "Ann" else "Ben")
    assert taken(events)[1:] == [("square", reader, "never_have_i_ever"), ("card", reader)]


def test_a_roll_waits_for_the_dice_and_its_square_for_the_piece(before_square):
    box, events = before_square("god", every_frame=True)
    box.box.table.referee.answer(Rolled((2,)))
    box.wait(DICE_LAND - 0.01)
    assert types(events) == []
    box.wait(0.02)
    assert types(events) == ["roll"]
    box.wait(box.box.table.referee.reveal.ends - box.now - 0.01)
    assert types(events) == []
    box.wait(0.02)
    assert types(events) == ["square", "sip", "turn"]


@pytest.mark.parametrize(("square", "luck"), [("heads_or_tails", "coin"), ("spin", "spin")])
@pytest.mark.parametrize("under_a_menu", [False, True])
def test_the_loop_wakes_to_send_luck_as_it_settles(before_square, square, luck, under_a_menu):
    box, events = before_square(square, every_frame=True)
    box.dice(2)
    sent_at = {}
    events.clear()
    box.box.watchers.append(lambda _: sent_at.update(dict.fromkeys(types(events), box.now)))
    tap_without_waiting(box)
    reveal = box.box.table.referee.reveal
    if under_a_menu:
        box.box.table.stage.scene.hold(box.now)
    box.wait(15)
    assert reveal.lands >= COIN_LANDS or luck == "spin"
    due = {luck: reveal.began + reveal.lands, "sip": reveal.ends, "turn": reveal.ends}
    assert list(sent_at) == list(due)
    assert all(0 <= round(sent_at[kind] - due[kind], 6) < 0.01 for kind in due)


def test_a_throw_that_overtakes_a_reveal_loses_nothing(before_square):
    box, events = before_square("god")
    for _ in range(2):
        box.box.table.referee.answer(Rolled((2,)))
        box.box.step()
    assert types(events) == ["roll", "square", "sip", "turn"]
    box.box.post(NewGame("spot", ("Cy", "Di")))
    box.box.step()
    assert types(events) == ["roll", "square", "sip", "turn", "start", "turn"]


def test_fixing_a_roll_is_an_undo_and_then_the_true_roll(before_square):
    box, events = before_square("god")
    roller, other = sorted(("Ann", "Ben"), key=lambda name: name != box.status["turn"])
    at_first = box.status["players"]
    box.dice(2)
    events.clear()
    box.box.table.referee.change(lambda match: match.fix_last_roll((4,)), unfolds=True)
    box.wait(5)
    assert taken(events) == [
        ("undo", roller, at_first),
        ("turn", roller),
        ("roll", roller, [4]),
        ("square", roller, "drink"),
        ("sip", roller, 1),
        ("turn", other),
    ]


def test_resuming_repeats_nothing(rig, tmp_path):
    box = rig("spot", state=tmp_path / "state")
    for moves in ([], [123]):
        box.dice(*moves)
        box = rig(state=tmp_path / "state")
        events = listen(box)
        box.choose("Resume")
        assert (box.status["game"], events) == ("spot", [])


def test_a_result_that_a_stop_cut_short_is_sent_once_when_the_game_resumes(rig, tmp_path):
    box = rig("spot", state=tmp_path / "state")
    events = listen(box)
    tap_without_waiting(box)
    assert types(events) == ["start", "turn"]
    for expected in (["roll", "turn"], []):
        box = rig(state=tmp_path / "state")
        listen(box, events)
        box.choose("Resume")
        assert types(events) == expected


class Consumer:
    """A scoreboard that knows only what docs/events.md says."""

    def __init__(self):
        self.seen = Counter()

    def append(self, event):
        kind, players = event["event_type"], event["players"]
        self.seen[kind] += 1
        if kind == "start":
            self.totals, self.winners = Counter(), []
        elif kind in ("score", "sip"):
            self.totals.update(dict.fromkeys(players, event["amount"]))
        elif kind == "undo":
            rows = event["standings"]
            self.totals = Counter({r["name"]: r.get("score", r.get("sips")) for r in rows})
            self.winners = []
        elif kind == "turn":
            (self.turn,) = players
        elif kind == "win":
            self.turn, self.winners = None, players


def play_at_random(box, luck):
    """One change, made as the menus make it. It may not have been shown in full."""
    referee = box.box.table.referee
    match, chance = referee.match, luck.random()
    game = match.game
    if chance < 0.12 and match.given:
        referee.change(type(match).undo)
    elif chance < 0.22 and match.last_throw:
        faces = tuple(luck.randint(1, 6) for _ in match.last_throw.faces)
        referee.change(lambda match: match.fix_last_roll(faces), unfolds=True)
    elif match.is_over:
        box.box.post(NewGame(game.name, game.seats.names))
    elif chance < 0.24 and game.may_sit_out:
        referee.answer(SatOut(luck.choice(game.may_sit_out)))
    elif box.status["awaiting"] in ("roll", "coin", "spin") and chance < 0.7:
        referee.answer_by_luck()
    else:
        box.rest()
        if box.status["choices"][:2] == ["Roll", "Bank"]:
            box.tap()
        box.play_on()
    box.box.step()
    box.wait(luck.choice([0, 0.5, 5]))


@pytest.mark.parametrize(
    ("game", "config", "never"),
    [
        ("spot", "[spot]\nrounds = 1", {"square", "sip", "coin", "spin", "card"}),
        ("pig", PIG + "[pig]\ngoal = 12", {"square", "sip", "coin", "spin", "card"}),
        ("oddshot", None, {"score"}),
    ],
)
def test_events_add_up_to_the_status_through_undo_fixes_and_restarts(
    rig, tmp_path, game, config, never
):
    squares = ("spin", "heads_or_tails", "most_likely", "spin", "chug", "god", "heads_or_tails")
    config = config or write_board(tmp_path, *squares, size=8)
    luck, consumer, state = Random(1), Consumer(), tmp_path / "state"
    box = rig(game, "Ann,Ben,Cy,Di", config=config, state=state)
    listen(box, consumer)
    for move in range(1, 201):
        play_at_random(box, luck)
        if move % 20 == 0:
            box = rig(config=config, state=state, seed=move)
            listen(box, consumer)
            box.hold()  # Resume, or See the last result
        if not box.box.snapshot.unfolding:
            status = box.status
            totals = Counter(box.column("sips" if game == "oddshot" else "score"))
            told = (consumer.totals, consumer.turn, consumer.winners)
            assert told == (totals, status["turn"], status["winners"])
    assert set(EVENT_TYPES) - set(consumer.seen) == never
