"""The real box on mock pins and a virtual clock, with a player's habits built in.

Tests get one from the `rig` fixture: `box = rig("spot", "Ann,Ben", config="family = true")`.
"""

from pathlib import Path

from firmware_host.cli.launching import hardware_opener
from firmware_host.daemon.launch import Launch
from firmware_host.games.registry import load_settings
from firmware_host.simulator.script import play_line
from firmware_host.simulator.virtual import VirtualBox
from firmware_host.table.inputs import NewGame, Touched, Typed

PIG_FILE = Path(__file__).parent / "games/pig_of_0_1_0.py"  # as people have copied it
PIG = f'games = ["{PIG_FILE}"]\n'
HOARD = f'games = ["{Path(__file__).parent / "games/hoard.py"}"]\n'


def launch_for(
    folder, game=None, players="Ann,Ben", *, boxes=0, config="", seed=1, mock=True, **launch
):
    """`config` is the text of a settings file, which is written into `folder`."""
    (folder / "box.toml").write_text(config, encoding="utf-8")
    names = tuple(players.split(",") if isinstance(players, str) else players)
    new_game = NewGame(game, names, boxes) if game else None
    return Launch(
        settings=load_settings(folder / "box.toml"),
        seed=seed,
        new_game=new_game,
        open_hardware=hardware_opener(mock=mock),
        **launch,
    )


def write_board(folder, *squares, size=24):
    """A board with these squares from square 1 on, and plain ones after. Returns its setting."""
    tables = [f'kind = "{square}"' if "=" not in square else square for square in squares]
    tables = ['kind = "start"', *tables, *['kind = "drink"'] * (size - 1 - len(tables))]
    lines = ",\n".join(f"{{ {table} }}" for table in tables)
    (folder / "board.toml").write_text(
        f'name = "Test"\nsquares = [\n{lines}\n]\n', encoding="utf-8"
    )
    return '[oddshot]\nboard = "board.toml"\n'


class Hands:
    """What a player does, given `tap`, `hold` and `status`."""

    @property
    def screen(self):
        """The words on the OLED, as one line."""
        return " ".join(" ".join(self.status["screen"]).split())

    def column(self, key):
        return {player["name"]: player[key] for player in self.status["players"]}

    def choose(self, *labels):
        for label in labels:
            choices = self.status["choices"]
            assert label in choices, f"{label} is not among {choices}"
            while self.status["selected"] != label:
                self.tap()
            self.hold()

    def spell(self, letters):
        """Enter these letters of a name, and finish it."""
        for letter in letters.upper():
            self.choose(next(c for c in self.status["choices"] if letter in c.split()), letter)
        self.choose("Done")

    def menu(self, *labels):
        """Open the menu from play, and go down through these entries."""
        if self.status["awaiting"] == "pick":
            self.choose("Menu")
        else:
            self.hold()
        self.choose(*labels)

    def play_on(self):
        """Do the next thing, as a table that follows the screen would."""
        status = self.status
        if status["awaiting"] in ("pick", "menu"):
            self.hold()
        elif status["timer"] is not None:
            self.wait(9)
        else:
            self.tap()

    def play_to_the_end(self, most_presses=5000):
        for _ in range(most_presses):
            if self.status["awaiting"] == "over":
                return
            self.play_on()
        raise AssertionError(f"no winner after {most_presses} presses")


class Rig(Hands, VirtualBox):
    @property
    def status(self):
        return self.box.snapshot.status()

    @property
    def game(self):
        return self.box.snapshot.game

    def dice(self, *rolls):
        """Throw each roll, written as "253"."""
        for roll in rolls:
            self.throw(tuple(map(int, str(roll))))

    @property
    def config(self):
        return self.box.snapshot.config

    def post(self, happening):
        self.box.post(happening)
        self.wait(0)
        self.rest()

    def pick(self, *ids):
        """Go down through these entries, by their ids and at once."""
        for id in ids:
            assert id in self.status["choice_ids"], f"{id} is not among {self.status['choice_ids']}"
            self.touch(self.status["choice_ids"].index(id))

    def script(self, *lines):
        """Raises BadInput at a line that is refused."""
        for line in lines:
            play_line(self, line)

    def type(self, name):
        self.ask(Typed(name, self.box.snapshot.view.scene))

    def touch(self, index):
        """Pick a choice as a page does."""
        self.post(Touched(index, self.box.snapshot.view.scene))

    def close(self):
        self.box.close()
