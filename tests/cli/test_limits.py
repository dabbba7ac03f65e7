"""Input at or past each stated limit is refused by a process with little memory and CPU time."""

import json
import subprocess
import sys

import pytest

MEMORY = 400 * 1024 * 1024
CPU_SECONDS = 4  # twice the target, as a margin for slow machines
CAPPED = f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY}, {MEMORY}))
resource.setrlimit(resource.RLIMIT_CPU, ({CPU_SECONDS}, {CPU_SECONDS}))
from firmware_host.cli import main
main()
"""
ACCENTS = "\u0301\u0316"  # out of canonical order, which is the slowest to normalise
SETTINGS = ("check", "--config", "file")
SCRIPT = ("sim", "--script", "file")
PIPE = ("sim", "--script", "-")
DECK = ("check", "--config", "deck.toml")
SHEET = ("check", "--config", "sheet.toml")
BOARD = ("check", "--config", "board.toml")


def dotted_keys(part, parts=490):
    key = f".{part}" * parts
    count = 126_000 // len(f"k999{key} = 1\n".encode())
    return "".join(f"k{number}{key} = 1\n" for number in range(count))


def board(text="", squares=8):
    rest = f'{{ kind = "drink", text = "{text}" }},' + '{ kind = "spin" },' * (squares - 2)
    return f'squares = [{{ kind = "start" }}, {rest}]'


CASES = {
    "big settings": (SETTINGS, lambda: "#" * 200_000, "Keep it to 128 KB"),
    "dotted keys": (SETTINGS, lambda: dotted_keys("a"), "nested too deeply"),
    "quoted dotted keys": (SETTINGS, lambda: dotted_keys('"="'), "nested too deeply"),
    "shallow dotted keys": (SETTINGS, lambda: dotted_keys("a", 7), "is unknown"),
    "dotted inline key": (SETTINGS, lambda: "x = {" + "a." * 60_000 + "a = 1}", "too deeply"),
    "nested lists": (SETTINGS, lambda: "x = " + "[" * 120_000, "nested too deeply"),
    "name of accents": (SETTINGS, lambda: f'players = ["a{ACCENTS * 32_000}"]', "60"),
    "key of accents": (SETTINGS, lambda: f'"a{ACCENTS * 32_000}" = 1', "is unknown"),
    "choice of accents": (SETTINGS, lambda: f'spot.scoring = "a{ACCENTS * 32_000}"', "cannot be"),
    "long name": (SETTINGS, lambda: f'players = ["{"a" * 120_000}"]', "60"),
    "many squares": (BOARD, lambda: board(squares=7000), "8 to 100 squares"),
    "square of accents": (BOARD, lambda: board("a" + ACCENTS * 32_000), "Cut it to 120"),
    "big deck": (DECK, lambda: "A card\n" * 200_000, "Keep it to 1 MB"),
    "many cards": (DECK, lambda: "\n".join(f"c{n}" for n in range(140_000)), "Keep it to 5000"),
    "card of accents": (DECK, lambda: "a" + ACCENTS * 250_000, "Cut it to 300"),
    "nested JSON": (DECK, lambda: '[{"a":' * 170_000, "nested too deeply"),
    "JSON of many cards": (DECK, lambda: json.dumps(list(map(str, range(99_000)))), "5000"),
    "sheet of many cards": (SHEET, lambda: "".join(f"1,c{n}\n" for n in range(110_000)), "5000"),
    "sheet of many columns": (SHEET, lambda: "a," * 500_000, "unclear which column"),
    "sheet of quotes": (SHEET, lambda: ",\"'" * 333_333, "stray quote"),
    "big script": (SCRIPT, lambda: "tap\n" * 1_000_001, "Keep it to 4 MB"),
    "script of bad lines": (SCRIPT, lambda: "🎲\n" + "no\n" * 1_333_000, "20 bad lines"),
    "script of one line": (SCRIPT, lambda: "dice 🎲" + " 1" * 1_999_000, "over 4096"),
    "endless piped line": (PIPE, lambda: "x" * 17_000_000, "a line with no end"),
}


@pytest.mark.parametrize("case", CASES)
def test_refused_in_little_time_and_memory(tmp_path, case):
    arguments, content, message = CASES[case]
    (tmp_path / "file").write_text(content(), "utf-8")
    (tmp_path / "file.csv").symlink_to("file")
    (tmp_path / "deck.toml").write_text('oddshot.most_likely = "./file"')
    (tmp_path / "sheet.toml").write_text('oddshot.most_likely = "file.csv"')
    (tmp_path / "board.toml").write_text('oddshot.board = "./file"')
    with (tmp_path / "file").open("rb") as file:
        command = [sys.executable, "-c", CAPPED, *arguments]
        result = subprocess.run(command, cwd=tmp_path, stdin=file, capture_output=True, text=True)
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr[-500:]
