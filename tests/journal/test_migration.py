"""What the last release stored opens whole, however the migration is cut short."""

import json
import multiprocessing
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.daemon.box import Box
from firmware_host.devices.oled import Oled
from firmware_host.journal import migration
from firmware_host.journal.state_files import ChangedSettings, KnownPlayers, StateFiles
from firmware_host.screen.canvas import Canvas
from tests.journal.games import SPOT, opened, sql, told
from tests.journal.test_faults import full, read_only, state  # noqa: F401
from tests.rig import Rig, launch_for

HERE = Path(__file__).parent
IN_USE = HERE / "format-1-in-use"
EXPECTED = json.loads((IN_USE / "expected.json").read_bytes())


def history(folder):
    result = CliRunner().invoke(main, ["history", "--state", str(folder), "--json"])
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


def assert_whole(box, expected=EXPECTED):
    def assert_at(status):
        assert {key: box.status[key] for key in status} == status

    past = history(box.box.launch.state)
    assert [[game["game"], game["began"]] for game in past["games"]] == expected["games"]
    assert [(row["name"], row["wins"]) for row in past["wins"]] == [
        ("O'Hara", 2),
        ("Marai", 1),
        ("Ben", 0),
    ]
    assert {(record["holder"], record["value"]) for record in past["records"]} == {("Marai", 6)}
    assert box.config.roster.names == ("Marai", "O'Hara", "Smith, Jo", "Женя")
    box.pick("unfinished")
    assert box.status["choices"][1:] == ["4 players", "Cat and Dan", "Back"]
    box.pick("unfinished 2")
    assert_at(expected["oddshot"])
    assert "Zoë" in box.screen
    box.menu("End game")
    box.pick("game spot", "resume")
    # Two spellings of one name sat at that table, and are still told apart.
    first, second = expected["spot"]["players"]
    assert_at(expected["spot"] | {"players": [first, second | {"name": "O’hara 2"}]})
    chosen = box.box.settings.of_game
    assert (chosen["spot"].rounds, chosen["oddshot"].forfeit) == (1, "points")
    assert len(box.config.offer("oddshot").options().board) == 30
    assert not list(box.box.launch.state.glob("*damaged*"))


def test_the_kept_folder_opens_whole_and_history_reads_it_before_and_after(rig, tmp_path):
    folder = shutil.copytree(IN_USE, tmp_path / "state")
    before = history(folder)
    assert sql(folder, "PRAGMA user_version") == [(1,)]
    rig(state=folder).close()
    assert (history(folder), sql(folder, "PRAGMA user_version")) == (before, [(2,)])
    assert len({game["id"] for game in before["games"]}) == len(before["games"])
    assert_whole(rig(state=folder))


def test_a_folder_fresh_from_the_last_release_opens_whole_and_is_then_too_new_for_it(
    rig, tmp_path, last_release
):
    script = (HERE.parent / "released/fill_a_state_folder.py").read_text("utf-8")
    printed = subprocess.check_output(
        [sys.executable, "-c", script, tmp_path], cwd=last_release.folder
    )
    assert_whole(box := rig(state=tmp_path / "state"), json.loads(printed))
    box.close()
    last_release("sim", "--state", tmp_path / "state", "--script", "-")
    aside = {path.name for path in (tmp_path / "state").glob("*-1.*") if "db-" not in path.name}
    assert aside == {"journal-newer-1.db", "players-newer-1.json", "settings-newer-1.json"}


def start_until_killed(folder, pipe):
    """Says when the migration begins and ends. Each game takes a while, as on a Pi."""
    launch, copy_game = launch_for(folder, state=folder / "state"), migration.copy_game
    migration.copy_game = lambda *what: (copy_game(*what), time.sleep(0.0005))
    pipe.send("begins")
    began = time.monotonic()
    Box(launch, time.monotonic)
    pipe.send(time.monotonic() - began)
    time.sleep(60)


def test_a_hundred_kills_in_the_migration_lose_nothing(rig, tmp_path):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "tests.journal.victim"])
    folder, luck, lasts, formats = tmp_path / "state", Random(1), None, set()
    whole = None
    for _ in range(101):
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(IN_USE, folder)
        reading, writing = context.Pipe(duplex=False)
        process = context.Process(target=start_until_killed, args=(tmp_path, writing))
        process.start()
        assert reading.recv() == "begins"
        if lasts is None:
            lasts = reading.recv()
        else:
            reading.poll(luck.uniform(0, lasts))
        process.kill()
        process.join()
        formats.add((folder / "journal.db").read_bytes()[63])
        with closing(rig(state=folder)) as box:
            found = [match.game for match in box.box.table.referee.in_hand], box.config.roster
            found += (history(folder), sql(folder, "SELECT * FROM moves"), box.box.settings.of_game)
            if whole is None:
                assert_whole(box)
        whole = whole or found
        assert found == whole
    assert formats == {1, 2}


def test_the_oled_shows_its_progress(rig, tmp_path, monkeypatch):
    shown, show, frame = [], Oled.show, Canvas.frame
    words = {}

    def noting(canvas):
        made = frame(canvas)
        words[id(made.image)] = " ".join(made.words)
        return made

    monkeypatch.setattr(migration, "REPORT_EVERY", 4)
    monkeypatch.setattr(Canvas, "frame", noting)
    monkeypatch.setattr(
        Oled,
        "show",
        lambda oled, image, *how: (shown.append(words[id(image)]), show(oled, image, *how))[1],
    )
    rig(state=shutil.copytree(IN_USE, tmp_path / "state"))
    assert shown[:3] == [f"Saved games Updating {done} of 8…" for done in (0, 4, 8)]


@pytest.mark.parametrize("disk", [full, read_only])
def test_old_games_play_on_until_the_disk_lets_them_be_migrated(rig, tmp_path, state, disk):  # noqa: F811
    shutil.copytree(IN_USE, state, dirs_exist_ok=True)
    sql(state, "PRAGMA wal_checkpoint")
    launch = launch_for(tmp_path, state=state)
    assert_whole(rig(state=shutil.copytree(IN_USE, tmp_path / "so that all is loaded")))
    with disk(state):
        box = Rig(launch)
        box.pick("resume")
        box.dice("555")
    assert "not saving" in box.screen
    box.wait(6)
    box.close()
    box = rig(state=state)
    box.pick("resume")
    assert (box.status["last_roll"], len(history(state)["games"])) == ([5, 5, 5], 8)


def test_an_old_journal_with_damage_is_kept_and_the_rest_is_migrated(tmp_path):
    folder = shutil.copytree(IN_USE, tmp_path / "state")
    sql(folder, "UPDATE standings SET summary = replace(summary, 'Marai', 'Marci') WHERE game = 1")
    with opened(folder) as (journal, resumed):
        assert (told(journal), resumed[SPOT].last_roll.faces) == (["journal_damaged"], (1, 5, 5))
    assert (len(history(folder)["games"]), (folder / "journal-damaged-1.db").exists()) == (7, True)


def test_an_altered_old_game_is_not_made_sound(tmp_path):
    folder = shutil.copytree(IN_USE, tmp_path / "state")
    sql(folder, "UPDATE moves SET move = replace(move, '[1,5,5]', '[5,5,5]')")
    for _ in range(2):
        with opened(folder) as (_, resumed):
            assert resumed == {}


def test_games_that_had_no_checksums_get_them(tmp_path):
    folder = shutil.copytree(HERE / "format-1", tmp_path / "state")
    with opened(folder) as (journal, resumed):
        assert (told(journal), resumed[SPOT].last_roll.faces) == ([], (5, 5, 5))
    sql(folder, "UPDATE moves SET move = replace(move, '[5,5,5]', '[5,5,4]')")
    with opened(folder) as (journal, resumed):
        assert (told(journal), resumed) == (["game_lost"], {})


@pytest.mark.parametrize("name", ["players.json", "settings.json"])
def test_no_flipped_bit_in_a_small_file_passes_unseen(rig, tmp_path, name):
    rig(state=(folder := shutil.copytree(IN_USE, tmp_path / "state"))).close()
    kind = KnownPlayers if name == KnownPlayers.file else ChangedSettings
    sound = (folder / name).read_bytes()
    assert StateFiles(folder).peek(kind)
    for bit in range(8 * len(sound)):
        content = bytearray(sound)
        content[bit // 8] ^= 1 << bit % 8
        with (folder / name).open("r+b") as file:
            file.write(content)
        assert StateFiles(folder).peek(kind) is None, content
    assert f"{name} was damaged" in rig(state=folder).screen
