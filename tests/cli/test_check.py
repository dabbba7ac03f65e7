import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from firmware_host.cli import main


def check(*args, **env):
    return CliRunner().invoke(main, ["check", *map(str, args)], env=env)


@pytest.fixture
def config(tmp_path):
    path = tmp_path / "box.toml"
    path.write_text('players = "Zoë, Ben"\n[oddshot]\nboard = "long"\n[pins]\nbuzzer = "GPIO22"')
    return path


def with_board(config, *kinds):
    squares = ", ".join(f"{{ kind = {kind} }}" for kind in ('"start"', *kinds))
    config.with_name("ours.toml").write_text(f"squares = [{squares}]")
    config.write_text('[oddshot]\nboard = "ours.toml"')
    return config


def test_with_no_file_it_says_that_these_are_the_defaults():
    result = check()
    assert (result.exit_code, result.stderr) == (0, "")
    assert "defaults" in result.stdout
    assert "Classic, 24 squares" in result.stdout


def test_the_file_can_be_named_three_ways(config):
    said = check(config).stdout
    assert said == check("--config", config).stdout == check(TABLEBOX_CONFIG=str(config)).stdout
    assert said == check(config, TABLEBOX_CONFIG="another.toml").stdout
    for fact in ("box.toml is fine", "Zoë, Ben", "Long, 37 squares", "buzzer GPIO22"):
        assert fact in said


def test_two_files_are_refused(config):
    assert check(config, "--config", config).exit_code == 2


def test_json_is_everything_resolved(config):
    settings = json.loads(check(config, "--json").stdout)
    assert settings["players"] == ["Zoë", "Ben"]
    pins = {"button": 17, "led": 27, "servo": 12, "buzzer": 22, "chip": "auto", "driver": "gpiod"}
    assert settings["pins"] == pins
    assert len(settings["oddshot"]["board"]["squares"]) == 37
    assert settings["oddshot"]["most_likely"][0].startswith("Who is")


def test_a_mistake_exits_2_with_its_cure(config):
    config.write_text("famly = true")
    result = check(config, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Did you mean family?" in result.stderr


def test_a_board_that_cannot_be_won_is_only_a_warning(config):
    back_to_start = [f'"cannon", move = {-square}' for square in range(1, 8)]
    result = check(with_board(config, *back_to_start), "--json")
    assert result.exit_code == 0
    assert "Nobody can finish" in result.stderr
    assert json.loads(result.stdout)["oddshot"]["board"]["name"] == "ours"


def test_a_skull_with_no_square_of_its_colour_is_a_warning(config):
    result = check(with_board(config, *['"red_skull"'] * 7))
    assert result.exit_code == 0
    assert "red skull but nothing red" in result.stderr


def test_names_print_in_an_ascii_locale(config):
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "firmware_host", "check", config]
    assert "Zoë".encode() in subprocess.check_output(command, env=env)


@pytest.mark.parametrize(
    ("file", "summary"),
    [
        ("boards/long.toml", "a board of 37 squares"),
        ("decks/most_likely.txt", "a deck of 68 cards"),
    ],
)
def test_a_board_or_deck_can_be_checked_by_itself(file, summary):
    result = CliRunner().invoke(main, ["check", str(Path(__file__).parents[2] / "config" / file)])
    assert (result.exit_code, summary in result.stdout) == (0, True)


def test_letters_that_cannot_be_drawn_are_named_but_emoji_on_cards_are_not(config):
    config.with_name("ours.txt").write_text("Missed the bus 🚌\n誰最有可能\nRead 𓀀", "utf-8")
    config.write_text('players = ["美咲", "Ann 🦊"]\n[oddshot]\nmost_likely = "ours.txt"', "utf-8")
    result = check(config)
    assert result.stderr.splitlines() == [
        "Warning: The OLED cannot draw 🦊 in Ann 🦊, who gets a seat number. Respell it.",
        'Warning: The OLED cannot draw 𓀀 in "Read 𓀀". Reword it.',
    ]
    assert (result.exit_code, "fine" in result.stdout) == (0, False)
