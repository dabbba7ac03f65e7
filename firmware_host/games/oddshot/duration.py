"""About how long a board takes, quickly enough to show in a list. `tablebox odds` plays it out.

It follows the chance of one piece being on each square, roll by roll.
"""

from collections import defaultdict
from functools import lru_cache

from firmware_host.rules.answers import FACES
from firmware_host.rules.oddshot.board import Board, Kind
from firmware_host.rules.oddshot.race import progress_after, steps_for

USUAL_PLAYERS = 6
LONGEST = 600  # minutes
ROLL_SECONDS = 15
# Fitted to the odds: each player past two pushes the leader back enough to add this share.
RIVALRY = 0.035
# What a square adds, by the same guesses as the odds.
SQUARE_SECONDS: dict[Kind, float] = {
    "heads_or_tails": 10,
    "spin": 12,
    "never_have_i_ever": 25,
    "most_likely": 37,
    "best_friends": 12,
    "who_come_back": 12,
    "chug": 18,
}


@lru_cache(maxsize=32)
def expected_minutes(board: Board, players: int) -> int | None:
    """The median length of a game, or None if that is over ten hours."""
    finish = len(board)
    rolls: dict[int, list[tuple[int, float]]] = {}  # from a progress: where to, and in how long
    for start in range(1 - finish, finish):
        landings = [progress_after(start, steps_for(face), finish) for face in FACES]
        squares = [(landing, board.square_at(landing)) for landing in landings]
        rolls[start] = [
            (progress_after(landing, square.move, finish), SQUARE_SECONDS.get(square.kind, 0))
            for landing, square in squares
        ]
    chances, minutes, still_on = {0: 1.0}, 0.0, 1.0
    while minutes < LONGEST:
        after: dict[int, float] = defaultdict(float)
        seconds = 0.0
        for start, chance in chances.items():
            for end, extra in rolls[start]:
                after[end] += chance / len(FACES)
                seconds += (ROLL_SECONDS + extra) * chance / len(FACES)
        after.pop(finish, None)
        was_on, still_on = still_on, sum(after.values()) ** players
        a_round = players * seconds / sum(chances.values()) / 60
        if still_on <= 0.5:
            minutes += a_round * (was_on - 0.5) / (was_on - still_on)
            has_pushes = any(square.kind == "who_come_back" for square in board.squares)
            return round(minutes * (1 + RIVALRY * (players - 2) * has_pushes))
        chances, minutes = after, minutes + a_round
    return None
