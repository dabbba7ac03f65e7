"""Walks a box through every screen. Entries are picked by id, so it works in any language.

`python -m tests.screen.tour DIR [--language de] [TABLE ...]` makes contact sheets to look at.
"""

import json
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from firmware_host.language import ENGLISH, languages
from firmware_host.table.inputs import NewGame, ReaderLink
from firmware_host.table.view import Play
from tests.rig import HOARD, PIG, Rig, launch_for, write_board

TABLES = {
    "two": ["Ann", "Ben"],
    "four": ["Zoë", "Łukasz", "Женя", "Σοφία"],
    "world": ["欧阳明月", "محمد", "שרה", "น้ำผึ้ง", "Nguyễn", "ნინო", "김민준", "🎲"],
    "long": [f"Wolfeschlegelsteinhausenbergerdorff the {letter * 9}" for letter in "WMЖШΩÆQXZKÅ語"],
}
SQUARES = [
    'kind = "drink", sips = 20, colour = "red", text = "'
    + "Swap seats with someone taller. " * 3
    + '"',
    'kind = "drink", sips = 0, text = "Sing a line 🎤"',
    'kind = "cannon", move = -3',
    'kind = "red_skull", colour = "red"',
    *["black_skull", "drink", "god", "best_friends", "who_come_back", "heads_or_tails", "spin"],
    *["drink_2_and_play", "never_have_i_ever", "most_likely", "life", "chug"],
]
GLANCE = 0.65  # seconds
TRUE_SIZE = 21.7 / 25.4 * 96 / 128  # a 0.96" panel's pixel, in those of a 96 dpi monitor


def offered(box):
    choices = box.box.snapshot.view.choices
    return [option.id for option in choices.options] if choices else []


def pick(box, *ids):
    for id in ids:
        box.touch(offered(box).index(id))


def menu(box, *ids):
    pick(box, "menu") if box.status["awaiting"] == "pick" else box.hold()
    pick(box, *ids)


def walk_list(box):
    for _ in offered(box):
        box.tap()


def watch_slides(box):
    """Wait until the screen has come round to how it began."""
    first = box.status["screen"]
    for _ in range(8):
        box.wait(min(box.box.snapshot.frame.steady_for + 0.01, 5))
        if box.status["screen"] == first:
            return


def read_pages(box):
    while box.status["awaiting"] == "next":
        watch_slides(box)
        box.tap()


def play_out_turn(box):
    while box.status["awaiting"] not in ("roll", "over"):
        watch_slides(box)
        walk_list(box)
        box.play_on()
    watch_slides(box)


def tour_menus(box):
    box.hold()
    walk_list(box)
    pick(box, "resume")
    for entry in ("scores", "how_to_play"):
        box.hold()
        pick(box, entry if entry in offered(box) else "resume")
        read_pages(box)
    if len(box.status["players"]) > 2:
        for entry in ("sit_out", "come_back"):
            menu(box, entry)
            walk_list(box)
            box.hold()
            watch_slides(box)


def tour_spot(make, names):
    hasty = make("spot", names)
    for _ in range(2):  # the second press is refused
        hasty.press()
        hasty.wait(0.1)
        hasty.release()
        hasty.wait(0.5)
    box = make("spot", names)
    for roll in ("666", "666", *["123"] * (len(names) - 2), "116", "124", "2"):
        box.dice(roll)
        watch_slides(box)
    box.dice("253", "444", "116", "312")
    watch_slides(box)
    box.dice("666", "555", "222", "111")
    tour_menus(box)
    box.box.post(ReaderLink(working=True))
    box.throw((1, 2))
    box.tap()
    box.wait(3)
    walk_list(box)
    pick(box, "by_hand")
    box.hold()
    pick(box, "back", "back")
    box.throw((2, 4, 5), sure=False)
    box.tap()
    box.box.post(ReaderLink(working=False))
    box.tap()
    tie = make("spot", names, config="[spot]\nrounds = 1")
    tie.dice("666", *["111"] * (len(names) - 1), *["246"] * 3 * len(names))
    watch_slides(tie)
    tie.tap()
    walk_list(tie)


def tour_squares(make, folder, names, config, squares):
    for square in squares:
        box = make("oddshot", names, config=write_board(folder, "life", square) + config)
        box.dice(2)
        if box.status["awaiting"] == "timer":
            box.tap()
            box.wait(5)
            box.tap()
        play_out_turn(box)


def tour_oddshot(make, folder, names):
    box = make("oddshot", names)
    watch_slides(box)
    tour_menus(box)
    box = make("oddshot", names, config=write_board(folder))
    box.dice(3)
    box.wait(46 * 60)
    box.tap()
    box.tap()
    box.wait(5)
    walk_list(box)
    box.tap()
    box.hold()
    box.play_to_the_end()
    box = make("oddshot", names, config=write_board(folder, size=8))
    box.dice(*[6] * (len(names) + 1))


def tour_own_board(make, names):
    box = make("oddshot", names, config="[oddshot]\nown_board = true")
    box.dice(4, 3)
    for extra in ("spin", "heads_or_tails", "chug", "never_have_i_ever", "most_likely", "again"):
        menu(box, extra)
        play_out_turn(box)
    tour_menus(box)
    menu(box, "winner", f"seat {len(names)}")


def tour_game_files(make, names):
    pig = make("pig", names[:8], config=PIG + "[pig]\ngoal = 10")
    for rolls, choice in (("5", "roll"), ("14", "bank"), *[("1", "")] * (len(names[:8]) - 1)):
        pig.dice(*rolls)
        watch_slides(pig)
        walk_list(pig)
        pick(pig, *filter(None, [choice]))
        watch_slides(pig)
    pig.dice(6)
    pick(pig, "bank")
    hoard = make("hoard", names[:4], config=HOARD)
    for _ in range(3):
        hoard.tap()
        pick(hoard, "die 2")
        walk_list(hoard)
        pick(hoard, "done")
        play_out_turn(hoard)


MORE_GAMES = {
    "yacht": "dice 3 3 3 1 6, choose other, choose die 2, choose back, keep 3 3 3, dice 5 5, "
    "choose stop, choose full_house",
    "ten_thousand": "dice 1 5 2 3 4 4, keep 1, dice 2 2 2 5 1, choose other, choose die 2, "
    "keep 2 2 2, dice 1 1, keep 1 1, choose bank",
    "shut_the_box": "dice 4 5, choose 9, dice 4 4, choose 8, dice 3 4, choose 7, dice 1 1, dice 2",
    "pig": "dice 5, dice 6, choose bank",
}


def tour_more_games(make, names):
    """A person's turn, the box's, and then the end of the game."""
    for game, lines in MORE_GAMES.items():
        box = make(game, names[:1], boxes=1, config="[pig]\ngoal = 12\n[ten_thousand]\ngoal = 500")
        for number, line in enumerate(lines.split(", ")):
            box.script(line)
            watch_slides(box) if box.status["awaiting"] != "next" else None
            walk_list(box)
            for entry in ("hint", "scores", "how_to_play") if number == 0 else ():
                menu(box, entry)
                read_pages(box)
        while box.status["turn"] not in (None, names[0]):
            box.wait(1)
        watch_slides(box)
    box = make()
    pick(box, "more_games")
    walk_list(box)
    pick(box, "game yacht")
    walk_list(box)
    pick(box, "box")
    walk_list(box)
    pick(box, "best")


def tour_settings(box):
    """Every entry of every list, changing nothing."""
    walk_list(box)
    for entry in offered(box):
        if entry not in ("back", "reset"):
            pick(box, entry)
            tour_settings(box) if entry.startswith("group") else walk_list(box)
            pick(box, "back")


def tour_players(box):
    pick(box, "players")
    walk_list(box)
    pick(box, "add")
    for _ in range(20):
        pick(box, "UVWXYZ", "W")
    pick(box, "delete")
    walk_list(box)
    pick(box, "cancel", "change")
    walk_list(box)
    box.touch(0)
    walk_list(box)


def tour_the_box(make, folder, names):
    players = f"players = {json.dumps(names, ensure_ascii=False)}\n[spot]\nrounds = 1"
    box = make(config=players, state=folder / "state")
    pick(box, "champions")
    read_pages(box)
    for winning in ("111", "555"):  # the second game breaks the first one's records
        pick(box, "game spot", f"players {len(names)}")
        box.dice("666", *["111"] * (len(names) - 1), *[winning] * 3, *["246"] * 3 * len(names[1:]))
        watch_slides(box)
        menu(box, "new_game")
    pick(box, "champions")
    read_pages(box)
    walk_list(box)
    pick(box, "game oddshot")
    walk_list(box)
    pick(box, "drinks")
    walk_list(box)
    pick(box, "players 2")
    menu(box, "join")
    walk_list(box)
    box.hold()
    menu(box, "rename", "seat 1")
    box.type(names[1])
    walk_list(box)
    pick(box, "no", "cancel")
    box.ask(NewGame("spot", 2, by_a_person=True))
    walk_list(box)
    pick(box, "new_game")
    box.hold()
    walk_list(box)
    pick(box, "end_game", "unfinished")
    walk_list(box)
    pick(box, "back", "set_up", "forget")
    for what in ("game", "person", "everything"):
        walk_list(box)
        pick(box, what)
        if what != "everything":
            box.touch(0)
        read_pages(box)
        walk_list(box)
        pick(box, "no")
    pick(box, "back", "set_up", "self_test")
    for _ in range(4):
        box.wait(3)
        box.tap()
    box.hold()
    pick(box, "set_up", "calibrate")
    for _ in ("START", "END"):
        box.hold()
        walk_list(box)
        box.hold()
    box.tap()
    pick(box, "off")
    box.wait(6)
    box.close()
    tour_players(make(config=players))


class Glancing(Rig):
    """Also draws a few frames of each animation, which is far cheaper than all of them."""

    def _run_until(self, end):
        while self.box.snapshot.frame.moving and self.now + GLANCE < end:
            super()._run_until(self.now + GLANCE)
        super()._run_until(end)


def tour(names, watch, *, language=ENGLISH):
    """Calls `watch(snapshot)` for each frame that is drawn."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def make(*args, config="", **launch):
            config = f'language = "{language}"\n{config}'
            box = Glancing(launch_for(folder, *args, config=config, **launch))
            box.box.display.show = watch  # sending frames to the panel would cost a third more
            box.wait(0)
            return box

        tour_spot(make, names)
        tour_squares(make, folder, names, "", SQUARES)
        other_stakes = 'forfeit = "points"' if names[2:] else "sip_limit = 1"
        tour_squares(make, folder, names, other_stakes, SQUARES)
        tour_oddshot(make, folder, names)
        tour_own_board(make, names)
        tour_game_files(make, names)
        tour_more_games(make, names)
        tour_the_box(make, folder, names)
        if not names[2:]:  # no name appears in them
            settings = make()
            pick(settings, "set_up", "settings")
            tour_settings(settings)


def contact_sheet(images, columns=5, scale=2):
    size = round(128 * scale), round(64 * scale)
    width, height = size[0] + 12, size[1] + 12
    sheet = Image.new("RGB", (width * columns, height * -(-len(images) // columns)), "#445")
    for index, image in enumerate(images):
        row, column = divmod(index, columns)
        picture = image.convert("L").resize(size, Image.Resampling.BOX)
        sheet.paste(picture, (column * width + 6, row * height + 6))
    return sheet


def save_sheets(folder, table, language, a_sheet=45):
    names, kinds = TABLES[table], {}

    def keep_one_of_a_kind(snapshot):
        words = " ".join(snapshot.frame.words[:-1])
        for name in sorted(names, key=len, reverse=True):
            words = words.replace(name, "")
        choices, captions = snapshot.view.choices, snapshot.view.captions
        choices = None if isinstance(snapshot.view.picture, Play) else choices
        kind = (
            (choices.title, choices.detail[:2]) if choices else "".join(filter(str.isalpha, words))
        )
        kinds.setdefault((kind, captions.refusing, captions.is_held), snapshot.frame.image)

    tour(names, keep_one_of_a_kind, language=language)
    images, stem = list(kinds.values()), f"{language}-{table}"
    for number, first in enumerate(range(0, len(images), a_sheet)):
        contact_sheet(images[first : first + a_sheet]).save(folder / f"{stem}-{number}.png")
    return images


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tables", nargs="*", help=f"some of: {', '.join(TABLES)}")
    parser.add_argument("--language", choices=languages(), default=ENGLISH)
    asked = parser.parse_intermixed_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    tours = [save_sheets(asked.folder, table, asked.language) for table in asked.tables or TABLES]
    true_size = contact_sheet(tours[0], columns=13, scale=TRUE_SIZE)
    true_size.save(asked.folder / f"{asked.language}-true-size.png", dpi=(96, 96))


if __name__ == "__main__":
    main()
