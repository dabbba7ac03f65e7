"""TOML as people type it.

Valid TOML is read as it stands. Anything else gets one pass that mends the slips with only one
possible meaning, keeping every line in its place so that a real error still names the right one.
"""

import re
import tomllib
from pathlib import Path
from typing import Any

from firmware_host.errors import BadInput
from firmware_host.settings.reading.text import read_text

MAX_BYTES = 128 * 1024
# tomllib's time and memory grow with the square of a dotted key's length.
MAX_DOTS_IN_A_LINE = 500
DEEP_KEY = r"""(?mx) ^ [ \t\[]*+
    (?: (?: [\w-]++ | "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+' ) [ \t]*+ \. [ \t]*+ ){8}
"""

# Kept: notes, good strings, the "spot." of a dotted key. Quoted afresh: strings with Word's quotes
# or Windows' backslashes, keys with spaces, and bare words such as Yes.
TOKEN = r"""(?x)
      (?P<sound>    \#.* | "{3}(?s:.*?)"{3,5} | '{3}(?s:.*?)'{3,5} | '[^'\n]*'
                  | "(?: [^"\\\n] | \\["\\bfnrt] | \\(?:u|U[0-9]{4})[0-9a-fA-F]{4} ){0,999}+" )
    | ["“”„] (?P<double> [^"“”„\n]* ) ["“”]
    | ['‘’] (?P<single> [^‘\n]{0,400}? ) ['’] (?!\w)
    | (?P<key>      [\w-]++ (?:[^\S\n][\w-]++){0,5} ) (?= [^\S\n]*+ = )
    | (?P<dotted>   [\w-]++ \. (?= [\w-]++ [^\S\n]*+ = ) )
    | (?P<word>     [^\s"'“”„‘’\#=,;\[\]{}]++ )
    | (?P<unclosed> ["'“”„‘’] .* )
    | (?P<space>    [^\S\n] )
"""


def read_toml(path: Path, *, what: str) -> dict[str, Any]:
    text = read_text(path, what=what, limit=MAX_BYTES)
    try:
        try:
            return _parse(text)
        except ValueError:
            return _parse(re.sub(TOKEN, _mend, text))
    except RecursionError:
        raise BadInput(f"{path.name} is nested too deeply. Use plain key = value lines.") from None
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"{path.name} {_explain(str(error), text)}") from None


def _parse(text: str) -> dict[str, Any]:
    dots = max(line.count(".") for line in text.split("\n"))
    if dots > MAX_DOTS_IN_A_LINE or re.search(DEEP_KEY, text):
        raise RecursionError
    return tomllib.loads(text)


def _mend(token: re.Match[str]) -> str:
    if token.lastgroup in ("sound", "dotted"):
        return token[0]
    if token.lastgroup == "space":
        return " "
    if token.lastgroup == "unclosed":
        return '"'  # for tomllib to report
    # Bare numbers and true are quoted too, which is harmless: they read the same in quotes.
    content = token[token.lastgroup or 0]
    return '"' + content.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _explain(error: str, text: str) -> str:
    """Reword tomllib's complaint as a line number and a cure."""
    lines = text.rstrip().split("\n")
    found = re.search(r"at line (\d+)", error)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    if lines[number - 1].lstrip().startswith(("```", "~~~")):
        return f"line {number}: this is a Markdown fence. Remove it, and the one that matches it."
    cures = {
        "Cannot overwrite|Duplicate|Cannot mutate": "this is set twice. Keep one.",
        "Cannot declare": "this [section] is here twice. Join the two.",
        "Unclosed array": "a list needs a comma before this, or its closing ].",
        "Unclosed inline": "put commas between the parts of { }, and close it on this line.",
        "Expected ']": "write a section as one word in brackets, like [spot].",
        "Expected newline": 'put text in "quotes", a list in [ ], and # before a note.',
        "Illegal char|Unterminated|Expected \"'|Found invalid": "close the quotes, or retype it.",
        "Unescaped|Invalid hex": "write / in place of each backslash.",
        "Invalid initial": "remove the last comma in { }, and close it on this line.",
        "Invalid value": "a value or a closing ] is missing, or a comma is spare.",
    }
    cure = next((cure for start, cure in cures.items() if re.match(start, error)), None)
    return f"line {number}: {cure or 'write key = value, or start a note with #.'}"
