"""Which form a list of cards is in. Its text decides before its ending, which is often wrong."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import PurePath

from msgspec.structs import replace

from firmware_host.errors import BadInput
from firmware_host.games.oddshot.decks.labels import names_cards
from firmware_host.games.oddshot.decks.other_files import refuse_other_files
from firmware_host.games.oddshot.decks.source import Candidate, Source

YAML, MARKDOWN, SHEETS = (".yaml", ".yml"), (".md", ".markdown"), (".csv", ".tsv")
SUFFIXES = (".json", ".jsonl", *YAML, *MARKDOWN, *SHEETS)
EXACTLY = "\\ "  # before a card in a plain list

CHATS_FENCE = r"(?s)(\s*)```\w*(\n(?:(?!```).)*+)```\s*"
FRONT_MATTER = r"\s*---\n[\w-]+:.*\n(?:(?!---).*\n)*+---\n(?=\s*\S)"
JSON_START = r'\[\s*(?:["{]|\[\s*["{\d]|\]\s*$)|\{\s*"'  # unlike "{player} sings" or "[Rude] Who"
YAML_KEY = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+'):"""
YAML_SIGNS = rf"""(?mx)
      : [ ]*+ (?: &\S++ | \#[^\n:]*+ )? \n [ \t]*+ (?: -[ ] | {YAML_KEY} (?:\s|$) ) | :[ ][|>]-?$
    | ^ [ ]*+ (?:-[ ]++)? {YAML_KEY} [ ]++ \[["']
    | ^ [ ]*+ -[ ]++ (?: [a-z_ ]++:[ ] .*+ \n [ ]++ {YAML_KEY} | \{{[ ]*+{YAML_KEY} | [|>]-?$ )
    | ^ [ ]*+ (?:-[ ]++)? (?:text|card|question|prompt|statement):[ ]
    | ^ [ ]*+ -[ ]++ (["']) [^\n:]*+ :[ ] .* \1 $
    | \A --- \n -[ ] | \A (?: [ ]*+ -[ ]++ (["']) .* \2 (?:\n|\Z) )++ \Z
"""
HEADED_LIST = r"(?m)^##++ .*+\n\n++(?:[-*+]|1\.) "
MARKDOWN_SIGNS = r"""(?mx)
      \]\( [^\s()]++ \) | (?<![\w*]) \*\* \w [^*\n]*+ \*\* (?!\w) | <!-- | ^```
    | ^ [ ]*+ [-*+] [ ] \[[ xX]\] [ ] | ^ >[ ] | ^ ={3,}+ $ | ^ (?=.*\|) [ |:]*+ -- [-|: ]*+ $
"""


def entries(text: str, source: Source) -> Iterable[Candidate]:
    """Each reader is imported only for a file that needs it, and so is its library."""
    text, suffix = text.replace("\u00a0", " "), PurePath(source.name).suffix.lower()
    if fenced := re.fullmatch(CHATS_FENCE, text):
        text, suffix = fenced[1] + fenced[2], suffix if suffix in SHEETS else ""
    lines = _telling_lines(text)
    telling = "\n".join(lines).lstrip()
    is_markdown = suffix in MARKDOWN or bool(
        re.search(MARKDOWN_SIGNS, telling) or re.search(HEADED_LIST, text)
    )
    if _is_json(telling, suffix) and suffix not in YAML:
        from firmware_host.games.oddshot.decks.json_list import json_entries

        return json_entries(text, source)
    refuse_other_files(lines, source.name, is_markdown=suffix in MARKDOWN or "```" in telling)
    front_matter = re.match(FRONT_MATTER, text)
    body = _telling_lines(text[front_matter.end() :]) if front_matter else lines
    if _is_yaml(body, suffix, is_markdown=is_markdown):
        from firmware_host.games.oddshot.decks.yaml_list import yaml_entries

        try:
            return yaml_entries(text, source)
        except BadInput:
            if suffix in YAML or not re.fullmatch(
                r"[A-Z].*:", lines[0]
            ):  # as bullets may be headed
                raise
    if suffix in SHEETS or (lines and _has_headings(lines[0])):
        from firmware_host.games.oddshot.decks.card_tables import csv_entries

        return csv_entries(text, source)
    if front_matter:
        text = "\n" * front_matter[0].count("\n") + text[front_matter.end() :]
    if is_markdown or front_matter:
        from firmware_host.games.oddshot.decks.markdown_list import markdown_entries

        return markdown_entries(text, source, partial(_fenced, source))
    return _plain_entries(text)


def _telling_lines(text: str) -> list[str]:
    lines = (line.rstrip() for line in text.split("\n"))
    return [line for line in lines if line and not line.lstrip().startswith(("#", "//", EXACTLY))]


def _is_json(text: str, suffix: str) -> bool:
    return bool(re.match(JSON_START, text)) or (suffix == ".json" and text.startswith(("[", "{")))


def _is_yaml(lines: Sequence[str], suffix: str, *, is_markdown: bool) -> bool:
    """Under another ending, every line has to fit, and some line has to be more than a bullet."""
    fits = [re.match(r"[ \t]|-(?:\s|$)|---|\.\.\.$|%YAML|[^:]++:(?:\s|$)", line) for line in lines]
    if suffix in YAML:
        return bool(lines) and (bool(fits[0]) or lines[0][0] in "[{")
    return all(fits) and not is_markdown and bool(re.search(YAML_SIGNS, "\n".join(lines)))


def _has_headings(line: str) -> bool:
    cells = re.split(r"[,;\t]", line[:1000])
    return len(cells) > 1 and any(map(names_cards, cells)) and not re.search(r"\w [a-z]|, ", line)


def _fenced(source: Source, text: str) -> Iterable[Candidate]:
    """A fence in Markdown may hold a deck, or a command that is none of our business."""
    lines = _telling_lines(text)
    if _is_json("\n".join(lines).lstrip(), "") or _is_yaml(lines, "", is_markdown=False):
        return entries(text, replace(source, name=PurePath(source.name).stem))
    return _plain_entries(text)


def _plain_entries(text: str) -> Iterable[Candidate]:
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line not in ("", "---") and not line.startswith("#"):
            is_exact = line.startswith(EXACTLY)
            yield Candidate(f"line {number}", line.removeprefix(EXACTLY), is_exact=is_exact)
