import codecs
import os
import subprocess
import sys
from pathlib import Path

import pytest

from firmware_host.errors import BadInput
from firmware_host.settings.reading.text import read_text

WESTERN = "Zoë said “olé” – twice\nfor €5\n"
RUSSIAN = "Я никогда не видел моря\nКто скорее всего опоздает\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "deck.txt").write_bytes(data)
        return read_text(tmp_path / "deck.txt", what="deck", limit=10_000)

    return read


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_any_editors_file_reads_the_same(read, encoding, newline):
    assert read(WESTERN.replace("\n", newline).encode(encoding)) == WESTERN


@pytest.mark.parametrize("encoding", UNICODE)
def test_other_alphabets_read_in_any_unicode(read, encoding):
    assert read(RUSSIAN.encode(encoding)) == RUSSIAN


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
@pytest.mark.parametrize("text", ["„Spaß“ in Köln", "Never have I ever eaten at JOSÉ’S"])
def test_windows_text_that_is_partly_valid_utf8_reads_right(read, text, ending):
    assert read((text + ending).encode("cp1252")).rstrip("\n") == text


def test_joined_files_lose_their_marks(read):
    joined = codecs.BOM_UTF8 + b"one card\n" + codecs.BOM_UTF8 + b"another\n\x1a"
    assert read(joined) == "one card\nanother\n"


def test_what_the_page_saved_is_utf8_however_short(tmp_path):
    (kept := tmp_path / "files/oddshot.most_likely/Ours.txt").parent.mkdir(parents=True)
    kept.write_text("…¿qué?", "utf-8")
    assert read_text(kept, what="deck", limit=100) == "…¿qué?"


def test_our_own_files_do_not_load_the_detector():
    program = "from firmware_host.games.registry import *; load_settings(None); import sys; "
    program += "sys.exit('charset_normalizer' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.parametrize(
    "data",
    [
        RUSSIAN.encode("cp1251"),
        "cut short".encode("utf-16")[:-1],
        b"a stray NUL is not a sign of UTF-16\0",
        b"padded with NULs" + bytes(64),
        b"PK\x03\x04word/document.xml",
        rb"{\rtf1\ansi Never have I ever}",
    ],
)
def test_what_would_be_misread_is_refused(read, data):
    with pytest.raises(BadInput, match=r"deck.txt .* Save it as plain text, UTF-8"):
        read(data)


def test_the_limit_is_exact(tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("x" * 2048)
    assert len(read_text(path, what="deck", limit=2048)) == 2048
    path.write_text("x" * 2049)
    with pytest.raises(BadInput, match=r"too big for a deck\. Keep it to 2 KB"):
        read_text(path, what="deck", limit=2048)


def test_pipes_devices_and_folders_are_refused_unopened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path / "pipe", Path(os.devnull), tmp_path):
        with pytest.raises(BadInput, match="not a plain file"):
            read_text(path, what="deck", limit=100)


@pytest.mark.parametrize("saved_as", ["box.toml.txt", "Box.TOML"])
def test_a_missing_file_points_to_its_near_namesake(tmp_path, saved_as):
    (tmp_path / saved_as).touch()
    with pytest.raises(BadInput, match=f"No settings file at .* Did you mean {saved_as}"):
        read_text(tmp_path / "box.toml", what="settings file", limit=100)


@pytest.mark.parametrize("name", ["gone/deck.txt", "a\0b", "x" * 300, "loop"])
def test_impossible_paths_get_a_message(tmp_path, name):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(BadInput, match="deck"):
        read_text(tmp_path / name, what="deck", limit=100)
