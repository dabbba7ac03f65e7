"""Presses of the button that it takes to add four names."""

from contextlib import closing

from firmware_host.language.first_names import NAMES
from firmware_host.table.inputs import Touched
from tests.benchmarks.figures import Figure
from tests.rig import Rig, launch_for

MOST_PRESSES = 69
COMMON = {
    "en": ["Olivia", "Noah", "James", "Mary"],
    "de": ["Sophia", "Noah", "Thomas", "Ursula"],
    "es": ["Lucía", "Hugo", "Antonio", "Carmen"],
}
NOT_LISTED = ["Cleo", "Dara", "Rhys", "Suki"]


class Speller:
    """Takes the whole name once that is among the first two entries, or else its next letter."""

    def __init__(self, box):
        self.box, self.presses = box, 0

    @property
    def scene(self):
        return self.box.box.table.stage.scene

    def pick(self, wanted):
        choices = self.scene.choices()
        option = next(filter(wanted, choices.options))
        self.presses += (choices.options.index(option) - choices.selected) % len(
            choices.options
        ) + 1
        self.box.ask(Touched(option.id, self.box.box.table.stage.scene_number))

    def add(self, name):
        self.pick(lambda option: option.id == "add")
        while (so_far := self.scene.picture(0, None).so_far) != name:
            if name in self.scene.choices().labels[:4]:
                self.pick(lambda option: option.label == name)
                continue
            letter = name[len(so_far)].upper()
            self.pick(lambda it, letter=letter: letter in it.label.split() or _holds(it.id, letter))
            self.pick(lambda it, letter=letter: it.id == letter)
        self.pick(lambda option: option.id == "done")


def _holds(id, letter):
    return letter in id and id != id.lower()


def presses_for(folder, language, names):
    """From the list of players, which is empty, until it has them all."""
    with closing(Rig(launch_for(folder, config=f'language = "{language}"'))) as box:
        speller = Speller(box)
        speller.pick(lambda option: option.id == "players")
        speller.presses = 0
        for name in names:
            speller.add(name)
        assert [*box.config.roster.names] == names
        return speller.presses


def listed(language):
    return (NAMES / f"{language}.txt").read_text("utf-8").partition("\n")[2].split()


def figures(folder):
    for language, names in COMMON.items():
        presses = presses_for(folder, language, names)
        yield Figure(
            f"presses for four common names, {language}", presses, "", MOST_PRESSES, "under 70"
        )
    presses = presses_for(folder, "en", NOT_LISTED)
    yield Figure("presses for four rare names", presses, "", None, "")
