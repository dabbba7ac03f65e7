"""One file is the whole box, and putting it back is all or nothing."""

import json
import shutil
import stat
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from firmware_host.backup import unpacking
from firmware_host.backup.contents import MANIFEST
from firmware_host.table.effects import ChangeSetting
from tests.journal.games import sql
from tests.journal.owner import (
    SETTINGS,
    as_found,
    box_at,
    files_in,
    history,
    killed_at_each_step,
    lived_in,
    tablebox,
)
from tests.journal.test_migration import IN_USE, assert_whole


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    home = lived_in(tmp_path_factory.mktemp("owner") / "home")
    tablebox(home, "backup", home.parent / "box.zip")
    return home


@pytest.fixture
def backup(original):
    return original.parent / "box.zip"


@pytest.fixture
def home(original, tmp_path):
    return shutil.copytree(original, tmp_path / "home")


@pytest.fixture
def other(tmp_path):
    """A different box, with a deck of the same name."""
    (other := tmp_path / "other").mkdir()
    (other / "cards.txt").write_text("lose a shoe\nwin a raffle\n")
    (other / "box.toml").write_text('[oddshot]\nmost_likely = "cards.txt"')
    with box_at(other, "spot", "Xavier,Yolanda") as box:
        box.tap()
    return other


def rezipped(backup, to, change):
    with ZipFile(backup) as source:
        members = {name: source.read(name) for name in source.namelist()}
    members[MANIFEST] = manifest = json.loads(members[MANIFEST])
    members = change(members, manifest) or members
    with ZipFile(to, "w", ZIP_DEFLATED) as target:
        for name, content in members.items():
            target.writestr(name, json.dumps(content) if content is manifest else content)
    return to


def test_a_backup_made_in_mid_game_gives_the_same_prompt_on_a_new_card(home, tmp_path):
    with box_at(home) as box:
        box.pick("resume")
        box.play_on()
        tablebox(home, "backup", tmp_path / "now.zip")
        at = box.status
    said = tablebox(new := tmp_path / "new", "restore", tmp_path / "now.zip", answer="y")
    assert "Games in it: 4" in said and "pig.py, a program that the box will run" in said
    assert as_found(new) == as_found(home)
    with box_at(new) as box:
        box.pick("resume")
        assert box.status == at
    assert (new / "box.toml").read_text() == SETTINGS
    modes = {stat.S_IMODE(it.stat().st_mode) for it in (tmp_path / "now.zip", new / "box.toml")}
    assert modes == {0o600}


def test_what_it_replaces_is_kept_even_the_second_time(original, backup, other):
    before = as_found(other)
    for _ in range(2):
        tablebox(other, "restore", backup, "--yes")
        assert as_found(other) == as_found(original)
    shutil.copy(other / "state/before-restore-1.toml", other / "box.toml")
    shutil.move(other / "state/before-restore-1", other / "aside")
    shutil.rmtree(other / "state")
    (other / "aside").rename(other / "state")
    assert as_found(other) == before


@pytest.mark.parametrize("typed", ["../far/cards.txt", "..\\\\far\\\\cards.txt", "{far}/cards.txt"])
def test_a_file_from_elsewhere_is_put_beside_the_settings(home, tmp_path, typed):
    (far := tmp_path / "far").mkdir()
    shutil.move(home / "cards.txt", far)
    (home / "box.toml").write_text(SETTINGS.replace("cards.txt", typed.format(far=far)))
    with box_at(home) as box:  # a choice on the box lasts only while the file says the same
        box.ask(ChangeSetting("oddshot.most_likely", "most_likely"))
    before = as_found(home)
    tablebox(home, "backup", tmp_path / "far.zip")
    shutil.rmtree(far)
    tablebox(new := tmp_path / "new", "restore", tmp_path / "far.zip", "--yes")
    assert (as_found(new), far.exists()) == (before, False)
    assert "own a parrot" in (new / "restored-1/2/cards.txt").read_text()


def test_an_older_format_is_migrated(rig, tmp_path):
    shutil.copytree(IN_USE, tmp_path / "old/state")
    (tmp_path / "old/box.toml").touch()
    tablebox(tmp_path / "old", "backup", tmp_path / "old.zip")
    tablebox(tmp_path, "restore", tmp_path / "old.zip", "--yes")
    assert_whole(rig(state=tmp_path / "state"))


def test_one_that_was_unpacked_and_zipped_again_on_a_mac_reads_the_same(original, backup, other):
    def as_finder_does(members, _):
        forks = {f"__MACOSX/box/._{name}": b"fork" for name in members}
        return {f"box/{name}": content for name, content in members.items()} | forks

    tablebox(other, "restore", rezipped(backup, other / "mac.zip", as_finder_does), "--yes")
    assert as_found(other) == as_found(original)


def flip(members, name):
    members[name] = members[name].replace(b"Cordelia", b"Cordelib")


BAD = {
    "not a tablebox backup": lambda members, _: {"photo.jpg": b""},
    "newer tablebox": lambda _, manifest: manifest.update(format=3),
    "damaged": lambda members, _: flip(members, "state/journal.db"),
    "is cut short, damaged": lambda members, _: flip(members, "state/players.json"),
    "cut short": lambda members, _: members.__delitem__("box.toml"),
    "no zip": lambda members, manifest: (
        manifest["state"].append("../../out.json") or members | {"state/../../out.json": b""}
    ),
    "settings cannot be used": lambda members, _: members.update({"box.toml": b"family = 7"}),
    "too big": lambda members, _: members | {f"{number}": b"" for number in range(1000)},
    "1 GiB": lambda members, _: members | {"zeros": bytes(2**21)},
}


@pytest.mark.parametrize("said", BAD)
def test_a_bad_backup_changes_nothing(backup, other, tmp_path, monkeypatch, said):
    monkeypatch.setattr(unpacking, "MOST_BYTES", 2**21)
    bad, before = rezipped(backup, tmp_path / "bad.zip", BAD[said]), files_in(tmp_path)
    assert said in tablebox(other, "restore", bad, "--yes", status=2)
    assert files_in(tmp_path) == before


def test_a_backup_cut_or_altered_anywhere_is_refused_or_still_whole(original, backup, tmp_path):
    whole, expected = backup.read_bytes(), history(original)
    for at in range(0, len(whole), len(whole) // 40):
        (cut := tmp_path / "cut.zip").write_bytes(whole[:at])
        tablebox(tmp_path / "never", "restore", cut, "--yes", status=2)
        cut.write_bytes(whole[:at] + bytes([whole[at] ^ 16]) + whole[at + 1 :])
        if "Restored." in tablebox(tmp_path / "new", "restore", cut, "--yes", status=None):
            assert history(tmp_path / "new") == expected
    assert not (tmp_path / "never").exists()


@pytest.mark.parametrize("typed", ["../out.txt", ".profile", "link/out.txt", "{outside}/out.txt"])
def test_nothing_is_written_outside_its_folders(backup, other, tmp_path, typed):
    (other / "link").symlink_to(tmp_path)

    def aim(members, manifest):
        manifest["named"][typed.format(outside=tmp_path)] = "extra"
        members["extra"] = b"gotcha"

    tablebox(other, "restore", rezipped(backup, tmp_path / "odd.zip", aim), "--yes")
    (written,) = (path for path, content in files_in(tmp_path).items() if content == b"gotcha")
    assert written.is_relative_to(other / "restored-1")


def test_neither_command_runs_a_game_file(home, tmp_path):
    (home / "more/pig.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    tablebox(home, "backup", tmp_path / "code.zip")
    tablebox(tmp_path / "new", "restore", tmp_path / "code.zip", "--yes")
    assert not (tmp_path / "ran").exists()


def test_no_is_the_first_answer_and_a_running_box_is_left_alone(backup, other):
    before = as_found(other)
    assert "It replaces the games (1)" in tablebox(other, "restore", backup, answer="\n", status=1)
    with box_at(other):
        assert "Stop it first" in tablebox(other, "restore", backup, "--yes", status=2)
    assert as_found(other) == before


def test_a_damaged_box_is_backed_up_as_far_as_it_can_be_read(home, tmp_path):
    sql(home / "state", "UPDATE standings SET summary = 'x' WHERE game = 1")
    assert "journal.db is damaged" in tablebox(home, "backup", tmp_path / "rest.zip")
    tablebox(tmp_path / "new", "restore", tmp_path / "rest.zip", "--yes")
    assert len(history(tmp_path / "new")["games"]) == 3


def test_a_backup_never_replaces_a_file(home):
    assert "is there already" in tablebox(home, "backup", home / "box.toml", status=2)


def test_a_kill_at_any_step_leaves_the_old_box_or_the_new(original, backup, other):
    old = as_found(other)
    *killed, new = map(as_found, killed_at_each_step(other, "restore", backup))
    assert killed == [old] * killed.count(old) + [new] * killed.count(new)
    assert new == as_found(original) and old in killed and new in killed
