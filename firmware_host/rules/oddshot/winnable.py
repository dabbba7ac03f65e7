"""Whether anyone can ever finish a lap of a board."""

from firmware_host.rules.answers import FACES
from firmware_host.rules.oddshot.board import Board
from firmware_host.rules.oddshot.race import PUSHES, progress_after, steps_for


def can_be_won(board: Board) -> bool:
    """Search every progress a player can rest at, by their own rolls or by others' pushes."""
    finish = len(board)
    reached, frontier = {0}, [0]
    pushes: set[int] = set()
    while frontier and finish not in reached:
        start = frontier.pop()
        ends = {progress_after(start, push, finish) for push in pushes}
        for face in FACES:
            landing = progress_after(start, steps_for(face), finish)
            square = board.square_at(landing)
            ends.add(progress_after(landing, square.move, finish))
            if square.kind in PUSHES and PUSHES[square.kind] not in pushes:
                pushes.add(PUSHES[square.kind])
                frontier.extend(reached)  # the new push may come from anywhere seen so far
        frontier.extend(ends - reached)
        reached |= ends
    return finish in reached
