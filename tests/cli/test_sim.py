"""`tablebox sim --script`, and the command contract."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from firmware_host.cli import main

ROOT = Path(__file__).parents[2]
SPOT = ("--game", "spot", "--players", "Ann,Ben")


def sim(script, *arguments):
    return CliRunner().invoke(main, ["sim", "--script", "-", *arguments], input=script)


def statuses(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_has_a_status_at_the_start_and_after_each_line():
    lines = statuses(sim("dice 6 6 6\n\n# a note\ndice 3 1 2\nhold\n", *SPOT, "--json"))
    assert [status["awaiting"] for status in lines] == ["roll", "roll", "roll", "menu"]
    assert lines[1] == {
        "game": "spot",
        "awaiting": "roll",
        "dice": 3,
        "turn": "Ben",
        "last_roll": [6, 6, 6],
        "players": [{"name": "Ann", "score": 0}, {"name": "Ben", "score": 0}],
        "winners": [],
        "choices": [],
        "choice_ids": [],
        "selected": None,
        "timer": None,
        "screen": ["Ann: 18  Next: Ben", "Beat 18 to start", "tap: roll  hold: menu"],
        "led": "off",
        "pointer": 22.5,
        "sitting_out": [],
    }


@pytest.mark.parametrize("game", ["spot", "oddshot"])
def test_the_example_scripts_run_as_their_first_line_says(game, monkeypatch):
    monkeypatch.chdir(ROOT)
    command = (ROOT / f"docs/examples/{game}.txt").read_text().splitlines()[0]
    result = CliRunner().invoke(main, shlex.split(command)[2:])
    assert (result.exit_code, result.stderr) == (0, "")
    assert "  | Ann wins!" in result.stdout.splitlines()[-3:]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("dice 1 2 7", "cannot show 7"),
        ("dice 1 2 -3", "cannot show -3"),
        ("dice 1 2", "Saw 2 dice, need 3"),
        ("dice one", "not a roll"),
        ("dice", "not a script line"),
        ("tap twice", "not a script line"),
        ("jump\x1b[2J", "'jump\\x1b[2J' is not a script line"),
        ("wait -1", "Cannot wait"),
        ("wait nan", "Cannot wait"),
        ("wait 1e99", "Cannot wait"),
        ("shot notes.txt", "ending in .png"),
        ("shot /nowhere/at/all.png", "Cannot write"),
        ("x" * 5000, "over 4096"),
    ],
)
def test_a_bad_line_is_named_and_leaves_the_game_as_it_was(line, message):
    result = sim(f"dice 4 5 6\n{line}\ndice 1 1 2\n", *SPOT, "--json")
    _, before, after, later = statuses(result)
    assert result.exit_code == 2
    assert "standard input, line 2: " in result.stderr and message in result.stderr
    assert after.pop("error") and after == before
    assert later["last_roll"] == [1, 1, 2]


def test_a_file_that_is_no_script_is_given_up_on():
    result = sim("nonsense\n" * 1000)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 21)


@pytest.mark.parametrize(
    ("encoding", "piped"),
    [("utf-16", False), *((e, piped) for e in ("utf-8-sig", "cp1252") for piped in (True, False))],
)
def test_scripts_read_as_people_save_them(tmp_path, encoding, piped):
    script = "DICE 6,6,6  # Zoë\r\n\tDice  1-2-3\r\nWAIT 2s\r\nTap".encode(encoding)
    (tmp_path / "play.txt").write_bytes(script)
    source = "-" if piped else str(tmp_path / "play.txt")
    result = CliRunner().invoke(main, ["sim", *SPOT, "--json", "--script", source], input=script)
    assert (result.exit_code, [s["dice"] for s in statuses(result)]) == (0, [3, 3, 1, 1, 3])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--game spot --players 1", "2 to 12 players, not 1"),
        ("--game spot --players Ann", "2 to 12 players, not 1"),
        ("--game spot --players 13", "not 13"),
        ("--game spot --players Ann,ann", "Two players are called"),
        ("--players 3", "needs a game"),
        ("--game chess", "spot"),
        ("--config nowhere.toml", "nowhere.toml"),
    ],
)
def test_a_bad_start_is_refused_and_the_saved_game_is_untouched(tmp_path, arguments, message):
    state = ("--state", str(tmp_path), "--json")
    sim("dice 1 2 3\n", *SPOT, *state)
    result = sim("", *arguments.split(), *state)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert statuses(sim("hold\n", *state))[-1]["last_roll"] == [1, 2, 3]


def test_shot_saves_the_panel(tmp_path):
    sim(f"shot {tmp_path}/the screen.png\n", *SPOT)
    with Image.open(tmp_path / "the screen.png") as shot:
        assert (shot.size, shot.getpixel((126, 42))) == ((128, 64), 255)


def test_without_state_a_script_saves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    assert sim("tap\n", *SPOT).exit_code == 0
    assert list(tmp_path.iterdir()) == []


def test_with_no_terminal_it_says_how_to_use_a_script():
    result = CliRunner().invoke(main, ["sim"])
    assert (result.exit_code, "--script" in result.stderr) == (2, True)


def test_a_program_can_read_each_status_before_it_writes_the_next_line():
    command = [sys.executable, "-m", "firmware_host", "sim", *SPOT, "--script", "-", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as box:
        while json.loads(box.stdout.readline())["awaiting"] != "over":
            print("tap", file=box.stdin, flush=True)
    assert box.returncode == 0


@pytest.mark.parametrize("length", [32_766, 40_000, 200_000])
def test_no_part_of_a_long_comment_is_played(length):
    result = sim(f"# {' ' * length}tap\njump\n", *SPOT, "--json")
    assert [status["last_roll"] for status in statuses(result)][-1] in ([], None)
    assert result.stderr.startswith("Error: standard input, line 2: 'jump'")


def test_events_are_all_that_is_printed():
    events = statuses(sim("dice 6 6 6\nhold\n", *SPOT, "--events"))
    assert [event["event_type"] for event in events] == ["start", "turn", "roll", "turn"]
    assert events[2] == {"event_type": "roll", "game": "spot", "players": ["Ann"], "faces": [6] * 3}


@pytest.mark.parametrize(
    ("command", "cure"),
    [
        ("sim --events", "Add --script FILE"),
        ("sim --script - --events --json", "Choose one"),
        ("run --events --json", "Choose one"),
    ],
)
def test_events_need_standard_output_to_themselves(command, cure):
    result = CliRunner().invoke(main, command.split(), input="")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cure in result.stderr


def statuses_after(script, *arguments):
    result = CliRunner().invoke(main, ["sim", "--script", "-", "--json", *arguments], input=script)
    return result, [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("language", ["en", "de"])
def test_choose_and_type_work_the_menus_in_any_language(tmp_path, language):
    (config := tmp_path / "box.toml").write_text(f'language = "{language}"')
    lines = ["choose players", "choose add", "type  Zoë O’Day ", "choose done"]
    lines += ["choose around the spot", "choose players 2"]
    result, statuses = statuses_after("\n".join(lines), "--config", str(config))
    assert (result.exit_code, statuses[-1]["turn"]) == (0, "Zoë O’Day")
    assert statuses[0]["choice_ids"][:2] == ["game spot", "game oddshot"]
    assert not any("error" in status for status in statuses)


@pytest.mark.parametrize(
    ("before", "line", "error"),
    [
        ("", "choose nothing", "nothing is not on offer. Choose one of: game spot, game oddshot"),
        ("", "type Ann", "No name is being spelled"),
        ("choose players\nchoose add", "type Ann, Ben", "comma"),
        ("choose players\nchoose add", "type " + "n" * 61, "over 60 letters"),
        ("choose game spot\nchoose players 2", "choose undo", "hold opens the menu"),
        ("choose game spot\nchoose players 2", "dice 1 2", "Saw 2 dice, need 3"),
        ("press", "choose players", "The button is down"),
        ("", "jump", "not a script line"),
    ],
)
def test_a_refused_line_prints_the_unchanged_status_with_its_error(before, line, error):
    result, (*_, last, refused) = statuses_after(f"{before}\n{line}")
    assert error in refused.pop("error")
    assert (result.exit_code, refused) == (2, last)
