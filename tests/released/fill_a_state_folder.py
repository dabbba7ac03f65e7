"""Run by the last release: plays and sets up a box, and prints what that box then says of itself.

tests/journal/format-1-in-use is one such folder.
"""

import json
import shutil
import sys
from pathlib import Path

from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.table.effects import ChangeSetting, KeepFile, KeepPlayers
from firmware_host.table.roster import Person, Roster
from tests.rig import Rig, launch_for

folder, state = Path(sys.argv[1]), Path(sys.argv[1], "state")
KEYS = ("game", "awaiting", "turn", "last_roll", "players", "sitting_out")


def box_for(*game):
    return Rig(launch_for(folder, *game, state=folder / "live", seed=7))


box = box_for()
names = ("Marai", "O'Hara", "Smith, Jo", "Женя", "O’hara")
box.post(KeepPlayers(Roster(tuple(Person(name, name != "Женя") for name in names))))
box.post(ChangeSetting("spot.rounds", "1"))
box.post(ChangeSetting("oddshot.forfeit", "points"))
box.post(KeepFile("oddshot.never_have_i_ever", "Ours", "Never have I ever met Zoë.\n".encode()))
board = 'squares = [{ kind = "start" }' + ', { kind = "never_have_i_ever" }' * 29 + "]"
box.post(KeepFile("oddshot.board", "Cards", board.encode()))
box.close()
for players, best in (
    ("Marai,Ben", "333"),
    ("O'Hara,Ben", "133"),
    ("O’hara,Ben", "113"),
    ("Player 1,Ben", "555"),
):
    box = box_for("spot", players)
    box.dice("665", "112", best, *["246"] * 5)
    box.close()
box = box_for("spot", "Cat,Dan")  # to be put down
box.dice("665", "112", "135")
box.close()
box_for("oddshot", "Eve,Fay").close()  # with no move
box = box_for("oddshot", ["Marai", "Smith, Jo", "Player 3"])
box.dice(2)
box.tap()
box.menu("Join", "Женя")
box.dice(4)
oddshot = {key: box.status[key] for key in KEYS}
box.close()
box = box_for("spot", "O'Hara,O’hara")
box.dice("665", "112", "155", "123")
box.menu("Undo")
spot = {key: box.status[key] for key in KEYS}
shutil.copytree(folder / "live", state)  # as a pulled plug leaves it
box.close()
history = CliRunner().invoke(main, ["history", "--state", str(folder / "live"), "--json"]).stdout
games = [[game["game"], game["began"]] for game in json.loads(history)["games"]]
print(json.dumps({"spot": spot, "oddshot": oddshot, "games": games}, indent=1, ensure_ascii=False))
