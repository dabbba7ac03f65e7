"""A box that has been lived with, and the owner's commands."""

import json
import multiprocessing
import os
import shutil
from contextlib import closing
from itertools import count
from pathlib import Path

from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.table.effects import ChangeSetting, KeepCalibration, KeepFile
from firmware_host.table.inputs import ChangePeople
from tests.rig import PIG_FILE, Rig, launch_for

SETTINGS = """\
players = ["Annabel", "Benedikt"]
games = ["more/pig.py"]
[spot]
rounds = 1
[oddshot]
forfeit = "points"
most_likely = "cards.txt"
[mqtt]
password = "hunter2"
"""


def tablebox(home, *words, answer=None, status=0):
    folders = ["--state", home / "state", "--config", home / "box.toml"]
    result = CliRunner().invoke(main, [*map(str, [*words, *folders])], input=answer)
    assert result.exit_code in ((0, 2) if status is None else [status]), (result.output, result)
    return result.output


def history(home):
    return json.loads(tablebox(home, "history", "--json"))


def box_at(home, *game, **more):
    config = (home / "box.toml").read_text("utf-8")
    return closing(Rig(launch_for(home, *game, state=home / "state", config=config, **more)))


def lived_in(home):
    """Annabel has beaten Benedikt and lost to Cordelia. A game of each kind is in hand."""
    (home / "more").mkdir(parents=True)
    shutil.copy(PIG_FILE, home / "more/pig.py")
    (home / "cards.txt").write_text("own a parrot\nmiss a train\nsing in the bath\n")
    (home / "box.toml").write_text(SETTINGS)
    for players, first, second in [("Annabel,Benedikt", 135, 124), ("Cordelia,Annabel", 124, 246)]:
        with box_at(home, "spot", players) as box:
            box.dice(665, 112, first, 246, 246, second, 246, 246)
    with box_at(home, "pig", "Benedikt,Cordelia") as box:
        box.tap()
    with box_at(home, "oddshot", "Benedikt,Annabel") as box:
        for _ in range(6):
            box.play_on()
        box.ask(ChangeSetting("oled.rotation", "180"))
        box.ask(KeepCalibration(700, 2200))
        box.ask(ChangePeople("add", "Cordelia"))
        box.ask(KeepFile("oddshot.never_have_i_ever", "Ours", b"eaten a snail\nflown a kite\n"))
    return home


def as_found(home):
    """All that a person could tell of the box there."""
    past = history(home)
    with box_at(home) as box:
        assert box.status["awaiting"] == "menu", box.screen
        table, settings = box.box.table, box.box.settings
        return (
            past,
            [repr(match.game) for match in table.referee.in_hand],
            (box.config.roster, table.stage.dial, settings.family, settings.oled, settings.mqtt),
            settings.of_game["oddshot"],
        )


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def _die_at_step(step, home, words):
    """At each call that changes the disk, and so at every state that a kill could leave."""
    steps = count(1)

    def mortal(call):
        return lambda *args, **more: os._exit(9) if next(steps) == step else call(*args, **more)

    for name in ("rename", "replace", "unlink", "rmdir", "mkdir", "fsync", "chmod"):
        setattr(os, name, mortal(getattr(os, name)))
    tablebox(home, *words, "--yes")


def killed_at_each_step(original, *words):
    """Yields the folder after each kill, and at last after a run that got to its end."""
    context, home = multiprocessing.get_context("forkserver"), original.with_name("victim")
    context.set_forkserver_preload(
        [__name__, "firmware_host.cli.forget", "firmware_host.cli.restore"]
    )
    for step in count(1):
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(original, home)
        process = context.Process(target=_die_at_step, args=(step, Path(home), words))
        process.start()
        process.join()
        assert process.exitcode in (0, 9)
        yield home
        if process.exitcode == 0:
            return
