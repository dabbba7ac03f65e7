"""Input at or past each stated limit is refused by a process with little memory and CPU time."""

import json
import subprocess
import sys

import pytest

MEMORY = 400 * 1024 * 1024
CPU_SECONDS = 4  # twice the target, as a margin for slow machines
CAPPED = f"""
import resource
# Not the address space, of which threads reserve much and use little.
resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY}, {MEMORY}))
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
YAML, MARKDOWN = ("check", "file.yaml"), ("check", "file.md")
BOARD = ("check", "--config", "board.toml")


def dotted_keys(part, parts=490):
    key = f".{part}" * parts
    count = 126_000 // len(f"k999{key} = 1\n".encode())
    return "".join(f"k{number}{key} = 1\n" for number in range(count))


def board(text="", squares=8):
    rest = f'{{ kind = "drink", text = "{text}" }},' + '{ kind = "spin" },' * (squares - 2)
    return f'squares = [{{ kind = "start" }}, {rest}]'


def aliases(first, uses, levels):
    repeats = (f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * uses}]" for n in range(levels))
    return "\n".join([f"a0: &a0 {first}", *repeats])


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
    "JSON of many groups": (DECK, lambda: json.dumps([{"a": [[]]}] * 80_000), "200,000"),
    "YAML bomb": (YAML, lambda: aliases("[ha]", 10, 12), "each use of an alias"),
    "wide YAML bomb": (YAML, lambda: aliases("[ha]", 30_000, 3), "each use of an alias"),
    "long text by alias": (YAML, lambda: aliases("1" * 500_000, 50_000, 1), "use of an alias"),
    "chain of aliases": (YAML, lambda: aliases("[ha]", 1, 100), "20 levels"),
    "nested YAML": (YAML, lambda: "- " * 500_000, "20 levels"),
    "nested YAML brackets": (YAML, lambda: "[" * 900_000, "20 levels"),
    "YAML of many cards": (YAML, lambda: "".join(f"- c{n}\n" for n in range(99_000)), "5000"),
    "YAML of one line": (YAML, lambda: "- a" + " |" * 500_000, "Cut it to 300"),
    "Markdown of many lines": (MARKDOWN, lambda: "- a\n" * 250_000, "20,000 lines"),
    "Markdown of many marks": (MARKDOWN, lambda: "[*" * 500_000, "marks such as"),
    "Markdown of brackets": (MARKDOWN, lambda: "[" * 19_000 + "a", "Cut it to 300"),
    "Markdown of one line": (MARKDOWN, lambda: "a! " * 300_000, "too much Markdown"),
    "nested Markdown": (MARKDOWN, lambda: "- " * 500 + "a", "20 levels"),
    "line of spaces": (DECK, lambda: "a" + " " * 1_000_000 + "b" * 300, "Cut it to 300"),
    "empty lines": (DECK, lambda: "\n" * 1_000_000, "has no cards"),
    "sheet of many cards": (SHEET, lambda: "".join(f"1,c{n}\n" for n in range(110_000)), "5000"),
    "sheet of many columns": (SHEET, lambda: "a," * 500_000, "unclear which column"),
    "sheet of quotes": (SHEET, lambda: ",\"'" * 333_333, "stray quote"),
    "big script": (SCRIPT, lambda: "tap\n" * 4_000_001, "Keep it to 16 MB"),
    "script of bad lines": (SCRIPT, lambda: "🎲\n" + "no\n" * 5_333_000, "20 bad lines"),
    "script of one line": (SCRIPT, lambda: "dice 🎲" + " 1" * 7_999_000, "over 4096"),
    "endless piped line": (PIPE, lambda: "x" * 17_000_000, "a line with no end"),
}


@pytest.mark.parametrize("case", CASES)
def test_refused_in_little_time_and_memory(tmp_path, case):
    arguments, content, message = CASES[case]
    (tmp_path / "file").write_text(content(), "utf-8")
    for suffix in ("csv", "yaml", "md"):
        (tmp_path / f"file.{suffix}").symlink_to("file")
    (tmp_path / "deck.toml").write_text('oddshot.most_likely = "./file"')
    (tmp_path / "sheet.toml").write_text('oddshot.most_likely = "file.csv"')
    (tmp_path / "board.toml").write_text('oddshot.board = "./file"')
    with (tmp_path / "file").open("rb") as file:
        command = [sys.executable, "-c", CAPPED, *arguments]
        result = subprocess.run(command, cwd=tmp_path, stdin=file, capture_output=True, text=True)
    assert (result.returncode, message in result.stderr) == (2, True), result.stderr[-500:]
