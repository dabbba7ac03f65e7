"""Whatever people write, and whatever the terminal can show, commands print it harmlessly."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from firmware_host.cli import echo_json, main, printable
from firmware_host.drawing import svg

PERSIAN, FAMILY = "علی\u200cرضا", "👨\u200d👩\u200d👧"
STEERING = "\x1b\x7f\x9b\u061c\u200f\u2028\u202a\u202e\u2066\u2069\uffff"


def on_latin_1(*arguments, **streams):
    command = [sys.executable, "-m", "firmware_host", *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": "latin-1"}
    streams = streams or {"stdout": subprocess.PIPE}
    return subprocess.run(
        command, env=environment, stderr=subprocess.PIPE, encoding="latin-1", **streams
    )


def play_a_game(state, players):
    (state / "box.toml").write_text("spot.rounds = 1")
    arguments = ["sim", "--script", "-", "--game", "spot", "--players", players, "--seed", "1"]
    arguments += ["--state", str(state), "--config", str(state / "box.toml")]
    script = "dice 6 6 5\ndice 1 1 2\n" + "dice 2 5 3\n" * 3 + "dice 1 1 2\n" * 3
    return CliRunner().invoke(main, arguments, input=script)


@pytest.mark.parametrize("letter", STEERING)
def test_what_steers_a_terminal_is_spelled_out(letter):
    assert printable(f"a{letter}b") == f"a{ascii(letter)[1:-1]}b"


def test_json_is_harmless_and_loses_nothing(capsys):
    echo_json({"text": STEERING + PERSIAN})
    line = capsys.readouterr().out
    assert line.isascii() and json.loads(line) == {"text": STEERING + PERSIAN}


def test_a_usage_error_does_not_repeat_what_steers_a_terminal():
    result = CliRunner().invoke(main, ["history", "one\u202etwo"])
    assert r"one\u202etwo" in result.stderr


def test_joiners_stay_in_sound_names(tmp_path):
    played = play_a_game(tmp_path, f"{PERSIAN},{FAMILY}").stdout
    history = CliRunner().invoke(main, ["history", "--state", str(tmp_path)]).stdout
    assert all(name in report for name in (PERSIAN, FAMILY) for report in (played, history))


def test_a_latin_1_terminal_gets_the_letters_it_lacks_spelled_out(tmp_path):
    play_a_game(tmp_path, "李雷,Zoë")
    (tmp_path / "names.toml").write_text('players = ["李雷", "Zoë"]', "utf-8")
    for result in (
        on_latin_1("history", "--state", tmp_path),
        on_latin_1("check", tmp_path / "names.toml"),
    ):
        assert (result.returncode, result.stderr) == (0, "")
        assert r"\u674e\u96f7" in result.stdout and "Zoë" in result.stdout


def test_the_simulator_says_that_it_cannot_draw_in_latin_1():
    ours, theirs = os.openpty()
    with os.fdopen(ours, "rb"), os.fdopen(theirs, "rb"):
        result = on_latin_1("sim", stdin=theirs, stdout=theirs)
    assert (result.returncode, "Use a UTF-8 one" in result.stderr) == (2, True)


@pytest.mark.parametrize("letter", "\0\x0b\x1b\ud800\udcff\ufffe\uffff", ids=ascii)
def test_a_drawing_is_valid_xml_whatever_its_words(letter):
    words = f"<{letter}&{PERSIAN}"
    drawn = svg.drawing((0, 0, 9, 9), svg.text(words, 0, 0, 1), aria_label=words)
    root = ElementTree.fromstring(drawn.encode())
    assert root[0].text == root.get("aria-label") == f"<\ufffd&{PERSIAN}"
