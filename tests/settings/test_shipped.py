"""In a clone, people keep their own files beside ours, and edit ours. All are read alike."""

import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from firmware_host.cli import main
from firmware_host.errors import BadInput
from firmware_host.games.registry import load_settings
from firmware_host.settings.reading import shipped
from firmware_host.settings.reading.shipped import SHIPPED

CLASSIC = (SHIPPED / "boards/classic.toml").read_text()


@pytest.fixture
def config(tmp_path, monkeypatch):
    """A copy of the shipped folder, in its place."""
    copy = shutil.copytree(SHIPPED, tmp_path / "config")
    monkeypatch.setattr(shipped, "SHIPPED", copy)
    monkeypatch.setattr("firmware_host.settings.load.DEFAULTS", copy / "box.toml")
    return copy


def test_every_shipped_file_is_known_as_ours():
    files = [*SHIPPED.rglob("*.toml"), *SHIPPED.rglob("*.txt")]
    assert {file.stem for file in files} == set(shipped.NAMES)


def test_a_slip_in_ones_own_board_there_is_named_at_the_start(config, refusal):
    (config / "boards/mine.toml").write_text(CLASSIC.replace('"drink"', '"drinc"'))
    assert "Did you mean drink?" in refusal('[oddshot]\nboard = "config/boards/mine.toml"')


@pytest.mark.parametrize(
    ("key", "file"), [("board", "boards/classic.toml"), ("most_likely", "decks/most_likely.txt")]
)
def test_ours_are_read_and_checked_only_when_needed(config, key, file):
    (config / file).write_text("# emptied")
    setting = getattr(load_settings(None).of_game["oddshot"], key)
    with pytest.raises(BadInput, match=Path(file).name):
        setting.get()
    result = CliRunner().invoke(main, ["check"])
    assert (result.exit_code, Path(file).name in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("name", "encoding"), [("mine", "utf-16"), ("never_have_i_ever", "utf-8-sig")]
)
def test_a_deck_there_may_be_a_pasted_list_from_notepad(config, load, name, encoding):
    (config / f"decks/{name}.txt").write_bytes("1. ...eaten Grünkohl\r\n".encode(encoding))
    cards = (
        load(f'[oddshot]\nnever_have_i_ever = "{name}"').of_game["oddshot"].never_have_i_ever.get()
    )
    assert cards == ("Never have I ever eaten Grünkohl",)


def test_the_defaults_may_be_edited_as_any_settings_file_is(config):
    defaults = config / "box.toml"
    text = defaults.read_text()
    defaults.write_text(text.replace("family = false", "family = Yes"), encoding="utf-8-sig")
    assert load_settings(None).family
    defaults.write_text(text.replace("family = false", "family ="))
    with pytest.raises(BadInput, match=r"box\.toml line \d+: a value"):
        load_settings(None)


def test_one_of_ours_that_is_no_longer_utf8_is_named(config, refusal):
    (config / "box.toml").write_text((config / "box.toml").read_text(), "utf-16")
    assert "Save it as plain text, UTF-8" in refusal("")


def test_any_line_that_is_deleted_from_the_defaults_is_named(config, refusal):
    whole = (config / "box.toml").read_text()
    lines = list(re.finditer(r"(?m)^\[?(\w+).*", whole))
    assert len(lines) > 40
    for line in lines:
        (config / "box.toml").write_text(whole[: line.start()] + whole[line.end() :])
        expected = "box.toml" if line[0].startswith("[") else f"{line[1]} is missing"
        assert expected in refusal("")
