"""In a clone, people keep their own files beside ours, and edit ours. All are read alike."""

import shutil
from zlib import crc32

import pytest

from firmware_host.errors import BadInput
from firmware_host.games import load_settings
from firmware_host.games.oddshot.boards import read_board
from firmware_host.settings import shipped
from firmware_host.settings.decks import read_deck
from firmware_host.settings.shipped import CHECKSUMS, SHIPPED

CLASSIC = (SHIPPED / "boards/classic.toml").read_text()


@pytest.fixture
def config(tmp_path, monkeypatch):
    """A copy of the shipped folder, in its place."""
    copy = shutil.copytree(SHIPPED, tmp_path / "config")
    monkeypatch.setattr(shipped, "SHIPPED", copy)
    monkeypatch.setattr("firmware_host.settings.load.DEFAULTS", copy / "box.toml")
    return copy


def test_the_checksums_are_those_of_the_files():
    assert {name: crc32((SHIPPED / name).read_bytes()) for name in CHECKSUMS} == CHECKSUMS


@pytest.mark.parametrize("name", CHECKSUMS)
def test_the_short_cut_gives_what_a_full_reading_does(tmp_path, name):
    readers = {"boards": read_board, "decks": read_deck}
    read = readers.get(name.split("/")[0], lambda path: load_settings(path).by_key())
    copy = tmp_path / "copy"
    copy.write_bytes((SHIPPED / name).read_bytes())
    assert (shipped.is_as_shipped(SHIPPED / name), shipped.is_as_shipped(copy)) == (True, False)
    assert read(SHIPPED / name) == read(copy)


@pytest.mark.parametrize("name", ["mine", "classic"])
def test_a_slip_in_a_board_there_is_named(config, refusal, name):
    (config / f"boards/{name}.toml").write_text(CLASSIC.replace('"drink"', '"drinc"'))
    assert "Did you mean drink?" in refusal(f'[oddshot]\nboard = "config/boards/{name}.toml"')


@pytest.mark.parametrize("name", ["mine", "never_have_i_ever"])
def test_a_deck_there_may_be_a_pasted_list_from_notepad(config, load, name):
    (config / f"decks/{name}.txt").write_bytes("1. ...eaten Grünkohl\r\n".encode("utf-16"))
    cards = load(f'[oddshot]\nnever_have_i_ever = "{name}"').oddshot.never_have_i_ever
    assert cards == ("Never have I ever eaten Grünkohl",)


def test_the_defaults_may_be_edited_as_any_settings_file_is(config):
    defaults = config / "box.toml"
    text = defaults.read_text()
    defaults.write_text(text.replace("family = false", "family = Yes"), encoding="utf-8-sig")
    assert load_settings(None).family
    defaults.write_text(text.replace("family = false", "family ="))
    with pytest.raises(BadInput, match=r"box\.toml line \d+: a value"):
        load_settings(None)
