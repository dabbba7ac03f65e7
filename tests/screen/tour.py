"""Walks a box through every screen. `python -m tests.screen.tour DIR` makes contact sheets."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from firmware_host.table.inputs import ReaderLink
from tests.rig import Rig, launch_for, write_board

TABLES = {
    "two": ["Ann", "Ben"],
    "four": ["Zoë", "Łukasz", "Женя", "Σοφία"],
    "twelve": [f"Player {number}" for number in range(1, 13)],
    "long": [f"Wolfeschlegelsteinhausenbergerdorff the {letter * 9}" for letter in "WMЖШΩÆQXZKÅØ"],
}
SQUARES = [
    'kind = "drink", sips = 20, colour = "red", text = "'
    + "Swap seats with someone taller. " * 3
    + '"',
    'kind = "cannon", move = -3',
    'kind = "red_skull", colour = "red"',
    *["black_skull", "drink", "god", "best_friends", "who_come_back", "heads_or_tails", "spin"],
    *["drink_2_and_play", "never_have_i_ever", "most_likely", "life", "chug"],
]


def walk_list(box):
    for _ in box.status["choices"]:
        box.tap()


def read_pages(box):
    while box.status["awaiting"] == "next":
        box.wait(9)
        box.tap()


def tour_menus(box):
    box.hold()
    walk_list(box)
    box.choose("Resume")
    for entry in ("Scores", "How to play"):
        box.hold()
        box.choose(entry if entry in box.status["choices"] else "Resume")
        read_pages(box)
    if len(box.status["players"]) > 2:
        for entry in ("Sit out", "Come back"):
            box.menu(entry)
            walk_list(box)
            box.hold()
            box.wait(9)


def tour_spot(make, names):
    box = make("spot", names)
    box.dice("666", "666", *["123"] * (len(names) - 2), "116", "124", "2")
    box.dice("253", "444", "116", "312")
    box.wait(9)
    box.dice("666", "555", "222", "111")
    tour_menus(box)
    box.box.post(ReaderLink(working=True))
    box.throw((1, 2))
    box.tap()
    box.wait(3)
    walk_list(box)
    box.choose("Enter by hand", "1", "Back", "Back")
    box.throw((2, 4, 5), sure=False)
    box.tap()
    box.box.post(ReaderLink(working=False))
    box.tap()
    box.play_to_the_end()
    box.tap()
    walk_list(box)
    tie = make("spot", names, config="[spot]\nrounds = 1")
    tie.dice("666", *["111"] * (len(names) - 1), *["246"] * 3 * len(names))
    tie.wait(30)


def tour_oddshot(make, folder, names, config):
    for square in SQUARES:
        box = make("oddshot", names, config=write_board(folder, "life", square) + config)
        box.dice(2)
        if box.status["awaiting"] == "timer":
            box.tap()
            box.wait(5)
            box.tap()
        while box.status["awaiting"] != "roll":
            walk_list(box)
            box.play_on()
        box.wait(9)
    box = make("oddshot", names, config="[oddshot]\n" + config)
    tour_menus(box)
    for face in (3, 1, 5)[: len(names)]:
        box.dice(face)
        while box.status["awaiting"] != "roll":
            box.play_on()
    box.wait(46 * 60)
    box.tap()
    box.tap()
    box.wait(5)
    walk_list(box)
    box.choose("Finish this round")
    box.play_to_the_end()
    box = make("oddshot", names, config=write_board(folder, size=8) + config)
    box.dice(*[6] * (len(names) + 1))


def tour_own_board(make, names):
    box = make("oddshot", names, config="[oddshot]\nown_board = true")
    box.dice(4, 3)
    for extra in ("Spin", "Coin", "Timer", "Never have I ever", "Most likely to", "Roll again"):
        box.menu(extra)
        while box.status["awaiting"] != "roll":
            box.play_on()
    tour_menus(box)
    box.menu("We have a winner", names[-1])


def tour_the_box(make, names):
    box = make(config=f"players = {names}")
    walk_list(box)
    box.choose("OddShot")
    walk_list(box)
    box.hold()
    box.menu("End game")
    walk_list(box)
    box.choose("Set up the box", "Self-test")
    for _ in range(4):
        box.wait(3)
        box.tap()
    box.hold()
    box.choose("Set up the box", "Calibrate")
    box.hold()
    walk_list(box)
    box.choose("It is on the mark")
    box.menu("It is on the mark")
    box.tap()
    box.choose("Off")
    box.wait(6)


def tour(names, watch, *, every_frame=False):
    """Calls `watch(snapshot)` for each frame that is drawn."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def make(*args, **kwargs):
            box = Rig(launch_for(folder, *args, **kwargs), every_frame=every_frame)
            box.box.watchers.append(watch)
            box.wait(0)
            return box

        tour_spot(make, names)
        tour_oddshot(make, folder, names, "")
        tour_oddshot(make, folder, names, 'forfeit = "points"' if names[2:] else "sip_limit = 1")
        tour_own_board(make, names)
        tour_the_box(make, names)


def contact_sheet(images, columns=5, scale=3):
    width, height = 128 * scale + 12, 64 * scale + 12
    sheet = Image.new("RGB", (width * columns, height * -(-len(images) // columns)), "#445")
    for index, image in enumerate(images):
        row, column = divmod(index, columns)
        picture = image.resize((128 * scale, 64 * scale)).convert("RGB")
        sheet.paste(picture, (column * width + 6, row * height + 6))
    return sheet


def save_sheets(folder, table, names, a_sheet=35):
    kinds = {}

    def keep_one_of_a_kind(snapshot):
        words = " ".join(snapshot.frame.words)
        for name in sorted(names, key=len, reverse=True):
            words = words.replace(name, "")
        choices = snapshot.view.choices
        kind = (
            (choices.title, choices.detail[:2]) if choices else "".join(filter(str.isalpha, words))
        )
        kinds.setdefault(kind, snapshot.frame.image)

    tour(names, keep_one_of_a_kind)
    images = list(kinds.values())
    for first in range(0, len(images), a_sheet):
        contact_sheet(images[first : first + a_sheet]).save(
            folder / f"{table}-{first // a_sheet}.png"
        )


if __name__ == "__main__":
    for table in sys.argv[2:] or TABLES:
        save_sheets(Path(sys.argv[1]), table, TABLES[table])
