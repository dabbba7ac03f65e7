import codecs
import os
from pathlib import Path

import pytest

from firmware_host.errors import BadInput
from firmware_host.settings.text import decode_text, read_text

WESTERN = "Zoë said “olé” – twice\nfor €5\n"
RUSSIAN = "Я никогда не видел моря\nКто скорее всего опоздает\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_any_editors_file_reads_the_same(encoding, newline):
    assert decode_text(WESTERN.replace("\n", newline).encode(encoding), name="f") == WESTERN


@pytest.mark.parametrize("encoding", UNICODE)
def test_other_alphabets_read_in_any_unicode(encoding):
    assert decode_text(RUSSIAN.encode(encoding), name="f") == RUSSIAN


def test_joined_files_lose_their_marks():
    assert (
        decode_text(codecs.BOM_UTF8 + b"a\n" + codecs.BOM_UTF8 + b"b\n\x1a", name="f") == "a\nb\n"
    )


@pytest.mark.parametrize(
    "data",
    [
        RUSSIAN.encode("cp1251"),
        "Zoë\n".encode() + "José\n".encode("cp1252"),
        "cut short".encode("utf-16")[:-1],
        b"a stray NUL is not a sign of UTF-16\0",
        b"padded with NULs" + bytes(64),
        b"PK\x03\x04word/document.xml",
        rb"{\rtf1\ansi Never have I ever}",
    ],
)
def test_what_would_be_misread_is_refused(data):
    with pytest.raises(BadInput, match=r"deck.txt .* Save it as plain text, UTF-8"):
        decode_text(data, name="deck.txt")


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
