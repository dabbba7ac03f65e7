"""Whatever is answered, in whatever order people come and go, these hold."""

from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_host.games.door.odds import idle_reply
from firmware_host.games.registry import OUR_TWO, load_settings
from firmware_host.rules.answers import Asked, CameBack, Joined, SatOut, legal_replies
from firmware_host.rules.around_the_spot import AroundTheSpot, TurnScored
from firmware_host.rules.game import Game
from firmware_host.rules.oddshot.race import OddShot
from firmware_host.rules.prompts import Decision, Draw, Over
from firmware_host.rules.seats import fill_names

SETTINGS = load_settings(None)


def interruptions(game):
    yield from map(SatOut, game.may_sit_out)
    yield from map(CameBack, game.seats.sitting_out)
    yield from map(Asked, game.extras())
    if game.has_room:
        yield Joined(fill_names(game.seats.names, len(game.seats) + 1)[-1])


def steps(entry, players, luck):
    game = entry.rules.start(Game.seating(fill_names((), players)), entry.options(SETTINGS))
    for _ in range(400):
        prompt = game.prompt()
        if isinstance(prompt, Over):
            return
        possible = [] if isinstance(prompt, Draw) else list(interruptions(game))
        interrupts = possible and luck.random() < 0.1
        if interrupts or isinstance(prompt, Decision):
            answer = luck.choice(possible if interrupts else legal_replies(prompt))
        else:
            answer = idle_reply(prompt, luck)
        yield game, (game := game.apply(answer))


@settings(max_examples=60)
@given(st.sampled_from(OUR_TWO), st.integers(2, 12), st.randoms(use_true_random=True))
def test_invariants(entry, players, luck):
    for before, game in steps(entry, players, luck):
        prompt, playing = game.prompt(), game.seats.playing
        assert game.seats.names[: len(before.seats)] == before.seats.names
        assert len(playing) >= 2
        assert all(game.story())
        assert prompt.winners if isinstance(prompt, Over) else prompt.seat in playing
        if not isinstance(prompt, Draw):
            assert set(getattr(prompt, "among", ())) <= set(playing)
        for seat in before.seats.sitting_out:
            assert game.standing(seat) == before.standing(seat)
        if isinstance(game, AroundTheSpot):
            scored = game.latest(TurnScored)
            assert sum(game.scores) - sum(before.scores) == (scored.score if scored else 0)
            assert game.round <= max(game.rounds, 1)
        if isinstance(game, OddShot):
            lap = len(game.board)
            assert all(-lap < progress <= lap for progress in game.progress)
            assert all(now >= was for now, was in zip(game.sips, before.sips, strict=False))
            assert lap not in game.progress or prompt == Over((game.progress.index(lap),))
