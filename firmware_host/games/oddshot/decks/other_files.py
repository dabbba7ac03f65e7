"""Files that are plainly no list of cards, though any text could be dealt line by line."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from firmware_host.errors import BadInput

CODE_SUFFIXES = (
    *(".py", ".js", ".jsx", ".mjs", ".ts", ".tsx", ".java", ".kt", ".swift", ".dart"),
    *(".c", ".cpp", ".h", ".cs", ".go", ".rs", ".rb", ".php", ".sh", ".sql", ".css"),
)
SAMPLED, LONGEST = 200, 400  # lines, and characters of each
PAGE = r"(?i)<(?:!doctype html|html|head|body)\b"
XML = r"<(?:\?xml|svg|resources)\b"
TAG = r"(?i)</?(?:div|p|[uo]l|li|table|t[rdh]|h\d|script|style|meta|link|section|a href)\b[^<>]*>"
LINE_BREAK = r".*<br ?/?>$"
# No card is written like this.
STATEMENT = r"""(?x)
      (?: (?:export|default|const|let|var|val|final|static|public|private|local) \s+ )*+
      (?: [\w.$<>\[\]]++ (?: :?\s [\w<>\[\]]++ )? \s*+ :?= \s*+ (?: [\[({"'] | .*[;(\[{]$ )
        | (?:def|function|func|fn|fun|void|int) \s+ \w++ \s*+ \(
        | class \s+ [A-Z]\w*+ .* [:{]$ )
    | from \s [\w.]++ \s import \s | import \s .* ["';]$ | (?:package|using) \s [\w.]++ ;
    | export \s default \s | <\?php | INSERT \s INTO \s | CREATE \s TABLE \s | echo \s ["$]
    | [a-z_][\w.]*+ \( .* (?: ["'] .* \) | \) [;)] )$ | [\w.#-]++ \s*+ \{$
"""
# Nor, mostly, like this.
CODE_LIKE = r"""["'].*["'],?$|.*[;{}(\[\]),:]$|(?:import|return|end|fi|done)\b|/?\*"""


def refuse_other_files(lines: Sequence[str], name: str, *, is_markdown: bool) -> None:
    """Markdown is let off the HTML and the code that it may well have in it."""
    lines = [line.strip()[:LONGEST] for line in lines[:SAMPLED]]
    top = next((line for line in lines if not line.startswith("<!--")), "")
    if re.match(PAGE, top) or (not is_markdown and _are_mostly(f"{TAG}|{LINE_BREAK}", lines)):
        kind = "a web page (HTML)"
    elif re.match(XML, top):
        kind = "XML"
    elif not is_markdown and _is_code(lines, name):
        kind = "source code"
    else:
        return
    raise BadInput(f"{name} is {kind}, not a list of cards. Copy the cards into a text file.")


def _is_code(lines: Sequence[str], name: str) -> bool:
    signs = [
        PurePath(name).suffix.lower() in CODE_SUFFIXES,
        any(re.match(STATEMENT, line) for line in lines),
        _are_mostly(f"{STATEMENT}|{CODE_LIKE}", lines),
    ]
    return sum(signs) >= 2


def _are_mostly(pattern: str, lines: Sequence[str]) -> bool:
    return 2 * sum(bool(re.match(pattern, line)) for line in lines) > len(lines)
