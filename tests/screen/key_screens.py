"""The screens that are held to reference pictures, read from the emulated panel.

`python -m tests.screen.key_screens` retakes them. Look at those that change before committing.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_host.table.inputs import Reading
from tests.rig import HOARD, PIG, Rig, launch_for, write_board

REFERENCES = Path(__file__).with_name("references")


def throw_and_watch(box, faces, seconds):
    box.box.post(Reading(faces))
    box.wait(0)
    box.wait(seconds)


def spot(folder):
    box = Rig(launch_for(folder, "spot", "Ann,Zoë,Женя", config="[spot]\nrounds = 2"))
    box.dice("666")
    yield "spot-roll-off", box
    box.dice("111", "123", "253")
    yield "spot-scoring-pips", box
    throw_and_watch(box, (4, 4, 4), 0.9)
    yield "spot-double", box
    box.rest()
    box.dice("116", "312")
    yield "spot-turn-scored", box
    box.wait(3)
    yield "spot-whose-turn", box
    box.wait(4)
    yield "spot-leaders", box
    box.dice(*["246"] * 14)
    box.press()
    box.wait(0.1)
    yield "spot-tumbling", box
    box.release()
    box.wait(5)
    yield "winner", box


def oddshot(folder):
    squares = ["life", "god", "life", "best_friends", "life", "never_have_i_ever"]
    (folder / "deck.txt").write_text("Never have I ever sung in a lift 🎤", encoding="utf-8")
    config = write_board(folder, *squares) + 'never_have_i_ever = "deck.txt"'
    box = Rig(launch_for(folder, "oddshot", "Ann,Ben,Zoë", config=config))
    box.dice(3)
    throw_and_watch(box, (2,), 1.2)
    yield "oddshot-ring", box
    box.rest()
    yield "oddshot-sips", box
    box.dice(4)
    yield "oddshot-pick", box
    box.press()
    box.wait(1)
    yield "oddshot-let-go", box
    box.release()
    box.wait(0.95)
    box.press()
    yield "oddshot-refused", box
    box = Rig(launch_for(folder, "oddshot", config=config))
    box.dice(6)
    yield "oddshot-card", box


def game_files(folder):
    box = Rig(launch_for(folder, "pig", config=PIG))
    box.dice(5)
    yield "pig-choice", box
    box = Rig(launch_for(folder, "hoard", config=HOARD))
    box.dice("123456")
    box.choose("Die 5: 5")
    yield "hoard-keeping", box


def anyones_name(folder):
    names = {"chinese": "李明", "arabic": "محمد", "hebrew": "שרה", "thai": "น้ำผึ้ง"}
    for script, name in (names | {"vietnamese": "Nguyễn", "emoji": "🎲"}).items():
        yield f"name-{script}", Rig(launch_for(folder, "spot", [name, "Ben"]))
    box = Rig(launch_for(folder, "oddshot", "שרה,김민준", config=write_board(folder)))
    box.dice(2)
    yield "name-in-a-sentence", box


def menus(folder):
    box = Rig(launch_for(folder, config='players = ["Ann", "Ben", "Zoë"]'))
    box.choose("Players", "Ben")
    yield "players", box
    box.choose("Add a name", "A B C D E", "D", "A B C D E", "A")
    yield "spelling", box


WALKS = [spot, oddshot, game_files, anyones_name, menus]

if __name__ == "__main__":
    for stale in REFERENCES.glob("*.png"):
        stale.unlink()
    for walk in WALKS:
        with TemporaryDirectory() as scratch:
            for name, box in walk(Path(scratch)):
                box.pixels().save(REFERENCES / f"{name}.png", optimize=True)
