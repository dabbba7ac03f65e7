"""Backing up, restoring and forgetting from a paired page."""

import io
import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from firmware_host.journal.seal import sealed
from firmware_host.journal.state_files import ChangedSettings
from firmware_host.settings.changes.on_box import Change
from firmware_host.web import owner
from tests.journal.owner import SETTINGS, as_found, files_in, history, lived_in, tablebox
from tests.rig import launch_for
from tests.web.stage import PHONE, Visitor, staged
from tests.web.wire import ANOTHER_DEVICE, address_in, client


@pytest.fixture
def old(tmp_path):
    return lived_in(tmp_path / "old")


@pytest.fixture
def new(tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new/box.toml").write_text("")
    return tmp_path / "new"


@contextmanager
def served(home, more=""):
    config = (home / "box.toml").read_text() + more
    with staged(launch_for(home, state=home / "state", config=config)) as box:
        yield box


def post(box, path, body=b"", **headers):
    with closing(HTTPConnection(*address_in(box.url))) as connection:
        connection.request("POST", path, body, {"Origin": box.url.rstrip("/")} | headers)
        response = connection.getresponse()
        return response, response.read()


def downloaded(home):
    with served(home) as box:
        return post(box, "/backup")[1]


def by_command(home):
    tablebox(home, "backup", home / "backup.zip")
    return (home / "backup.zip").read_bytes()


def offer(box, backup):
    return json.loads(post(box, "/restore?name=mine.zip", backup)[1])


def restore(home, backup):
    with served(home) as box, client(address_in(box.url)) as page:
        return page.done("restore", ticket=offer(box, backup)["ticket"])["said"]


def test_its_backup_holds_no_password_but_all_the_rest(old, new):
    (old / "box.toml").write_text(f"# was hunter1\n{SETTINGS}")
    (old / "state/hotspot.json").write_text('{"password": "hunter3hunter3"}')
    with served(old) as box:
        response, backup = post(box, "/backup")
    assert "passwords" in unquote(response.headers["said"])
    with ZipFile(io.BytesIO(backup)) as opened:
        assert not any(b"hunter" in opened.read(name) for name in opened.namelist())
    (new / "backup.zip").write_bytes(backup)
    tablebox(new, "restore", new / "backup.zip", "--yes")
    (old / "box.toml").write_text(SETTINGS.replace('password = "hunter2"', ""))
    assert as_found(new) == as_found(old)


def test_its_restore_brings_what_the_page_could_set_and_names_the_rest(old, new):
    (old / "box.toml").write_text(f"{SETTINGS}[pins]\nbutton = 5\n")
    said = restore(new, by_command(old))
    assert said == "Restored. Left out: games, mqtt.password, pins.button."
    assert (new / "box.toml").read_text() == "" and not [*new.rglob("*.py")]
    (_, was_in_hand, was_set, was_oddshot), now = as_found(old), as_found(new)
    assert now[1][::2] == was_in_hand[::2]  # between them is Pig, now by the box's own rules
    assert (now[2][:4], now[3]) == (was_set[:4], was_oddshot)
    assert history(new)["wins"] == history(old)["wins"]


def test_restoring_a_box_onto_itself_leaves_its_own_files_in_charge(old):
    before = as_found(old)
    assert restore(old, downloaded(old)) == "Restored."
    assert as_found(old) == before
    assert not (old / "state/files/oddshot.most_likely").exists()
    assert restore(old, downloaded(old)) == "Restored."
    assert len([*old.glob("state/before-restore-*")]) == 2


def test_a_backup_cannot_name_a_path_or_leave_family_mode(old, new):
    (secret := new / "secret.txt").write_text("sleep with a teddy\nhide the key\n")
    changes = {
        "oddshot.never_have_i_ever": Change(str(secret), ""),
        "family": Change(False, ""),
        "dice.port": Change("/dev/null", ""),
    }
    (old / "state/settings.json").write_bytes(sealed(ChangedSettings(changes=changes)))
    (old / "state/files/oddshot.board").mkdir()
    (old / "state/files/oddshot.board/run.py").write_text("print('hello')")
    (new / "box.toml").write_text("family = true\n")
    said = restore(new, by_command(old))
    assert all(name in said for name in [*changes, "run.py"])
    _, _, (_, _, family, *_), oddshot = as_found(new)
    assert family and "hide the key" not in oddshot.never_have_i_ever.get()


def test_family_mode_that_begins_while_the_page_asks_is_kept(old, new):
    with served(new) as box, client(address_in(box.url)) as page:
        ticket = offer(box, by_command(old))["ticket"]
        page.done("change", key="family", value="True")
        assert "family" in page.done("restore", ticket=ticket)["said"]
        assert box.rig.box.settings.family
        assert "Choose the file again" in page.refusal("restore", ticket=ticket)


def test_a_bad_file_or_an_unanswered_question_changes_nothing(old, monkeypatch):
    backup, before = by_command(old), as_found(old)
    with served(old) as box, client(address_in(box.url)) as page:
        ticket = offer(box, backup)["ticket"]
        assert "mine.zip is cut short" in offer(box, backup[:-40])["refused"]
        assert "Nothing was restored" in page.refusal("restore", ticket=ticket)
        monkeypatch.setattr(owner, "LARGEST_BACKUP", len(backup) - 1)
        assert "up to" in offer(box, backup)["refused"]
    assert as_found(old) == before and not [*old.glob("state/before-restore*")]


def test_only_a_paired_page_of_the_box_may(old):
    with served(old, ANOTHER_DEVICE) as box, client(address_in(box.url)) as page:
        assert "watching" in page.refusal("forget", wish={"what": "everything"}, agreed=True)
        page.done("pair", pin=box.pin)
        token = page.until("token")
        for path in ("/backup", "/restore"):
            assert post(box, path)[0].status == 403
            assert post(box, path, Token=token, Origin="http://elsewhere.test")[0].status == 403
            assert post(box, path, Token=token)[0].status == 200


def test_a_phone_downloads_forgets_and_restores(browser, old, tmp_path, look):
    before = as_found(old)
    with served(old, ANOTHER_DEVICE) as box, Visitor(browser, box, **PHONE) as phone:
        page, said = phone.page, phone.page.locator("#memory-said")
        phone.open(f"{box.url}#pin={box.pin}")
        phone.click("Settings", "Backup")
        with page.expect_download() as download:
            phone.click("Download a backup")
        download.value.save_as(backup := tmp_path / download.value.suggested_filename)
        expect(said).to_contain_text("Left out: passwords.")
        look(phone)

        page.get_by_label("A person").select_option("Cordelia")
        page.locator("#forget-person button").click()
        expect(page.locator("#question")).to_contain_text(
            "Cordelia: Their name, records and wins (1)"
        )
        expect(page.locator("#decline")).to_be_focused()
        phone.click("Yes, forget")
        expect(said).to_contain_text("Backups made before")
        expect(page.get_by_label("A person")).not_to_contain_text("Cordelia")
        assert not any(b"Cordelia" in content for content in files_in(old / "state").values())

        games = page.get_by_label("A game").locator("option")
        expect(games).to_have_count(5)
        page.get_by_label("A game").select_option(index=4)
        page.locator("#forget-game button").click()
        phone.click("Yes, forget")
        expect(games).to_have_count(4)
        phone.click("Forget everything", "No, keep it", "Forget everything", "Yes, forget")
        expect(games).to_have_count(1)

        page.locator("#backup-file").set_input_files(backup)
        expect(page.locator("#question")).to_contain_text("holds 4 games")
        look(phone)
        phone.click("Yes, restore")
        expect(said).to_have_text("Restored.")
        expect(games).to_have_count(5)

        phone.hang_up()
        phone.click("Forget everything")
        expect(phone.notice).to_contain_text("out of reach")
    assert as_found(old) == before
