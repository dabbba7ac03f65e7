"""Whatever frame someone catches while the box waits, it names who presses next."""

import pytest

from firmware_host.language import languages
from firmware_host.screen.font import NO_BREAK
from firmware_host.screen.names import with_shown_names
from firmware_host.table.match.reveal import seat_up
from firmware_host.table.view import Play
from tests.rig import write_board
from tests.screen.test_layout import inspector  # noqa: F401
from tests.screen.tour import SQUARES

NAMES = [
    *["Alexandra", "Maximilian", "Wilhelmina", "Bartholomew", "Guadalupe", "Christopher"],
    *["Anne-Sophie", "Mohammed Amir", "Inmaculada", "Konstantinos", "Margarethe", "Emmanuelle"],
]


def frames_while_waiting(box):
    box.rest()
    seen = [box.screen]
    while len(seen) < 9 and (len(seen) < 4 or seen[-1] != seen[0]):
        box.wait(min(box.box.snapshot.frame.steady_for + 0.01, 4))
        seen.append(box.screen)
    return seen


@pytest.mark.parametrize("players", [2, 7, 12])
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("game", ["spot", "oddshot"])
def test_every_waiting_frame_names_who_is_next(rig, tmp_path, inspector, game, language, players):  # noqa: F811
    board = write_board(tmp_path, *SQUARES, size=len(SQUARES) + 1)
    config = f'language = "{language}"\n[spot]\nrounds = 1\n{board}'
    box, lacking = rig(game, NAMES[:players], config=config, seed=players), set()
    for _ in range(40):
        if box.status["awaiting"] == "over":
            break
        if isinstance(box.box.snapshot.view.picture, Play) and box.status["timer"] is None:
            name = with_shown_names(box.game).seats.names[seat_up(box.game)]
            lacking |= {
                it for it in frames_while_waiting(box) if name.replace(NO_BREAK, " ") not in it
            }
        box.play_on()
    assert (lacking, inspector.faults) == (set(), set())
